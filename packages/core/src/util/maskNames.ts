/** A password may be any word, while a token never looks like one. */
export type SecretKind = 'password' | 'token';

// These match a name in snake case, whatever case it was written in.
const PASSWORD = 'pass(?:word|wd|phrase)|(?:^|_|store|key|require)pass|(?:^|_)(?:pwd?|psw)';
const KEY_PURPOSES =
  'api|app|access|account|auth|client|encryption|hmac|license|master|priv|private|routing|secret|session|shared|signing|ssh|subscription|tls';
const TOKEN = `secret|token|credentials?|(?:${KEY_PURPOSES})_?key`;
/** Common words, which name a secret only at the end of a name. */
const LAST_WORD =
  'signature|cookie|authorization|dockerconfigjson|sess(?:ion)?_?id|^session|(?:^|_)(?:auth|sig|creds|jwt|pat|psk|salt)';
const SAME_SECRET = String.raw`(?:_(?:base|data|value|hash|string|json|pem|b|confirmation))?[_\d]{0,8}$`;

const ENDS_AS_PASSWORD = new RegExp(`(?:${PASSWORD})${SAME_SECRET}`);
const ENDS_AS_TOKEN = new RegExp(`(?:${TOKEN}|${LAST_WORD})${SAME_SECRET}`);
const HOLDS_SECRET_WORD = new RegExp(`(?:pass(?:word|wd|phrase)|${TOKEN})_`);
/** `PASSWORD_FILE` and `secretName` say where a secret is, or what it is like. */
const ABOUT_A_SECRET =
  /_(?:names?|namespace|ref|file|path|dir|url|uri|endpoint|host|port|type|kind|id|arn|version|store|provider|source|method|mode|policy|enabled|required|length|count|ttl|timeout|expiry|expires|at|in|seconds|header|stdin|audience|issuer)$/;
const KEY_IN_ENVIRONMENT = /(?<!PUBLIC|CACHE|PRIMARY|FOREIGN|PARTITION|SORT)_KEY$/;
const MAX_NAME_LENGTH = 100;

/**
 * What a setting of this name holds. Where the name may as well be that of a host or an image, such
 * as `token-service`, only its end counts.
 */
export function secretKind(name: string, isSurelySetting = false): SecretKind | undefined {
  const words = name
    .slice(-MAX_NAME_LENGTH)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[.-]/g, '_')
    .toLowerCase();
  if (ENDS_AS_PASSWORD.test(words)) return 'password';
  if (ENDS_AS_TOKEN.test(words) || KEY_IN_ENVIRONMENT.test(name)) return 'token';
  const isSetting = isSurelySetting || name === name.toUpperCase();
  return isSetting && HOLDS_SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words)
    ? 'token'
    : undefined;
}

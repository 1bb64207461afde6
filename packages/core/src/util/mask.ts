import { stripControlCharacters } from '../model';
import { secretKind } from './maskNames';
import { SECRET_SHAPES } from './maskShapes';

export const MASK = '***';

/** A secret that is known by what stands before it. */
interface Rule {
  lead: RegExp;
  /** Sticky. It is tried only where there is a secret, so that no text is scanned twice. */
  value: RegExp;
  /** `next` is the start of what follows the lead. */
  isSecret?(lead: RegExpExecArray, next: string): boolean;
}

const pattern = (source: string, flags: string): RegExp => new RegExp(source, flags);

/** A colour code as JSON, Go or a shell writes it out. */
const WRITTEN_COLOR = /\\{1,2}(?:u001b|x1b|033|e)\[[\d;]*m/gi;

const QUOTE = String.raw`\\{0,3}["']`;
// A quote that is never closed, as in a line that was cut, runs to the end of its line.
const QUOTED = String.raw`\\{2,3}"(?:(?!\\").)*(?:\\")?|\\"(?:\\{3}"|(?!\\").)*(?:\\")?|"(?:[^"\\]|\\.)*"|'[^']*'|["'].*`;
const ASSIGNS = String.raw`(?:${QUOTE})?\]?[ \t]*(?:=>|:=|[:=]|%3D)[ \t]*`;
const NAME = String.raw`(?<![\w.-])[\w.-]+`;
const YAML_BLOCK = String.raw`[|>][+-]?(?:\n[ \t]+\S.*)+`;
/** Python's bytes, or the one item of a list of headers. */
const BEFORE_VALUE = String.raw`(?:[b[](?=${QUOTE}))?`;

const ANY_WORD = pattern(String.raw`${QUOTED}|${YAML_BLOCK}|(?:(?!&[\w.-]{1,40}=)\S)+`, 'y');
const TOKEN = pattern(String.raw`${QUOTED}|${YAML_BLOCK}|(?:(?!\\")[^\s&,;"'])+`, 'y');
const REST_OF_HEADER = /(?:=\\?"[^"\n]*"|[^\n"'\\])+/y;

/** What an error or a flag says after the name of a secret. */
const NO_SECRET =
  /^(?:(?:no|not|is|was|and|or|flag|provided|parameter|must|cannot|failed|unable|invalid|missing|expired|empty|required|permission|unexpected|error|EOF|yes|true|false|null|none|<nil>)(?:[\s,:)}]|$)|["']{2}(?:[\s,}]|$))/i;
/** `failed to fetch token: status 401` is a sentence, not an assignment. */
const PROSE = /^(?:[A-Za-z][a-z]{1,13}(?:\d?:)?|[45]\d\d) /;
/** The shell's working folder, and the result of a test. */
const NO_PASSWORD = /^(?:PWD=\/|PASS: )/;
const PORT_OR_TAG = /^(?:v?\d{1,5}(?:\.\d+)*|latest)(?:[\s"'/:@,\\-]|$)/;

function isAssigned(lead: RegExpExecArray, next: string, kind: string): boolean {
  const [, name, assigns] = lead;
  if (secretKind(name, assigns.includes('=')) !== kind || NO_SECRET.test(next)) return false;
  if (kind === 'password') {
    return !NO_PASSWORD.test(lead[0] + next) && !(/^["']: $/.test(assigns) && PROSE.test(next));
  }
  // `shop/auth:1.2`, `auth:8080` and `system:serviceaccount:auth:web` are names.
  if (assigns === ':') return !/[/:]/.test(lead.input[lead.index - 1]) && !PORT_OR_TAG.test(next);
  return !(assigns.endsWith(': ') && PROSE.test(next));
}

const ASSIGNMENT = pattern(`(${NAME})(${ASSIGNS})${BEFORE_VALUE}`, 'g');

/** A short flag means a password only to some programs. */
function shortFlag(programs: string, flag: string): Rule {
  return {
    lead: pattern(String.raw` ${flag}(?<=\b(?:${programs})\b.{0,300})(?![\s-])`, 'g'),
    value: ANY_WORD,
  };
}

const RULES: readonly Rule[] = [
  {
    lead: pattern(
      String.raw`\bauthorization${ASSIGNS}\[?(?:${QUOTE})?(?:digest|oauth|aws4-[\w-]+) `,
      'gi',
    ),
    value: REST_OF_HEADER,
  },
  {
    lead: pattern(String.raw`\b(authorization)${ASSIGNS}\[?(?:${QUOTE})?([\w-]{1,30}) `, 'gi'),
    value: TOKEN,
    // In lower case it may be a sentence: `may require authorization: server message`.
    isSecret: ([, header, scheme]) =>
      /^[A-Z]/.test(scheme) || /^(basic|bearer|token|api-?key)$/.test(scheme) || header[0] === 'A',
  },
  {
    lead: pattern(String.raw`\bcookie${ASSIGNS}\[?(?:${QUOTE})?(?=[\w.-]{1,100}=)`, 'gi'),
    value: REST_OF_HEADER,
  },
  // A refused workload is quoted whole, and any of its environment may be secret.
  {
    lead: pattern(
      String.raw`\b(?:name|key)${ASSIGNS}(${QUOTE})?([\w.-]+)(?:${QUOTE})?(,?)\s*(?:${QUOTE})?\bvalue${ASSIGNS}`,
      'gi',
    ),
    value: TOKEN,
    isSecret: ([lead, quote, name, comma]) =>
      Boolean(secretKind(name, true) || (quote && comma && /^name/i.test(lead))),
  },
  {
    lead: pattern(String.raw`\bvalue${ASSIGNS}(?=${QUOTE})`, 'gi'),
    value: pattern(
      String.raw`(?:\\"(?:(?!\\").)*\\"|"(?:[^"\\]|\\.)*"|'[^']*')(?=,\s*(?:${QUOTE})?name${ASSIGNS})`,
      'iy',
    ),
  },
  {
    lead: /<(?:\w+:)?([\w.-]+)(?: [^<>]*)?>(?=<!\[CDATA\[|[^<]*<\/)/g,
    value: /<!\[CDATA\[[^]*?(?:\]\]>|$)|[^<]+/y,
    isSecret: ([, name]) => Boolean(secretKind(name)),
  },
  {
    lead: pattern(String.raw`(?<![\w-])(--?\w[\w.-]{0,80})(?: +|${QUOTE}, ?)(?![\s-])`, 'g'),
    value: ANY_WORD,
    isSecret: ([, flag], next) => Boolean(secretKind(flag)) && !NO_SECRET.test(next),
  },
  {
    lead: /(?<![\w-])(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?(?!\d+:\d)[\w.@\\-]{0,100}:(?!\/\/)/g,
    value: /[^\s"']+/y,
  },
  shortFlag(String.raw`mysql\w*|mariadb`, '-p'),
  shortFlag(String.raw`sshpass|login|mongo(?:sh|dump|restore)?`, '-p '),
  shortFlag('redis-cli|valkey-cli', '-a '),
  shortFlag('sqlcmd', '-P '),
  shortFlag(String.raw`ldap\w+`, '-w '),
  {
    lead: /(?<![\w/])(?:password|(?<!unexpected )token|api key|identified by|requirepass)(?: is| was)? /gi,
    value: pattern(String.raw`${QUOTED}|[^\s"']+`, 'y'),
    isSecret: (_, next) => /^["']\S|^(?=[^\s"']*\d)[^\s"']{6}/.test(next),
  },
  {
    lead: pattern(String.raw`(?:passwords|tokens|api[_-]?keys)${ASSIGNS}\[`, 'gi'),
    value: /[^\]\n]+/y,
  },
  // In a connection string, a password may hold spaces.
  { lead: /;(?:password|pwd)=/gi, value: /[^;\n"']+(?=;)/y },
  { lead: ASSIGNMENT, value: ANY_WORD, isSecret: (...at) => isAssigned(...at, 'password') },
  { lead: ASSIGNMENT, value: TOKEN, isSecret: (...at) => isAssigned(...at, 'token') },
];

function applyRule(text: string, { lead, value, isSecret }: Rule): string {
  let masked = '';
  let done = 0;
  lead.lastIndex = 0;
  for (let match = lead.exec(text); match; match = lead.exec(text)) {
    const start = lead.lastIndex;
    if (isSecret && !isSecret(match, text.slice(start, start + 100))) continue;
    value.lastIndex = start;
    const [secret] = value.exec(text) ?? [];
    if (!secret) continue;
    // The quotes stay, so that masking again changes nothing.
    const [quote = ''] = /^\\*["']/.exec(secret) ?? [];
    masked += text.slice(done, start) + quote + MASK + quote;
    done = start + secret.length;
    lead.lastIndex = done;
  }
  return masked + text.slice(done);
}

/**
 * Hides passwords, tokens, keys and URL credentials in free text, in linear time. It removes control
 * characters first, since a colour code may stand between a name and its value.
 *
 * @public
 */
export function maskSecrets(text: string): string {
  const plain = stripControlCharacters(text).replace(WRITTEN_COLOR, '');
  const shapeless = SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${MASK}`), plain);
  return RULES.reduce(applyRule, shapeless);
}

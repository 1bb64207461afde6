export const MASK = '***';

const PASSWORD = 'pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pwd)';
const TOKEN =
  'secret|token|(?:api|access|private|secret|account|license|signing|encryption)[_-]?key|credentials?|signature|cookie|dockerconfigjson|(?<![a-z])(?:auth|sig)';
const QUOTED = String.raw`\\"(?:(?!\\").)*\\"|"(?:[^"\\]|\\.)*"|'[^']*'`;
const ASSIGNS = String.raw`\\?["']?[ \t]*(?:=>|[:=])[ \t]*`;

// "failed to fetch token: unexpected status" is a sentence, not an assignment.
const PROSE = /^[A-Za-z][a-z]{1,13}:?$/;

type Rule = [pattern: RegExp, replacement: string];

const RULES: Rule[] = [
  [/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g, MASK],
  [/:\/\/[^\s/:@]{0,200}:(?!\d+\/)[^\s"']{1,400}@(?=[\w[])/g, `://${MASK}@`],
  [/(\bhttps?:\/\/)[^\s/:@"']{1,400}@/g, `$1${MASK}@`],
  [/\b([\w.-]{1,64}):[^\s:]{1,200}@(?=(?:tcp|unix)\()/g, `$1:${MASK}@`],
  [/\b(authorization\\?["']?\s*[:=]\s*\\?["']?(?:basic|bearer|token) )[^\s"'\\]+/gi, `$1${MASK}`],
  [/\b(bearer )(?!token\b|realm\b|error\b)[\w.~+/=-]{6,}/gi, `$1${MASK}`],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, MASK],
  [
    /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_(?:live|test)_|npm_|hvs\.)[\w-]{10,}/g,
    MASK,
  ],
  [
    /\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|sk-(?:proj-|ant-)?[A-Za-z0-9_]{24,}[\w-]*)/g,
    MASK,
  ],
  [/(hooks\.slack\.com\/services\/)[\w/]+/g, `$1${MASK}`],
  // A refused workload is quoted whole, with its environment.
  [
    /(\bname\\?"?: ?\\?"[\w.-]+\\?", ?\\?"?value\\?"?: ?)(?:\\"(?:(?!\\").)*\\"|"(?:[^"\\]|\\.)*")/gi,
    `$1"${MASK}"`,
  ],
  [new RegExp(String.raw`(--[\w-]{0,30}(?:password|token|api-key) )(?!-)\S+`, 'gi'), `$1${MASK}`],
  [
    new RegExp(String.raw`\b((?:password|token|api key)(?: is| was)? )(?:${QUOTED})`, 'gi'),
    `$1${MASK}`,
  ],
  [/\b((?:password|token|api key)(?: is| was)? )(?=[^\s"']{0,100}\d)[^\s"']{6,}/gi, `$1${MASK}`],
  [new RegExp(String.raw`((?:${PASSWORD})${ASSIGNS})(?:${QUOTED}|[^\s&]+)`, 'gi'), `$1${MASK}`],
];

const TOKEN_ASSIGNMENT = new RegExp(
  String.raw`((?:${TOKEN})${ASSIGNS})(${QUOTED}|[^\s&,;"']+)`,
  'gi',
);

/** Hides passwords, tokens, keys and URL credentials in free text. @public */
export function maskSecrets(text: string): string {
  const masked = RULES.reduce((rest, [pattern, mask]) => rest.replace(pattern, mask), text);
  return masked.replace(TOKEN_ASSIGNMENT, (match, key: string, value: string, offset: number) => {
    const sentenceGoesOn = masked[offset + match.length] === ' ';
    const isProse = /\w: $/.test(key) && PROSE.test(value) && sentenceGoesOn;
    return isProse ? match : key + MASK;
  });
}

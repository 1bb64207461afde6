// Chooses the one line of a log that best tells why a program failed.
import { maskSecrets } from '../../util/mask';
import { shorten } from '../../util/words';
import { logEntries, type Level, type LogEntry } from './logEntries';

export interface BestLine {
  /** Masked and bounded, without its timestamp. */
  text: string;
  /** From `RANK.error` up, it very likely is the cause. */
  rank: number;
}

export const RANK = { none: 0, hint: 1, warning: 2, error: 4, fatal: 6 };

const MAX_LENGTH = 400;
/** Wide enough that the cut to `MAX_LENGTH` drops any secret that this cut splits. */
const MAX_READ = 4000;

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** The line of a stack trace that has the message: Java, Python, Node.js, .NET, Ruby, Elixir, Rust, Go, C++. */
const EXCEPTION = new RegExp(
  [
    /^\s*(?:Caused by: |---> |\[cause\]: |what\(\): )/,
    /^\s*(?:\w+(?:\.|::))+[A-Z]\w*(?:Exception|Error)\b(?: \(\w+\))?(?::|$)/,
    /^(?:[\w$]+(?:\.|::))*\w*(?:Exception|[a-z]Error)(?: \[\w+\])?: /,
    /^(?:\w+(?:\.|::))+[A-Z]\w+: /,
    /^\S+:\d+:in .* \([A-Z][\w:]+\)$|^\*\* \([A-Z]/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const UNCAUGHT =
  /^(?:Exception in thread "main"|Unhandled exception|Description: |terminate called )|panicked at /i;

/** Frames, source code, requests that were served, and what a launcher adds after any failure. */
const NOISE = anyOf(
  /^\s|^\S+$|^[\w./[\]-]+\(.*\)$|^(?:throw|raise|goroutine|created by|\[signal) /,
  /^Traceback |^During handling of|^The above exception|Background on this error/,
  /HTTP\/[\d.]+"? \d{3}\b|\b(?:0|no|without) (?:errors?|failures?)\b/,
  /--help\W* for more/,
  /^npm (?:ERR!|error) (?!missing script|enoent \w+:)|ELIFECYCLE|^error Command failed|^make.*\*\*\*/,
);

/** Says what is wrong, and not only that something is. */
const SPECIFIC = anyOf(
  /refused|unreachable|no route to|timed out|i\/o timeout|deadline exceeded|reset by peer/,
  /no such |not found|not known|(?:not|n't) (?:exist|resolve|find|set|defined|specified|supported|permitted|allowed)/,
  /\bE(?:CONN[A-Z]+|NOTFOUND|NOENT|ACCES|ADDRINUSE|TIMEDOUT|AI_AGAIN)\b|\bOOM\b/,
  /denied|unauthori[sz]ed|forbidden|authentication fail|\b(?:NOAUTH|WRONGPASS)\b|x509|has expired/,
  /\b(?:missing|invalid|unknown|undefined|unrecognized|unsupported|malformed|corrupt\w*|mismatch)\b(?![=:_-])/,
  /(?:is|are) required|must (?:be|have)|already (?:in use|exists)|too many|out of memory|no space left/,
  /read-only file|exec format|syntax error|segmentation fault|unbound variable|provided but not/,
  /\btoo (?:small|large|short|long|low)|\bno (?:\w+ ){1,3}(?:found|available|configured|provided|specified)/,
);
const TROUBLE =
  /\b(?:error|fail(?:ed|ure)|cannot|can't|could not|couldn't|unable to|exception|did not|unavailable|incorrect)\b(?![=_-])/i;
/** Follows from the failure, whatever that was. */
const AFTERMATH = anyOf(
  /\b(?:exiting|aborting|giving up|shutting down|terminating|exit(?:ed with)? (?:status|code) \d+|exited)\W*$/,
  /(?:application|app|server|worker|startup|run) (?:\w+ )?failed(?: to (?:start|boot))?\W*$/,
  /giving up after|worker failed to boot|shutdown|context canceled|SIGTERM|terminating connection/,
);
/** Programs log these all day, and go on. */
const TELEMETRY =
  /(?:export|upload|send)\w* (?:traces|spans|metrics)|(?:traces|metrics) export|\bprofiler\b/i;
/** Java's innermost cause does not say what it could not reach, and the one around it may. */
const NO_ADDRESS = /Exception: (?:Connection refused|Connect(?:ion)? timed out)(?: \([\w ]+\))?$/i;
const ADDRESS = /[a-z\d]:\d{2,5}\b/;
const WAITING = /\bwaiting (?:for|on)\b/i;

/** Among lines of one rank the last wins, which is the innermost "Caused by". */
export function bestLine(lines: readonly string[]): BestLine | undefined {
  let best: BestLine = { text: '', rank: RANK.hint };
  let heading: Level | undefined;
  for (const entry of logEntries(lines)) {
    const text = shorten(entry.text, MAX_READ);
    const level = UNCAUGHT.test(text) ? 'fatal' : entry.level;
    const isException = EXCEPTION.test(text);
    if (!isException || UNCAUGHT.test(text)) heading = level ?? heading;
    // A stack trace belongs to the entry above it.
    const rank = isException
      ? (heading === 'fatal' ? RANK.fatal : RANK.error) + 1
      : rankOf({ text, level });
    const needsOuter =
      NO_ADDRESS.test(text) && EXCEPTION.test(best.text) && ADDRESS.test(best.text);
    if (rank >= best.rank)
      best = { text: needsOuter ? `${shorten(best.text, MAX_LENGTH)} ${text}` : text, rank };
  }
  return best.text ? { ...best, text: presentable(best.text) } : undefined;
}

export function presentable(line: string): string {
  return shorten(maskSecrets(shorten(line, MAX_READ)).replace(/\s+/g, ' ').trim(), MAX_LENGTH);
}

function rankOf({ text, level }: LogEntry): number {
  if (NOISE.test(text)) return RANK.none;
  if (level && level !== 'fatal' && TELEMETRY.test(text)) return RANK.none;
  const isSpecific = SPECIFIC.test(text);
  const isTrouble = TROUBLE.test(text);
  if (level === 'info')
    return (isSpecific && isTrouble) || WAITING.test(text) ? RANK.hint : RANK.none;
  if (!isSpecific && AFTERMATH.test(text)) return level === 'fatal' ? RANK.hint : RANK.none;
  if (level === 'warning')
    return isSpecific || isTrouble ? RANK.warning + Number(isSpecific) : RANK.none;
  if (level) return RANK[level] + Number(isSpecific);
  if (isSpecific) return RANK.error + 1;
  if (isTrouble) return RANK.error;
  return WAITING.test(text) ? RANK.hint : RANK.none;
}

// Turns the lines of a log, plain or JSON, into entries that can be compared.
import { stripControlCharacters } from '../../model';
import { Fields } from '../../store/Fields';
import { present, unique } from '../../util/collections';

export type Level = 'fatal' | 'error' | 'warning' | 'info';

export interface LogEntry {
  text: string;
  /** Absent where the line has none, as in a stack trace. */
  level?: Level;
}

const LEVEL_NAMES: [Level, string][] = [
  ['fatal', 'FATAL|FATA|FTL|PANIC|CRITICAL|CRIT|EMERG|EMERGENCY|ALERT'],
  ['error', 'ERROR|ERRO|ERR|SEVERE|FAIL'],
  ['warning', 'WARNING|WARN|WRN'],
  ['info', 'INFORMATION|INFO|INF|NOTICE|NOTE|LOG|HINT|DETAIL|DEBUG|DEBU|DBUG|DBG|TRACE'],
];
const NAMES = LEVEL_NAMES.map(([, names]) => names).join('|');
const LEVELS = new Map(
  LEVEL_NAMES.flatMap(([level, names]) =>
    // klog and MongoDB write one letter.
    [...names.split('|'), level[0].toUpperCase()].map(name => [name, level] as const),
  ),
);
/** A level in lower case must be set off, since "error" is also a word of any message. */
const LEVEL_PATTERNS = [
  /^([IWEF])\d{4} /,
  new RegExp(`(?:^|\\[ ?|\\t|level="?|^PHP |# )(${NAMES})(?:[\\]:\\t"]| ?]| error| \\w+=)`, 'i'),
  new RegExp(`(?<![\\w./=-])(${NAMES})(?![\\w./=-])`),
];
const LEVEL_WITHIN = 120;

const TIMESTAMP =
  /^(?:time="?|ts=)?\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| UTC| ?[+-]\d\d:?\d\d)?["\]]?:?\s+(?:- )?/;
/** .NET, Rust and Spring Boot write the message on the next line. */
const HEADING = /^[a-z]{4}: \S+\[\d+\]$|panicked at \S+:$|^(?:Caused by|Description):$/;

const JSON_KEYS = {
  level: ['level', 'severity', 'levelname', 'log.level', 'LogLevel', 'Level', '@l', 's'],
  message: ['msg', 'message', 'Message', 'RenderedMessage', 'event', '@m', '@mt'],
  error: [
    'error',
    'err',
    'error.message',
    'exception',
    'Exception',
    '@x',
    'exc_info',
    'stack_trace',
  ],
};

export function logEntries(lines: readonly string[]): LogEntry[] {
  return stripControlCharacters(lines.join('\n'))
    .split('\n')
    .map(line => line.replace(TIMESTAMP, '').trimEnd())
    .filter(Boolean)
    .flatMap((line, at, all) => {
      if (HEADING.test(line)) return [];
      if (HEADING.test(all[at - 1] ?? '')) return plainEntry(`${all[at - 1]} ${line.trim()}`);
      return jsonEntries(line) ?? plainEntry(line);
    });
}

function plainEntry(text: string): LogEntry {
  const start = text.slice(0, LEVEL_WITHIN);
  const [first] = present(LEVEL_PATTERNS.map(pattern => pattern.exec(start) ?? undefined)).sort(
    (a, b) => a.index - b.index,
  );
  return { text, level: first && LEVELS.get(first[1].toUpperCase()) };
}

/** The message with its error, and then the lines of the stack trace. */
function jsonEntries(line: string): LogEntry[] | undefined {
  const json = parseObject(line);
  if (!json) return undefined;
  const texts = (keys: string[]): string[] =>
    present(
      keys.map(
        key => json.document(key) ?? json.document(key, 'message') ?? json.document('attr', key),
      ),
    );
  const parts = [...texts(JSON_KEYS.message).slice(0, 1), ...texts(JSON_KEYS.error)].map(text =>
    text.split('\n'),
  );
  const [name = ''] = texts(JSON_KEYS.level);
  const level = LEVELS.get(name.toUpperCase()) ?? numberedLevel(Number(name));
  const text = unique(parts.map(([first]) => first)).join(': ');
  const trace = level === 'info' ? [] : parts.flatMap(([, ...rest]) => rest);
  return [{ text, level }, ...trace.map(plainEntry)];
}

/** As pino and Bunyan number them. */
function numberedLevel(number: number): Level | undefined {
  if (!(number >= 10 && number <= 60)) return undefined;
  return ({ 60: 'fatal', 50: 'error', 40: 'warning' } as const)[number] ?? 'info';
}

function parseObject(line: string): Fields | undefined {
  if (!line.startsWith('{')) return undefined;
  try {
    return new Fields(JSON.parse(line));
  } catch {
    return undefined;
  }
}

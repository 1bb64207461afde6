import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from '../../util/mask';

/** The last lines of a log, with credentials masked. @public */
export interface LogTail {
  lines: string[];
  /** There is more before the first line, or a line was cut short. */
  truncated: boolean;
}

const MAX_LINE_LENGTH = 2000;
/** Masked along with a long line and then dropped, since a secret that is cut may go unrecognised. */
const MARGIN = 500;
const REST_OF_A_KEY = /^[^]*-----END [A-Z ]*PRIVATE KEY-----/;

/** Cuts first and masks then, so that no log costs more than what is shown of it. */
export function tailOf(text: string, count: number): LogTail {
  const all = text.trimEnd().split(/\r?\n/);
  const last = all.slice(-count);
  const masked = maskSecrets(last.map(bounded).join('\n')).replace(REST_OF_A_KEY, '***');
  return {
    lines: masked ? masked.split('\n') : [],
    truncated: all.length > count || last.some(line => line.length > MAX_LINE_LENGTH),
  };
}

function bounded(line: string): string {
  // Colour codes go first, since one may stand between `password=` and its value.
  const plain = stripVTControlCharacters(line.slice(0, MAX_LINE_LENGTH + MARGIN));
  if (line.length <= MAX_LINE_LENGTH) return plain;
  const masked = maskSecrets(plain);
  const whole = line.length > MAX_LINE_LENGTH + MARGIN ? masked.slice(0, -MARGIN) : masked;
  return `${whole.slice(0, MAX_LINE_LENGTH)}…`;
}

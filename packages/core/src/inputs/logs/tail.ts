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

/** Cuts first and masks then, so that no log costs more than what is shown of it. */
export function tailOf(text: string, count: number): LogTail {
  const all = text.trimEnd().split(/\r?\n/);
  const last = all.slice(-count);
  const masked = maskSecrets(last.map(bounded).join('\n'));
  return {
    lines: masked ? masked.split('\n') : [],
    truncated: all.length > count || last.some(line => line.length > MAX_LINE_LENGTH),
  };
}

function bounded(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const masked = maskSecrets(line.slice(0, MAX_LINE_LENGTH + MARGIN));
  const whole = line.length > MAX_LINE_LENGTH + MARGIN ? masked.slice(0, -MARGIN) : masked;
  return `${whole.slice(0, MAX_LINE_LENGTH)}…`;
}

import { TERMINATED } from '../../health/crashes';
import { REASONS } from '../../health/reasons';
import type { Cause } from '../../model';
import { bestLine, presentable, RANK, type BestLine } from './bestLine';
import { tailOf } from './tail';

/** The end of a log, which holds the line that best tells why. */
export interface Excerpt {
  lines: string[];
  rank: number;
}

/** Stands between a line from further back and the end of the log. */
const GAP = '[… lines left out …]';
const ABOUT_MEMORY = /memory|heap|\bOOM/i;

/** So whatever has an excerpt, such as History or a snapshot, can tell its best line again. */
export function excerptOf(text: string, count: number, lookBack: number): Excerpt {
  const best = lineOf(text.trimEnd().split('\n').slice(-lookBack));
  const { lines } = tailOf(text, count);
  if (!best || best.text === lineOf(lines)?.text) return { lines, rank: best?.rank ?? RANK.none };
  return { lines: [best.text, GAP, ...lines.slice(2 - count)], rank: best.rank };
}

function lineOf(lines: readonly string[]): BestLine | undefined {
  return lines[1] === GAP ? { text: presentable(lines[0]), rank: RANK.error } : bestLine(lines);
}

/** Adds `logLine`, from the log lines that a cause has and its termination message. @public */
export function withLogLine<C extends Cause>(cause: C): C {
  const logLine = logLineOf(cause);
  return logLine ? { ...cause, logLine } : cause;
}

function logLineOf({ reason, logs, conditions }: Cause): string | undefined {
  if (logs.length === 0) return undefined;
  const message = conditions.find(
    each => each.type === TERMINATED && each.reason !== 'ContainerStatusUnknown',
  )?.message;
  const said = message?.trim().split('\n') ?? [];
  const written = logs.map(({ lines = [] }) => lines);
  // The kernel's kill has nothing to do with any other error that the program logged.
  if (reason === REASONS.OOMKilled.code) {
    return bestLine([...written.flat(), ...said].filter(line => ABOUT_MEMORY.test(line)))?.text;
  }
  // A program writes one line there on purpose. Several are the end of its log.
  if (said.length === 1) return bestLine(said)?.text ?? presentable(said[0]);
  return [...written, said].map(lineOf).find(Boolean)?.text;
}

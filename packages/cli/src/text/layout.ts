import type { Cause, Status } from '@gitops-health/core/model';
import picocolors from 'picocolors';
import { safe } from './safe';

// The library alone would also colour a pipe, on Windows and wherever $CI is set.
export const colors = picocolors.createColors(
  picocolors.isColorSupported && Boolean(process.stdout.isTTY || process.env.FORCE_COLOR),
);

export const UNNAMED_DUMP = 'dump';

const INDENT = '  ';
const LABEL_WIDTH = 10;
const MAX_WIDTH = 110;

export const STATUS_COLORS: Record<Status, (text: string) => string> = {
  failing: colors.red,
  blocked: colors.magenta,
  unknown: colors.yellow,
  outdated: colors.yellow,
  progressing: colors.cyan,
  suspended: colors.blue,
  healthy: colors.green,
};

/** Breaks untrusted text at spaces, to fit after `margin` columns. A long word stays whole. */
export function wrap(text: string, margin: number): string[] {
  const width = Math.max(40, Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH) - margin);
  const lines: string[] = [];
  for (const word of safe(text).split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

export function paragraph(text: string, paint = (line: string): string => line): string[] {
  return wrap(text, INDENT.length).map(line => INDENT + paint(line));
}

/** Untrusted text, as lines that fit beside a label. */
export function prose(text: string | undefined, margin = 0): string[] {
  return wrap(text ?? '', INDENT.length + LABEL_WIDTH + margin);
}

/** Puts a label beside lines that are already safe. Without lines, it gives none. */
export function field(label: string, lines: readonly string[]): string[] {
  return lines.map(
    (line, index) => INDENT + colors.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH)) + line,
  );
}

/** Puts a label beside untrusted texts, each of which starts a line. */
export function textField(label: string, ...texts: (string | undefined)[]): string[] {
  const lines = texts.flatMap(text => prose(text));
  return field(label, lines);
}

/** A command is never wrapped, so that it can be copied. */
export function commandLines({
  command,
  commandCluster,
}: Pick<Cause, 'command' | 'commandCluster'>): string[] {
  if (!command) return [];
  const cluster =
    commandCluster === UNNAMED_DUMP ? 'the cluster of this dump' : `cluster ${commandCluster}`;
  return [
    ...(commandCluster ? prose(`Run against ${cluster}:`) : []),
    colors.cyan(`$ ${safe(command)}`),
  ];
}

/** Pads each column of untrusted cells to one width. */
export function table(rows: readonly string[][]): string[][] {
  const cells = rows.map(row => row.map(safe));
  const widthOf = (column: number): number =>
    cells.reduce((widest, row) => Math.max(widest, row[column].length), 0);
  const widths = cells[0]?.map((_, column) => widthOf(column));
  return cells.map(row => row.map((cell, column) => cell.padEnd(widths[column])));
}

/** Joins the parts that have lines, with a blank line between them. */
export function blocks(parts: readonly (readonly string[])[]): string {
  return parts
    .filter(part => part.length > 0)
    .map(part => part.map(line => line.trimEnd()).join('\n'))
    .join('\n\n');
}

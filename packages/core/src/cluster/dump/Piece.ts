/** A part of a file that was parsed by itself: a document, or one item of a list. */
export type Piece = {
  /** Where it starts, from 1. */
  line: number;
} & (
  | {
      value: unknown;
      /** The length of its text, which no count of its values exceeds without aliases. */
      size: number;
      /** The list that it is an item of, without the items. */
      list?: unknown;
    }
  | { problem: string; text: string }
);

export function countLines(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n', from); at >= 0 && at < to; at = text.indexOf('\n', at + 1)) {
    count += 1;
  }
  return count;
}

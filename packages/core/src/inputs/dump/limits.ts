import { InputError } from '../../util/errors';

const MIB = 1024 * 1024;

/** Input past one of these is refused. docs/cli.md states them. */
export const LIMITS = {
  fileBytes: 480 * MIB,
  totalBytes: 1024 * MIB,
  files: 100_000,
  /** The items of one list, or the documents of one file. */
  items: 1_000_000,
  depth: 100,
  /** How many values YAML aliases may add to those that a file spells out. */
  aliasedValues: 100_000,
  /** Each costs one more pass over the file. */
  syntaxErrors: 10,
};

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

export function tooDeep(file: string): InputError {
  return new InputError(`${file} has values nested over ${LIMITS.depth} deep, which is the limit.`);
}

export function tooManyAliases(file: string): InputError {
  return new InputError(
    `${file} has YAML aliases that expand past the limit of ${LIMITS.aliasedValues} values, or of 10000 merged keys. kubectl writes none.`,
  );
}

/** Counts a list's items while it is read: once it has been built, the memory is spent. */
export function itemCounter(file: string): (depth: number) => void {
  const counts: number[] = [];
  return depth => {
    if (depth > 2 * LIMITS.depth) throw tooDeep(file);
    counts[depth + 1] = 0;
    counts[depth] = (counts[depth] ?? 0) + 1;
    if (counts[depth] > LIMITS.items) {
      throw new InputError(
        `${file} has over ${LIMITS.items} items in one list, which is the limit.`,
      );
    }
  };
}

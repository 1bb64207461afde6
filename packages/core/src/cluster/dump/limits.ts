const MIB = 1024 * 1024;

/** Input past one of these is refused. docs/cli.md states them. */
export const LIMITS = {
  fileBytes: 480 * MIB,
  totalBytes: 1024 * MIB,
  files: 100_000,
  depth: 100,
  /** How many values YAML aliases may add to those that a file spells out. */
  aliasedValues: 100_000,
};

export function inMib(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

// Has a later commit undone an earlier one? Its message cannot tell: a revert may be made by hand, or be reverted.
import { posix } from 'node:path';
import type { UndoneFiles } from '../../gate/types';
import type { Sha, Git } from './Git';

/** A change to the lines from `start` to `end` of the old file. An insertion lies between two lines. */
interface Hunk {
  start: number;
  end: number;
  added: string[];
}

const WHOLE_FILE: Hunk = { start: 0, end: Infinity, added: [] };

/**
 * A file's change is undone where every place that `commit` touched is again as it was before,
 * whatever has changed around it. Gives undefined where the checkout cannot tell.
 *
 * @public
 */
export async function undoneFiles(
  git: Git,
  commit: Sha,
  later: Sha,
  only?: string[],
): Promise<UndoneFiles | undefined> {
  const parent = await git.firstParent(commit);
  const files = parent ? await git.changedFiles(parent, commit) : [];
  if (!parent || files.length === 0) return undefined;
  const folders = [...new Set(files.map(file => posix.dirname(file)))];
  const [ownPatch, laterPatch] = await Promise.all(
    [commit, later].map(to => git.patch(parent, to, folders)),
  );
  if (ownPatch === undefined || laterPatch === undefined) return undefined;

  const remaining = hunksByHeading(laterPatch);
  const addedSince = new Set([...remaining.values()].flat().flatMap(({ added }) => added));
  const hasMoved = ({ start, end, added }: Hunk): boolean =>
    start === end &&
    !Number.isInteger(start) &&
    added.filter(line => addedSince.has(line)).length > added.length / 2;
  // A patch has the files in the order of the list, under headings that may be quoted.
  const isKept = [...hunksByHeading(ownPatch)].map(([heading, hunks]) =>
    hunks.some(hunk => hasMoved(hunk) || remaining.get(heading)?.some(it => overlap(hunk, it))),
  );
  const those = (kept: boolean): string[] =>
    files.filter(
      (file, index) => Boolean(isKept[index]) === kept && (only?.includes(file) ?? true),
    );
  return { undone: those(false), kept: those(true) };
}

function overlap(a: Hunk, b: Hunk): boolean {
  return a.start <= b.end && b.start <= a.end;
}

function hunksByHeading(patch: string): Map<string, Hunk[]> {
  const sections = `\n${patch}`.split('\ndiff --git ').slice(1);
  return new Map(
    sections.map(section => {
      const hunks = section.split('\n@@ ').slice(1).map(toHunk);
      // A binary file, an empty one or a new mode has no lines.
      return [section.split('\n', 1)[0], hunks.length > 0 ? hunks : [WHOLE_FILE]];
    }),
  );
}

function toHunk(text: string): Hunk {
  const [range, ...lines] = text.split('\n');
  const [first, count = 1] = range.slice(1, range.indexOf(' ')).split(',').map(Number);
  const added = lines.filter(line => line.startsWith('+')).map(line => line.slice(1).trim());
  if (count === 0) return { start: first + 0.5, end: first + 0.5, added };
  const last = first + count - 1;
  // Git joins an insertion to the changed lines beside it, and does not say on which side it is.
  const margin = added.length > count ? 0.5 : 0;
  return { start: first - margin, end: last + margin, added };
}

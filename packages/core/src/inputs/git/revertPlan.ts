// Which commits to undo, in which files, to bring a release back to its last good state.
import { posix } from 'node:path';
import { bareRef } from '../../model';
import type { ReleaseOrigin } from '../../release/origin';
import { groupBy, maxBy, present, unique } from '../../util/collections';
import { listed } from '../../util/words';
import { isKustomizationFile } from '../checkout/kustomizationFile';
import type { LoggedCommit, Sha } from './Git';
import { releaseFiles } from './manifestFiles';
import {
  hasEvidence,
  noteOn,
  suspectsOf,
  tipOf,
  weight,
  type OpenRepository,
  type Suspect,
  type Suspects,
} from './suspects';

/** @public */
export interface RevertPlan {
  /** The newest commit of the release's branch. */
  base: Sha;
  lastGood: Sha;
  /** Newest first, each with the files to undo it in. */
  commits: LoggedCommit[];
  warnings: string[];
}

/** `others` are all the releases that are known, some of which may share its files. @public */
export async function planRevert(
  origin: ReleaseOrigin,
  others: ReleaseOrigin[],
  open: OpenRepository,
): Promise<RevertPlan | { refusal: string }> {
  const { found, unread } = await suspectsOf(origin, open);
  const range = maxBy(
    found.filter(({ commits }) => commits.length > 0),
    ({ commits }) => Math.max(...commits.map(weight)),
  );
  if (!range) return { refusal: noteOn(unread) };
  const { git, source, lastGood, failing } = range;
  if (!lastGood) return { refusal: 'No earlier commit is known to be good.' };
  if (!range.isComplete && !range.commits.some(hasEvidence))
    return { refusal: 'Too much has changed to tell which commit caused the failure.' };

  const ranges = found.filter(each => each.git === git && each.source.ref === source.ref);
  const commits: LoggedCommit[] = [];
  for (const same of groupBy(culprits(ranges), ({ sha }) => sha).values()) {
    const files = unique(same.flatMap(each => each.files));
    commits.push({ ...same[0], files: unique([...files, ...(await listing(range, same[0]))]) });
  }

  let base = failing;
  const branch = source.ref?.replace(/^refs\/heads\//, '');
  const isPinned =
    branch && (failing.startsWith(branch) || (await git.resolve(`refs/tags/${branch}`)));
  const tips = [
    await tipOf(git, source),
    await git.resolve(branch ?? 'HEAD'),
    await git.resolve('HEAD'),
  ];
  for (const tip of present(tips).reverse()) if (await git.isAncestor(failing, tip)) base = tip;

  const files = unique(commits.flatMap(each => each.files));
  const unrelated = others.filter(({ ref }) => ref !== origin.ref && ref !== origin.parent);
  const warnings = [
    await sharingWarning(range, files, unrelated, open),
    isPinned &&
      `The release follows ${branch}, which is no branch. Point it at the new commit too.`,
    source.isArtifact &&
      'The release is deployed from an OCI artifact, so that must be built again.',
    source.versionFile &&
      !files.includes(source.versionFile) &&
      `This is deployed only with a new version in ${source.versionFile}.`,
  ].flatMap(each => each || []);
  return { base, lastGood, commits, warnings };
}

/** Those with the best evidence, or all if there is none, and the earlier ones that they build on. */
function culprits(ranges: Suspects[]): Suspect[] {
  const all = ranges.flatMap(({ commits }) => commits);
  if (ranges.length > 1) all.sort((a, b) => b.at - a.at);
  const strength = (commit: Suspect): number => weight({ ...commit, isNear: false });
  const best = Math.max(...all.map(strength));
  const replaced = new Set<string>();
  return all.filter(commit => {
    const { hunks } = commit;
    const isBuiltOn = hunks.some(({ added }) => added.some(line => replaced.has(line)));
    if (strength(commit) < best && !isBuiltOn) return false;
    for (const line of hunks.flatMap(({ removed }) => removed)) if (line) replaced.add(line);
    return true;
  });
}

/** A file that is added or removed goes with the change to the kustomization that lists it. */
async function listing({ git }: Suspects, { sha, parent, files }: Suspect): Promise<string[]> {
  if (!parent) return [];
  const trees = [await git.tree(sha), await git.tree(parent)];
  const moved = files.filter(file =>
    trees.some(tree => !tree.get(posix.dirname(file))?.includes(file)),
  );
  return (await git.changedFiles(parent, sha)).filter(
    each => isKustomizationFile(each) && moved.some(file => isBelow(file, posix.dirname(each))),
  );
}

async function sharingWarning(
  { git, source, failing }: Suspects,
  files: string[],
  others: ReleaseOrigin[],
  open: OpenRepository,
): Promise<string | undefined> {
  const sharing: string[] = [];
  for (const other of others) {
    for (const each of other.sources) {
      const theirs = (await open(each)) === git ? await releaseFiles(git, each, [failing]) : [];
      if (theirs.some(file => files.includes(file))) sharing.push(bareRef(other.ref));
    }
  }
  if (sharing.length > 0)
    return `These files also serve ${listed(unique(sharing))}, which the revert changes too.`;
  const outside = files.filter(file => !isBelow(file, source.path ?? '.'));
  return outside.length > 0 && !source.isArtifact
    ? `Other releases or clusters may use what is outside ${source.path}: ${listed(outside)}.`
    : undefined;
}

function isBelow(file: string, folder: string): boolean {
  return !posix.relative(posix.join('/', folder), `/${file}`).startsWith('../');
}

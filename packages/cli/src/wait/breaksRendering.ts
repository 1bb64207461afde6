// Argo CD does not say which commit it cannot render. It may be the wanted one, or the one that this fixes.
import { posix } from 'node:path';
import { type Git, manifestFiles, parseDocuments, type Sha } from '@gitops-health/core';
import type { Cause } from '@gitops-health/core/model';

/** Whether the checkout shows that `commit` has this failure. `synced` is the last commit that was deployed. */
export async function breaksRendering(
  git: Git,
  commit: Sha,
  { path, failure, synced }: { path: string; failure: Cause; synced?: Sha },
): Promise<boolean> {
  const folder = { path, recurse: true };
  const { files, isChart } = await manifestFiles(git, commit, folder);
  const error = [failure.summary, ...failure.conditions.map(({ message }) => message)].join(' ');
  const words = new Set(error.split(/[^\w.-]+/));
  for (const file of isChart ? [] : files.filter(each => words.has(posix.basename(each)))) {
    if (!parseDocuments((await git.read(commit, file)) ?? '')) return true;
  }

  // Otherwise it must be the folder's first change since that deploy, and older than the failure.
  const { committedAt } = await git.header(commit);
  if (!synced || !(committedAt < Date.parse(failure.since ?? ''))) return false;
  const parent = await git.firstParent(commit);
  if (!parent) return false;
  const own = new Set([...files, ...(await manifestFiles(git, parent, folder)).files]);
  const touches = async (from: Sha, to: Sha): Promise<boolean> =>
    (await git.changedFiles(from, to)).some(file => own.has(file));
  return (await touches(parent, commit)) && !(await touches(synced, parent));
}

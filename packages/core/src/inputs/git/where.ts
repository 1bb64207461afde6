// How far a commit or an image has come in a release.
import { isImage, isSameRepository, parseImage } from '../../gate/matching';
import { COMMIT_STATES, type Whereabouts } from '../../model';
import type { ReleaseOrigin, SourceOrigin } from '../../release/origin';
import { present } from '../../util/collections';
import { isoTime } from '../../util/words';
import type { Git, Sha } from './Git';
import { releaseFiles } from './manifestFiles';
import { suspectsIn, tipOf, type OpenRepository } from './suspects';
import { undoneFiles } from './undoneFiles';

type Progress = Pick<Whereabouts, 'state' | 'detail'> & { at?: number };

const NOT_AFFECTED: Progress = { state: 'not-affected' };
const unknown = (detail: string): Progress => ({ state: 'unknown', detail });

function live(
  { status, summary }: Pick<ReleaseOrigin, 'status' | 'summary'>,
  at?: number,
): Progress {
  return {
    state: 'live',
    at,
    detail: status === 'failing' ? `The release is failing: ${summary}` : undefined,
  };
}

function whereabouts(origin: ReleaseOrigin, found: Progress[]): Whereabouts {
  const { ref, cluster, destination, environment } = origin;
  const rank = ({ state }: Progress): number => COMMIT_STATES.indexOf(state);
  const [{ at, ...progress } = NOT_AFFECTED] = found.sort((a, b) => rank(a) - rank(b));
  const since = progress.state === 'failed' ? (origin.since ?? isoTime(at)) : isoTime(at);
  return { ref, cluster, destination, environment, ...progress, since };
}

/**
 * `open` gives the repository only for a source that is in the commit's repository. Where it gives
 * none, the source is not affected.
 *
 * @public
 */
export async function whereIsCommit(
  hash: string,
  origin: ReleaseOrigin,
  open: OpenRepository,
): Promise<Whereabouts> {
  if (origin.sources.length === 0)
    return whereabouts(origin, [unknown('The cluster does not show which commit it comes from.')]);
  const found: Progress[] = [];
  for (const source of origin.sources) {
    const git = await open(source);
    const commit = await git?.obtain(hash);
    if (git && commit) found.push(await progressIn(git, commit, source, origin));
  }
  return whereabouts(origin, found);
}

/** With no access to Git, only a commit that the cluster itself names can be found. @public */
export function whereIsRevision(hash: string, origin: ReleaseOrigin): Whereabouts {
  const isIn = (key: 'running' | 'attempted' | 'wanted' | 'lastGood'): boolean =>
    origin.sources.some(source => !source.objects && source[key]?.startsWith(hash));
  const { status, summary, fault, waitsFor } = origin;
  let progress = unknown('Without its Git history, the commit cannot be compared.');
  if (isIn('wanted')) progress = { state: 'pending', detail: waitsFor };
  if (isIn('running') || isIn('lastGood'))
    progress = status === 'unknown' ? unknown(summary ?? '') : live(origin);
  if ((isIn('attempted') || isIn('running')) && !isIn('lastGood')) {
    if (status === 'progressing') progress = { state: 'deploying' };
    else if (fault && !fault.needsEvidence) progress = { state: 'failed', detail: summary };
  }
  return whereabouts(origin, [progress]);
}

async function progressIn(
  git: Git,
  commit: Sha,
  source: SourceOrigin,
  origin: ReleaseOrigin,
): Promise<Progress> {
  const parent = await git.firstParent(commit);
  if (!parent && (await git.header(commit)).parents.length > 0)
    return unknown('The checkout is too shallow. Run "git fetch --unshallow".');
  const own = new Set(await releaseFiles(git, source, present([commit, parent])));
  const files = parent
    ? (await git.changedFiles(parent, commit)).filter(file => own.has(file))
    : [...own];
  if (files.length === 0) return NOT_AFFECTED;

  const named = present([source.running, source.attempted, source.wanted]);
  for (const hash of named) {
    if (!(await git.obtain(hash)))
      return unknown(`Commit ${hash.slice(0, 7)} is not in the checkout. Run "git fetch".`);
  }
  /** Gives the revision if it has the commit. */
  const having = async (hash: string | undefined): Promise<Sha | undefined> => {
    const revision = hash ? await git.obtain(hash) : undefined;
    return revision && (await git.isAncestor(commit, revision)) ? revision : undefined;
  };
  const isUndoneAt = async (revision: Sha): Promise<boolean> => {
    const { undone = [] } = (await undoneFiles(git, commit, revision, files)) ?? {};
    return undone.length === files.length;
  };
  /** When the first of the latest deploys that pass a test ended. */
  const firstAt = async (
    passes: (hash: string) => Promise<unknown>,
  ): Promise<number | undefined> => {
    let first: number | undefined;
    for (const deploy of source.deploys) {
      if (!(await passes(deploy.commit))) return first;
      first = deploy.at;
    }
    // It may have come with an earlier deploy, of which there is no record.
    return commit.startsWith(source.deploys.at(-1)?.commit ?? '-') ? first : undefined;
  };
  const hasUndone = async (hash: string): Promise<boolean> => {
    const revision = await having(hash);
    return revision !== undefined && isUndoneAt(revision);
  };
  const hasFailed = async (): Promise<boolean> => {
    const range =
      origin.fault &&
      origin.status !== 'progressing' &&
      (await suspectsIn(git, source, origin.fault));
    if (!range || !((await having(range.failing)) ?? (await having(source.attempted))))
      return false;
    if (range.commits.length > 0)
      return !(await having(range.lastGood ?? range.commits.at(-1)?.parent));
    return !origin.fault?.needsEvidence && !source.lastGood && origin.isFirstDeploy;
  };

  let running = await having(source.running);
  if (running && source.versionFile) {
    const [bump] = (await git.log({ to: running, files: [source.versionFile], limit: 1 })) ?? [];
    running = await having(bump?.sha);
    if (!running)
      return { state: 'pending', detail: `It waits for a new version in ${source.versionFile}.` };
  }
  const reached = running ?? (await having(source.attempted)) ?? (await having(source.wanted));
  if (reached && (await isUndoneAt(reached)))
    return { state: 'reverted', at: await firstAt(hasUndone) };
  if (await hasFailed()) return { state: 'failed', detail: origin.summary };

  if (running) {
    if (origin.status === 'unknown') return unknown(origin.summary ?? '');
    const [latest] = (await git.log({ to: running, files: [...own], limit: 1 })) ?? [];
    const earlier = source.deploys.find(deploy => deploy.commit !== source.running);
    const isNew = latest?.sha === commit || (earlier && !(await having(earlier.commit)));
    // The parent has applied it, and the release itself has yet to act on it.
    if (isNew && source.objects && origin.phase === 'pending')
      return { state: 'pending', detail: origin.waitsFor };
    if (isNew && origin.status === 'progressing')
      return { state: 'deploying', at: await firstAt(having) };
    return live(origin, await firstAt(having));
  }
  if (await having(source.attempted)) {
    if (source.phase === 'running') return { state: 'deploying' };
    if (source.phase === 'failed' || source.phase === 'rolled-back')
      return { state: 'failed', detail: source.waitsFor };
  }
  for (const [index, deploy] of source.deploys.entries()) {
    if (index > 0 && (await having(deploy.commit)))
      return {
        state: 'reverted',
        detail: 'It went back to an earlier commit.',
        at: source.deploys[index - 1].at,
      };
  }
  const at = (await git.header(commit)).committedAt;
  if (reached)
    return {
      state: 'pending',
      detail: source.waitsFor ?? 'It is fetched, and not yet applied.',
      at,
    };
  const isOnBranch = await having(await tipOf(git, source));
  const detail = isOnBranch
    ? (source.waitsFor ?? 'It is not yet fetched.')
    : `It is not in ${source.ref ?? 'the branch'}, which this release follows.`;
  return { state: 'pending', detail, at };
}

/** Takes an image, or only its tag or digest. Gives undefined where no release shows it. @public */
export function whereIsImage(text: string, origins: ReleaseOrigin[]): Whereabouts[] | undefined {
  const matches = (image: string): boolean => {
    const { tag, digest } = parseImage(image);
    return (
      text === tag ||
      text === digest ||
      (text.includes(':') && (isImage(text, image) || image.endsWith(`/${text}`)))
    );
  };
  const known = origins.flatMap(({ images }) => images).filter(({ image }) => matches(image));
  if (known.length === 0) return undefined;

  return origins.map(origin => {
    const [current, serving, undone, replaced] = ['current', 'serving', 'undone', 'replaced'].map(
      state => origin.images.find(each => each.state === state && matches(each.image)),
    );
    const other = origin.images.find(each =>
      known.some(({ image }) => isSameRepository(image, each.image)),
    );
    const instead = `It runs ${other?.image}.`;
    let progress: Progress = other ? unknown(instead) : NOT_AFFECTED;
    if (other && isLowerVersion(other.image, known[0].image))
      progress = { state: 'pending', detail: origin.waitsFor ?? instead };
    if (replaced) progress = { state: 'not-affected', detail: `It was replaced. ${instead}` };
    if (undone) progress = { state: 'reverted', detail: instead };
    if (current) progress = currentProgress(origin, current);
    if (serving) progress = { state: 'live', at: serving.at };
    return whereabouts(origin, [progress]);
  });
}

function currentProgress(
  { status, fault, summary, images, isFirstDeploy }: ReleaseOrigin,
  { image, at }: ReleaseOrigin['images'][number],
): Progress {
  const isNew = !images.some(each => each.state === 'replaced' && each.image === image);
  if (status === 'unknown') return unknown(summary ?? '');
  if (status === 'progressing' && isNew) return { state: 'deploying', at };
  const isBlamed = fault?.fields.some(({ after }) => after === image) || (fault && isFirstDeploy);
  return isBlamed ? { state: 'failed', detail: summary } : live({ status, summary }, at);
}

function isLowerVersion(...images: string[]): boolean {
  const [a, b] = images.map(image => /^v?(\d+(\.\d+)+)$/.exec(parseImage(image).tag ?? '')?.[1]);
  return a !== undefined && b !== undefined && a.localeCompare(b, 'en', { numeric: true }) < 0;
}

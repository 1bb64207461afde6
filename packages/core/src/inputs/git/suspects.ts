// The commits that may have caused a fault, and which of them the evidence points to.
import { type CausingChange, type Commit, type FieldChange } from '../../model';
import type { ReleaseOrigin, SourceOrigin, SuspectedFault } from '../../release/origin';
import { present, uniqueBy } from '../../util/collections';
import { isoTime } from '../../util/words';
import { evidenceIn, hunksOf, type Evidence, type Hunk } from './evidence';
import type { Git, LoggedCommit, Sha } from './Git';
import { filesDefining, releaseFiles } from './manifestFiles';
import { commitUrl, pullRequestUrl } from './repositoryUrl';

const MAX_READ = 50;
const MAX_SHOWN = 10;

/** Gives the checkout or clone that has a source's repository, if there is one. @public */
export type OpenRepository = (source: SourceOrigin) => Promise<Git | undefined>;

export interface Suspect extends LoggedCommit {
  evidence: Evidence;
  hunks: Hunk[];
  /** It touches the files of the object that has the fault. */
  isNear: boolean;
}

/** What one source has between its last good commit and its failing one. */
export interface Suspects {
  git: Git;
  source: SourceOrigin;
  lastGood?: Sha;
  failing: Sha;
  /** Newest first, each with only this release's files. */
  commits: Suspect[];
  /** No commit was left unread, and the files are known to be this release's. */
  isComplete: boolean;
}

export function weight({ evidence, isNear }: Suspect): number {
  return 4 * Number(evidence.setsField) + 2 * Number(evidence.isQuoted) + Number(isNear);
}

export function hasEvidence({ evidence }: Suspect): boolean {
  return evidence.setsField || evidence.isQuoted;
}

/** The tip of the branch that a source follows, as far as the repository knows it. */
export async function tipOf(git: Git, { ref = 'HEAD' }: SourceOrigin): Promise<Sha | undefined> {
  const branch = ref.replace(/^refs\/heads\//, '');
  return (await git.resolve(`refs/remotes/origin/${branch}`)) ?? git.resolve(branch);
}

/** Gives undefined where the repository lacks the commits. */
export async function suspectsIn(
  git: Git,
  source: SourceOrigin,
  fault: SuspectedFault,
): Promise<Suspects | undefined> {
  // Argo CD names no commit that it cannot render.
  const named = fault.needsEvidence
    ? source.wanted
    : (source.lastBad ?? source.attempted ?? source.wanted);
  const failing = named ? await git.obtain(named) : await tipOf(git, source);
  const good = source.lastGood
    ? await git.obtain(source.lastGood, { withHistory: false })
    : undefined;
  if (!failing || (source.lastGood && !good) || !(await git.hasHistory(good, failing)))
    return undefined;

  const files = await releaseFiles(git, source, present([failing, good]));
  const logged = await git.log({ from: good, to: failing, files, limit: MAX_READ });
  if (!logged) return undefined;
  const defining = (objects: { kind: string; name: string }[]): Promise<string[]> =>
    filesDefining(git, failing, logged.length > 0 ? files : [], objects);
  const near = await defining(present([fault.object]));
  const generated = await defining(fault.fields.flatMap(configurationIn));

  let commits: Suspect[] = [];
  for (const commit of logged) {
    // The first commit of a repository has no state before it to go back to.
    if (!commit.parent) continue;
    const hunks = hunksOf((await git.patch(commit.parent, commit.sha, commit.files, 1)) ?? '');
    const evidence = evidenceIn(hunks, commit.files, fault);
    evidence.setsField ||= commit.files.some(file => generated.includes(file));
    commits.push({
      ...commit,
      hunks,
      evidence,
      isNear: commit.files.some(file => near.includes(file)),
    });
  }
  if (!good) commits = sinceGood(commits, fault);
  if (fault.needsEvidence)
    commits = commits.filter(each => each.evidence.isQuoted || each.evidence.namesObject);
  return {
    git,
    source,
    lastGood: good ?? (commits.some(hasEvidence) ? commits.at(-1)?.parent : undefined),
    failing,
    commits,
    isComplete: logged.length < MAX_READ && !source.isArtifact,
  };
}

/** With no last good commit: back to the one that replaced the last good value, or to its time. */
function sinceGood(commits: Suspect[], { goodSince = Infinity }: SuspectedFault): Suspect[] {
  const replacing = commits.findIndex(({ evidence }) => evidence.removesGoodValue);
  const since = commits.slice(0, replacing + 1);
  return since.some(({ evidence }) => evidence.addsFailingValue)
    ? since.filter(hasEvidence)
    : commits.filter(({ at }) => at > goodSince);
}

/** A new name of a ConfigMap or Secret, which changes with its content if Kustomize generates it. */
function configurationIn({ field, after }: FieldChange): { kind: string; name: string }[] {
  const type = /(configMap|secret)\w*(\.name|\.secretName)$/.exec(field)?.[1];
  return type && after ? [{ kind: type === 'secret' ? 'Secret' : 'ConfigMap', name: after }] : [];
}

/** For each source that can be read. */
export async function suspectsOf(
  { sources, fault }: ReleaseOrigin,
  open: OpenRepository,
): Promise<{ found: Suspects[]; unread: SourceOrigin[] }> {
  const [found, unread]: [Suspects[], SourceOrigin[]] = [[], []];
  for (const source of fault ? sources : []) {
    const git = await open(source);
    const suspects = git && fault && (await suspectsIn(git, source, fault));
    if (suspects) found.push(suspects);
    else unread.push(source);
  }
  return { found, unread };
}

/** Adds the suspect commits to what the cluster shows of a change. @public */
export async function withCommits(
  change: CausingChange,
  origin: ReleaseOrigin,
  open: OpenRepository,
): Promise<CausingChange> {
  if (!origin.fault || origin.sources.length === 0) return change;
  const { found, unread } = await suspectsOf(origin, open);
  const ranked = uniqueBy(
    found
      .flatMap(range => range.commits.map(commit => ({ range, commit })))
      .sort((a, b) => weight(b.commit) - weight(a.commit)),
    ({ commit }) => commit.sha,
  ).slice(0, MAX_SHOWN);
  const commits: Commit[] = [];
  for (const { range, commit } of ranked)
    commits.push(await describeCommit(range.git, range.source.url, commit, range.failing));

  if (commits.length > 0) {
    const { lastGood } = ranked[0].range;
    const undo =
      lastGood && origin.revert
        ? { ...origin.revert, warnings: change.undo.warnings }
        : change.undo;
    return { ...change, commits, lastGood: change.lastGood ?? lastGood, undo };
  }
  const note = noteOn(unread);
  return {
    ...change,
    note,
    undo: unread.length > 0 ? change.undo : { refusal: note, warnings: [] },
  };
}

/** Why no commit is named. */
export function noteOn([unread]: SourceOrigin[]): string {
  return unread
    ? `No commit is named, because the recent history of ${unread.url ?? 'its repository'} has not been fetched.`
    : 'No commit to this release’s files lines up with this failure.';
}

/** The commits that one deploy brought to a release's files, newest first. Undefined where Git cannot tell. @public */
export async function commitsBetween(
  git: Git,
  source: SourceOrigin,
  revisions: { from: string; to: string },
): Promise<Commit[] | undefined> {
  const [from, to] = [await git.obtain(revisions.from), await git.obtain(revisions.to)];
  if (!from || !to) return undefined;
  const files = await releaseFiles(git, source, [to, from]);
  const logged = await git.log({ from, to, files, limit: MAX_SHOWN });
  return logged && Promise.all(logged.map(commit => describeCommit(git, source.url, commit, to)));
}

async function describeCommit(
  git: Git,
  url: string | undefined,
  { sha, subject, author, at, message }: LoggedCommit,
  tip: Sha,
): Promise<Commit> {
  return {
    sha,
    subject,
    author,
    at: isoTime(at),
    url: commitUrl(url, sha),
    pullRequestUrl:
      pullRequestUrl(url, message) ?? pullRequestUrl(url, (await git.mergeMessage(sha, tip)) ?? ''),
  };
}

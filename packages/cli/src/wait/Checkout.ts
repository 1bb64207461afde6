import {
  type Ancestry,
  commitsOf,
  type GateObservation,
  type Git,
  renderFailureOf,
  type Sha,
  type UndoneFiles,
  undoneFiles,
} from '@gitops-health/core';
import { parseRevision, type ReleaseReport } from '@gitops-health/core/model';
import { breaksRendering } from './breaksRendering';
import { changedHooks } from './changedHooks';

const RETRY_MS = 5000;

type GitFacts = Required<
  Pick<GateObservation, 'ancestry' | 'undone' | 'changedHooks' | 'unrenderable'>
>;

interface Comparison {
  ancestry: Ancestry;
  undone?: UndoneFiles;
}

/** What a Git checkout tells the gate about the wanted commit. */
export class Checkout {
  private readonly answers = new Map<string, { value?: unknown; askAgainAt: number }>();
  private queue = Promise.resolve();
  private wanted?: Sha;

  constructor(private readonly git: Git) {}

  /** Takes a commit, branch or tag. Gives the commit, if the checkout has it. */
  async want(revision: string): Promise<string | undefined> {
    const { hash, isCommit } = parseRevision(revision);
    if (hash && !isCommit) return undefined;
    this.wanted = await (hash ? this.git.obtain(hash) : this.git.resolve(revision));
    return this.wanted;
  }

  /** What is known so far. It starts to look up the rest, and never makes the gate wait. */
  factsOn(releases: ReleaseReport[]): GitFacts {
    const facts = {
      ancestry: new Map<string, Ancestry>(),
      undone: new Map<string, UndoneFiles>(),
      changedHooks: new Map<string, string[]>(),
      unrenderable: new Set<string>(),
    };
    for (const release of releases) {
      for (const hash of commitsOf([release])) {
        const { ancestry, undone } = this.comparison(hash, release.source?.ref) ?? {};
        if (ancestry) facts.ancestry.set(hash, ancestry);
        if (undone) facts.undone.set(hash, undone);
      }
      const hooks = this.skippedHooks(release, facts.ancestry);
      if (hooks) facts.changedHooks.set(release.ref, hooks);
      if (this.isUnrenderable(release)) facts.unrenderable.add(release.ref);
    }
    return facts;
  }

  private comparison(hash: string, branch: string | undefined): Comparison | undefined {
    if (hash === this.wanted) return { ancestry: 'contains' };
    return this.ask<Comparison>(['commit', hash], wanted => this.compare(wanted, hash, branch), {
      otherwise: { ancestry: 'unknown' },
      isFinal: ({ ancestry }) => ancestry !== 'unknown',
    });
  }

  private async compare(wanted: Sha, hash: string, branch?: string): Promise<Comparison> {
    const { git } = this;
    // To fetch what came before a shallow checkout would bring the whole history.
    if ((await git.header(wanted)).parents.includes(hash)) return { ancestry: 'precedes' };
    const commit = await git.obtain(hash);
    if (!commit) return { ancestry: 'unknown' };
    if (await git.isAncestor(wanted, commit)) {
      // The branch has been reset to the wanted commit, and the tool has yet to follow.
      if (branch && (await git.tipAtOrigin(branch)) === wanted) return { ancestry: 'unknown' };
      return { ancestry: 'contains', undone: await undoneFiles(git, wanted, commit) };
    }
    if (await git.isAncestor(commit, wanted)) return { ancestry: 'precedes' };
    // A shallow checkout cannot prove that two commits are unrelated.
    return { ancestry: (await git.isShallow()) ? 'unknown' : 'diverged' };
  }

  private skippedHooks(
    { attempt }: ReleaseReport,
    ancestry: GitFacts['ancestry'],
  ): string[] | undefined {
    const folders = attempt.skippedSync?.folders ?? [];
    const hasWanted = (hash = ''): boolean => ancestry.get(hash) === 'contains';
    const lookUp = async (wanted: Sha): Promise<string[]> => {
      const files = [];
      for (const { lastSynced, ...folder } of folders) {
        const synced = await this.git.obtain(lastSynced ?? '', { withHistory: false });
        if (lastSynced && (!synced || (await this.git.isAncestor(wanted, synced)))) continue;
        files.push(...(await changedHooks(this.git, folder, wanted, synced)));
      }
      return files;
    };
    if (folders.length === 0 || !attempt.applied.some(hasWanted)) return [];
    return this.ask(['hooks', folders], lookUp, { otherwise: [] });
  }

  private isUnrenderable(release: ReleaseReport): boolean {
    const failure = renderFailureOf(release);
    const path = release.source?.path;
    if (!failure || path === undefined) return false;
    const lookUp = async (wanted: Sha): Promise<boolean> => {
      const synced = await this.git.obtain(release.attempt.applied[0] ?? '', {
        withHistory: false,
      });
      return breaksRendering(this.git, wanted, { path, failure, synced });
    };
    return this.ask(['render', path, failure.since], lookUp, { otherwise: false }) ?? false;
  }

  /** Gives undefined until the first look-up has ended, and `otherwise` with no wanted commit. */
  private ask<T>(
    question: unknown[],
    lookUp: (wanted: Sha) => Promise<T>,
    { otherwise, isFinal }: { otherwise: T; isFinal?(value: T): boolean },
  ): T | undefined {
    const { wanted } = this;
    if (!wanted) return otherwise;
    const key = JSON.stringify(question);
    const answer = this.answers.get(key) ?? { askAgainAt: 0 };
    this.answers.set(key, answer);
    if (Date.now() >= answer.askAgainAt) {
      answer.askAgainAt = Infinity;
      this.queue = this.queue.then(async () => {
        const value = await lookUp(wanted).catch(() => otherwise);
        answer.value = value;
        if (isFinal?.(value) === false) answer.askAgainAt = Date.now() + RETRY_MS;
      });
    }
    return answer.value as T | undefined;
  }
}

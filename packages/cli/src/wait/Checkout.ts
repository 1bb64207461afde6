import { execFile } from 'node:child_process';
import type { Ancestry } from '@gitops-health/core';
import { parseRevision } from '@gitops-health/core/model';

const GIT_TIMEOUT_MS = 20_000;
const RETRY_MS = 5000;
const HASH = /^[0-9a-f]{7,64}$/;

/** Asks the Git checkout in a folder how the cluster's commits stand to the wanted one. */
export class Checkout {
  /** A commit is absent until its first look-up has ended. */
  readonly ancestry = new Map<string, Ancestry>();

  private readonly askAgainAt = new Map<string, number>();
  private readonly closing = new AbortController();
  private queue = Promise.resolve();
  private wanted?: string;

  constructor(private readonly options: { folder: string; fetch: boolean }) {}

  /** Takes a commit, branch or tag. Gives the commit, if the checkout has it. */
  async want(revision: string): Promise<string | undefined> {
    const { hash, isCommit } = parseRevision(revision);
    if (hash && !isCommit) return undefined;
    this.wanted = await this.resolve(hash ?? revision);
    if (!this.wanted && hash && (await this.fetch(hash))) this.wanted = await this.resolve(hash);
    return this.wanted;
  }

  /** Starts to look up those that are new. It never holds the gate up. */
  lookUp(commits: string[]): void {
    for (const commit of commits) {
      if (Date.now() < (this.askAgainAt.get(commit) ?? 0)) continue;
      this.askAgainAt.set(commit, Infinity);
      if (!this.wanted || !HASH.test(commit)) {
        this.ancestry.set(commit, 'unknown');
        continue;
      }
      const { wanted } = this;
      this.queue = this.queue.then(async () => {
        const found = await this.compare(wanted, commit);
        this.ancestry.set(commit, found);
        if (found === 'unknown') this.askAgainAt.set(commit, Date.now() + RETRY_MS);
      });
    }
  }

  close(): void {
    this.closing.abort();
  }

  private async compare(wanted: string, commit: string): Promise<Ancestry> {
    if (!(await this.resolve(commit))) {
      // To fetch what came before a shallow checkout would bring the whole history.
      const header = await this.git('cat-file', 'commit', wanted);
      if (header?.split('\n\n')[0].includes(`\nparent ${commit}`)) return 'precedes';
      if (!(await this.fetch(commit))) return 'unknown';
    }
    if (await this.isAncestor(wanted, commit)) return 'contains';
    if (await this.isAncestor(commit, wanted)) return 'precedes';
    // A shallow checkout cannot prove that two commits are unrelated.
    const shallow = await this.git('rev-parse', '--is-shallow-repository');
    return shallow === 'false' ? 'diverged' : 'unknown';
  }

  private async isAncestor(older: string, newer: string): Promise<boolean> {
    return (await this.git('merge-base', '--is-ancestor', older, newer)) !== undefined;
  }

  private resolve(name: string): Promise<string | undefined> {
    return this.git('rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`);
  }

  /** Adds objects only: no branch, tag or file of the checkout changes. */
  private async fetch(commit: string): Promise<boolean> {
    if (!this.options.fetch) return false;
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    return (await this.git('fetch', ...flags, '--no-auto-gc', 'origin', commit)) !== undefined;
  }

  /** Gives undefined if it fails, as it does where there is no Git or no checkout. */
  private git(...args: string[]): Promise<string | undefined> {
    const options = {
      cwd: this.options.folder,
      env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
      timeout: GIT_TIMEOUT_MS,
      signal: this.closing.signal,
    };
    return new Promise(resolve => {
      execFile('git', args, options, (error, output) => resolve(error ? undefined : output.trim()));
    });
  }
}

import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { Git, InputError, type LoggedCommit, type RevertPlan, type Sha } from '@gitops-health/core';

/** Builds a commit in an index of its own, so that the user's files, index and branch stay as they are. */
export class RevertingGit extends Git {
  /** Gives the tree in which the plan's commits are undone, or the first commit that conflicts. */
  async undo({ base, commits }: RevertPlan): Promise<{ tree: Sha } | { conflict: LoggedCommit }> {
    const scratch = await fs.mkdtemp(path.join(os.tmpdir(), 'gitops-revert-'));
    const [index, patch] = ['index', 'patch'].map(name => path.join(scratch, name));
    // From a subfolder, Git would skip the files outside it.
    const up = (await this.run('rev-parse', '--show-cdup'))?.trim() ?? '';
    const settings = ['-C', up, '-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
    const run = (...args: string[]): Promise<string | undefined> =>
      this.runWith({ GIT_INDEX_FILE: index, GIT_LITERAL_PATHSPECS: '1' }, ...settings, ...args);
    try {
      succeeded(await run('read-tree', base), 'read the branch');
      for (const commit of commits) {
        const { sha, files } = commit;
        const flags = ['-r', '--binary', '--full-index', `--output=${patch}`];
        succeeded(
          await run('diff-tree', ...flags, sha, `${sha}^`, '--', ...files),
          'read a commit',
        );
        const applied = await run('apply', '--cached', '--3way', '--whitespace=nowarn', patch);
        if (applied === undefined) return { conflict: commit };
      }
      return { tree: succeeded(await run('write-tree'), 'write to the checkout') as Sha };
    } finally {
      await fs.rm(scratch, { recursive: true, force: true });
    }
  }

  /** The name, with a number if a branch already has it. */
  async freeBranch(name: string): Promise<string> {
    for (let count = 1; ; count++) {
      const branch = count === 1 ? name : `${name}-${count}`;
      if (!(await this.resolve(`refs/heads/${branch}`))) return branch;
    }
  }

  async commit(branch: string, tree: Sha, base: Sha, message: string): Promise<string> {
    const hasName = await this.run('var', 'GIT_AUTHOR_IDENT');
    const identity = hasName ? [] : ['-c', 'user.name=gitops', '-c', 'user.email=gitops@localhost'];
    const signs = (await this.run('config', '--bool', 'commit.gpgSign'))?.trim() === 'true';
    const flags = [...(signs ? ['-S'] : []), '-p', base, '-m', message];
    const made = await this.run(...identity, 'commit-tree', ...flags, tree);
    const commit = succeeded(made, signs ? 'make a signed commit' : 'make a commit');
    succeeded(
      await this.run('update-ref', `refs/heads/${branch}`, commit, ''),
      `create the branch ${branch}`,
    );
    return commit;
  }
}

function succeeded(output: string | undefined, task: string): string {
  if (output === undefined) throw new InputError(`Git could not ${task}. Nothing was changed.`);
  return output.trim();
}

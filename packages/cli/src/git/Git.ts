import { execFile } from 'node:child_process';

const TIMEOUT_MS = 20_000;
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const HASH = /^[0-9a-f]{7,64}$/;

/** A full hash that Git itself gave, and so is safe to pass back to it. */
export type Commit = string & { readonly fromGit: true };

/**
 * Reads the Git checkout in a folder. It changes no branch, tag or file, and no text that it is
 * given can become an option. Paths are from the top of the repository.
 * Where Git fails, as it does with no checkout, an answer is undefined, false or empty.
 */
export class Git {
  private readonly closing = new AbortController();

  /** Without `fetch` it never turns to `origin`. */
  constructor(private readonly options: { folder: string; fetch: boolean }) {}

  /** Takes a hash, branch or tag. */
  async resolve(name: string): Promise<Commit | undefined> {
    const args = ['--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
    const hash = (await this.run('rev-parse', ...args))?.trim();
    return hash && HASH.test(hash) ? (hash as Commit) : undefined;
  }

  /** Fetches the commit if the checkout lacks it. */
  async obtain(hash: string, { withHistory = true } = {}): Promise<Commit | undefined> {
    if (!HASH.test(hash)) return undefined;
    const present = await this.resolve(hash);
    if (present || !this.options.fetch) return present;
    const flags = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    // A depth would make a full clone shallow.
    if (!withHistory && (await this.isShallow())) flags.push('--depth=1');
    await this.run('fetch', ...flags, '--no-auto-gc', 'origin', hash);
    return this.resolve(hash);
  }

  /** The hash that `origin` has for a branch now. */
  async tipAtOrigin(branch: string): Promise<string | undefined> {
    if (!this.options.fetch) return undefined;
    const ref = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
    const lines = (await this.run('ls-remote', 'origin', ref))?.split('\n');
    return lines?.find(line => line.endsWith(`\t${ref}`))?.split('\t')[0];
  }

  /** The parents are named even where a shallow clone lacks them. */
  async header(commit: Commit): Promise<{ parents: string[]; committedAt: number }> {
    const [header] = ((await this.run('cat-file', 'commit', commit)) ?? '').split('\n\n');
    return {
      parents: [...header.matchAll(/^parent (\w+)$/gm)].map(([, hash]) => hash),
      committedAt: Number(/^committer .* (\d+) \S+$/m.exec(header)?.[1]) * 1000,
    };
  }

  async firstParent(commit: Commit): Promise<Commit | undefined> {
    const [parent = ''] = (await this.header(commit)).parents;
    return this.obtain(parent, { withHistory: false });
  }

  async isAncestor(older: Commit, newer: Commit): Promise<boolean> {
    return (await this.run('merge-base', '--is-ancestor', older, newer)) !== undefined;
  }

  async mergeBase(a: Commit, b: Commit): Promise<Commit | undefined> {
    return (await this.run('merge-base', a, b))?.trim() as Commit | undefined;
  }

  async remotes(): Promise<string[]> {
    const entries = await this.list('config', '-z', '--get-regexp', '^remote\\..*\\.url$');
    return entries.map(entry => entry.slice(entry.indexOf('\n') + 1));
  }

  /** The untracked files and folders that Git ignores. These paths are from the folder. */
  ignored(): Promise<string[]> {
    return this.list(
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
      '--directory',
    );
  }

  /** Writes a commit's files into a folder, as far as it has them. `index` is a file for it to use. */
  async copyTo(commit: Commit, folder: string, index: string): Promise<void> {
    const env = { GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: '1' };
    const top = (await this.run('rev-parse', '--show-toplevel'))?.replace(/\n$/, '') ?? '.';
    const plain = ['-C', top, '-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
    await this.runWith(env, ...plain, 'read-tree', commit);
    await this.runWith(env, ...plain, 'checkout-index', '--all', `--prefix=${folder}/`);
  }

  async isShallow(): Promise<boolean> {
    return (await this.run('rev-parse', '--is-shallow-repository'))?.trim() !== 'false';
  }

  files(commit: Commit): Promise<string[]> {
    return this.list('ls-tree', '-r', '-z', '--full-tree', '--name-only', commit);
  }

  changedFiles(from: Commit, to: Commit): Promise<string[]> {
    return this.list('diff-tree', '-r', '-z', '--name-only', from, to);
  }

  /** Those of `files` in which the text occurs. */
  async filesWith(commit: Commit, text: string, files: string[]): Promise<string[]> {
    if (files.length === 0) return [];
    const flags = ['-l', '-z', '-F', '--full-name', '--no-color', '-e', text];
    const found = await this.list('grep', ...flags, commit, ...pathspecs(files));
    return found.map(each => each.slice(`${commit}:`.length));
  }

  read(commit: Commit, file: string): Promise<string | undefined> {
    return this.run('cat-file', 'blob', `${commit}:${file}`);
  }

  /** A patch with no context lines. A file that was renamed is removed and added. */
  patch(from: Commit, to: Commit, paths: string[]): Promise<string | undefined> {
    return this.run('diff-tree', '-r', '-p', '-U0', from, to, ...pathspecs(paths));
  }

  close(): void {
    this.closing.abort();
  }

  private async list(...args: string[]): Promise<string[]> {
    return (await this.run(...args))?.split('\0').filter(Boolean) ?? [];
  }

  private run(...args: string[]): Promise<string | undefined> {
    return this.runWith({}, ...args);
  }

  private async runWith(env: NodeJS.ProcessEnv, ...args: string[]): Promise<string | undefined> {
    if (args.some(arg => arg.includes('\0'))) return undefined;
    const { folder, fetch } = this.options;
    const options = {
      cwd: folder,
      env: {
        ...process.env,
        ...env,
        GIT_TERMINAL_PROMPT: '0',
        ...(!fetch && { GIT_NO_LAZY_FETCH: '1' }),
      },
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
      signal: this.closing.signal,
    };
    return new Promise(resolve => {
      execFile('git', args, options, (error, output) => resolve(error ? undefined : output));
    });
  }
}

function pathspecs(paths: string[]): string[] {
  return ['--', ...paths.map(path => `:(top,literal)${path === '.' ? '' : path}`)];
}

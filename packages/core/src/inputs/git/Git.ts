import { execFile } from 'node:child_process';
import { posix } from 'node:path';
import { LRUCache } from 'lru-cache';
import { stripControlCharacters } from '../../model';
import { groupBy, unique } from '../../util/collections';
import { maskSecrets } from '../../util/mask';
import { shorten } from '../../util/words';

const TIMEOUT_MS = 20_000;
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const HASH = /^[0-9a-f]{7,64}$/;
const FETCH_FLAGS = [
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--no-auto-gc',
];
const MAX_PATHSPECS = 200;
const KEPT_TREES = 4;

/** A full hash that Git itself gave, and so is safe to pass back to it. @public */
export type Sha = string & { readonly fromGit: true };

/** @public */
export interface GitOptions {
  /** A checkout, or a bare clone. */
  folder: string;
  /** Without it, it never turns to `origin`. */
  fetch: boolean;
  /** Git's whole environment. The default is that of this process. */
  env?: NodeJS.ProcessEnv;
}

/** Its text has no mail address and no secret. @public */
export interface LoggedCommit {
  sha: Sha;
  parent?: Sha;
  subject: string;
  author: string;
  /** When it was committed. */
  at: number;
  /** Not masked, so not to be shown. */
  message: string;
  /** Those of the files that were asked for which it changes. */
  files: string[];
}

/** The entries of each folder, as paths from the top, which is `.`. */
type Tree = ReadonlyMap<string, string[]>;

/**
 * Reads the Git repository in a folder. It changes no branch, tag or file, and no text that it is
 * given can become an option. Paths are from the top of the repository.
 * Where Git fails, as it does with no checkout, an answer is undefined, false or empty.
 *
 * @public
 */
export class Git {
  private readonly closing = new AbortController();
  private readonly trees = new LRUCache<Sha, Tree>({ max: KEPT_TREES });

  constructor(private readonly options: GitOptions) {}

  /** Takes a hash, branch or tag. */
  async resolve(name: string): Promise<Sha | undefined> {
    const args = ['--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
    const hash = (await this.run('rev-parse', ...args))?.trim();
    return hash && HASH.test(hash) ? (hash as Sha) : undefined;
  }

  /** Fetches the commit if the checkout lacks it. */
  async obtain(hash: string, { withHistory = true } = {}): Promise<Sha | undefined> {
    if (!HASH.test(hash)) return undefined;
    const present = await this.resolve(hash);
    if (present || !this.options.fetch) return present;
    // A depth would make a full clone shallow.
    const depth = !withHistory && (await this.isShallow()) ? ['--depth=1'] : [];
    await this.run('fetch', ...FETCH_FLAGS, ...depth, 'origin', hash);
    return this.resolve(hash);
  }

  /** Whether it has the history between two commits. A shallow clone fetches some more for that. */
  async hasHistory(older: Sha | undefined, newer: Sha): Promise<boolean> {
    const isWhole = async (): Promise<boolean> =>
      !(await this.isShallow()) || (older !== undefined && this.isAncestor(older, newer));
    if (await isWhole()) return true;
    if (this.options.fetch) await this.run('fetch', ...FETCH_FLAGS, '--deepen=50', 'origin', newer);
    return isWhole();
  }

  /** The hash that `origin` has for a branch now. */
  async tipAtOrigin(branch: string): Promise<string | undefined> {
    if (!this.options.fetch) return undefined;
    const ref = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
    const lines = (await this.run('ls-remote', 'origin', ref))?.split('\n');
    return lines?.find(line => line.endsWith(`\t${ref}`))?.split('\t')[0];
  }

  /** The parents are named even where a shallow clone lacks them. */
  async header(commit: Sha): Promise<{ parents: string[]; committedAt: number }> {
    const [header] = ((await this.run('cat-file', 'commit', commit)) ?? '').split('\n\n');
    return {
      parents: [...header.matchAll(/^parent (\w+)$/gm)].map(([, hash]) => hash),
      committedAt: Number(/^committer .* (\d+) \S+$/m.exec(header)?.[1]) * 1000,
    };
  }

  async firstParent(commit: Sha): Promise<Sha | undefined> {
    const [parent = ''] = (await this.header(commit)).parents;
    return this.obtain(parent, { withHistory: false });
  }

  async isAncestor(older: Sha, newer: Sha): Promise<boolean> {
    return (await this.run('merge-base', '--is-ancestor', older, newer)) !== undefined;
  }

  async mergeBase(a: Sha, b: Sha): Promise<Sha | undefined> {
    return (await this.run('merge-base', a, b))?.trim() as Sha | undefined;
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
  async copyTo(commit: Sha, folder: string, index: string): Promise<void> {
    const env = { GIT_INDEX_FILE: index, GIT_LFS_SKIP_SMUDGE: '1' };
    const top = (await this.run('rev-parse', '--show-toplevel'))?.replace(/\n$/, '') ?? '.';
    const plain = ['-C', top, '-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false'];
    await this.runWith(env, ...plain, 'read-tree', commit);
    await this.runWith(env, ...plain, 'checkout-index', '--all', `--prefix=${folder}/`);
  }

  async isShallow(): Promise<boolean> {
    return (await this.run('rev-parse', '--is-shallow-repository'))?.trim() !== 'false';
  }

  files(commit: Sha): Promise<string[]> {
    return this.list('ls-tree', '-rz', '--full-tree', '--name-only', commit);
  }

  async tree(commit: Sha): Promise<Tree> {
    const known = this.trees.get(commit);
    if (known) return known;
    const paths = await this.list('ls-tree', '-rtz', '--full-tree', '--name-only', commit);
    const tree = groupBy(paths, posix.dirname);
    if (tree.size > 0) this.trees.set(commit, tree);
    return tree;
  }

  /** The commits that change some files, newest first, without merges. */
  async log(range: {
    from?: Sha;
    to: Sha;
    files: string[];
    limit: number;
  }): Promise<LoggedCommit[] | undefined> {
    const { from, to, files, limit } = range;
    if (files.length === 0) return [];
    const output = await this.run(
      ...['-c', 'log.follow=false', '-c', 'diff.relative=false', 'log', '--no-show-signature'],
      ...['--format=%x00%H %ct %P%x00%aN%x00%B', '--encoding=UTF-8', '--name-only', '-z'],
      ...['--no-merges', '--no-renames', '--topo-order', `--max-count=${limit}`],
      from ? `${from}..${to}` : to,
      ...pathspecs(files),
    );
    const wanted = new Set(files);
    const entries = output?.matchAll(
      /\0(\w+) (\d+) (\w*)\0([^\0]*)\0([^\0]*)\0\n?((?:[^\0]+\0)*)/g,
    );
    return (
      entries &&
      [...entries]
        .map(([, sha, time, parent, author, message, changed]) => ({
          sha: sha as Sha,
          parent: (parent || undefined) as Sha | undefined,
          subject: showable(message.trimStart().split('\n', 1)[0]),
          author: showable(author),
          at: Number(time) * 1000,
          message,
          files: changed.split('\0').filter(file => wanted.has(file)),
        }))
        .filter(commit => commit.files.length > 0)
    );
  }

  /** The message of the merge that brought a commit to a branch, if one did. */
  async mergeMessage(commit: Sha, tip: Sha): Promise<string | undefined> {
    const lines = await this.run(
      'rev-list',
      '--merges',
      '--ancestry-path',
      '--parents',
      `${commit}..${tip}`,
    );
    const [merge, mainline] = (lines?.trim().split('\n').at(-1)?.split(' ') ?? []) as Sha[];
    if (!merge || (await this.isAncestor(commit, mainline))) return undefined;
    return (await this.run('cat-file', 'commit', merge))?.replace(/^.*?\n\n/s, '');
  }

  changedFiles(from: Sha, to: Sha): Promise<string[]> {
    return this.list('diff-tree', '-r', '-z', '--name-only', from, to);
  }

  /** Those of `files` in which one of the texts occurs. */
  async filesWith(commit: Sha, texts: string[], files: string[]): Promise<string[]> {
    if (files.length === 0 || texts.length === 0) return [];
    const flags = [
      '-l',
      '-z',
      '-F',
      '--full-name',
      '--no-color',
      ...texts.flatMap(text => ['-e', text]),
    ];
    const found = await this.list('grep', ...flags, commit, ...pathspecs(files));
    const wanted = new Set(files);
    return found.map(each => each.slice(`${commit}:`.length)).filter(file => wanted.has(file));
  }

  read(commit: Sha, file: string): Promise<string | undefined> {
    return this.run('cat-file', 'blob', `${commit}:${file}`);
  }

  /** A file that was renamed is removed and added. */
  patch(from: Sha, to: Sha, paths: string[], context = 0): Promise<string | undefined> {
    return this.run(
      'diff-tree',
      '-r',
      '-p',
      `-U${context}`,
      from,
      to,
      '--',
      ...paths.map(pathspec),
    );
  }

  close(): void {
    this.closing.abort();
  }

  private async list(...args: string[]): Promise<string[]> {
    return (await this.run(...args))?.split('\0').filter(Boolean) ?? [];
  }

  protected run(...args: string[]): Promise<string | undefined> {
    return this.runWith({}, ...args);
  }

  protected async runWith(env: NodeJS.ProcessEnv, ...args: string[]): Promise<string | undefined> {
    if (args.some(arg => arg.includes('\0'))) return undefined;
    const { folder, fetch } = this.options;
    const options = {
      cwd: folder,
      env: {
        ...(this.options.env ?? process.env),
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

function pathspec(path: string): string {
  return `:(top,literal)${path === '.' ? '' : path}`;
}

/** For many files it names their folders, so that the command line stays short. */
function pathspecs(files: string[]): string[] {
  return files.length > MAX_PATHSPECS
    ? pathspecs(unique(files.map(posix.dirname)))
    : ['--', ...files.map(pathspec)];
}

function showable(text: string): string {
  const line = maskSecrets(stripControlCharacters(shorten(text, 2000)));
  return shorten(
    line.replace(/(?<=[\w+-])@[a-z][\w-]*(\.[\w-]+)*\.[a-z]{2,}\b/gi, '@…').trim(),
    200,
  );
}

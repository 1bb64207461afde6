import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Git, InputError, likeliestTop, type Registry } from '@gitops-health/core';

export interface WorkTree {
  top: string;
  /** The way from Git's top to `top`. It is empty, or ends with a slash. */
  prefix: string;
  roots?: string[];
  ignored: string[];
  remotes: string[];
  git?: Git;
}

const relative = (from: string, to: string): string =>
  path.relative(from, to).split(path.sep).join('/');

/** The checkout that these folders are in. It need not be a clone. */
export async function findWorkTree(given: string[], registry: Registry): Promise<WorkTree> {
  const paths = (given.length > 0 ? given : ['.']).map(name => {
    if (!fs.existsSync(name)) throw new InputError(`${name}: there is no such file or folder.`);
    // A root that is a link out of the checkout must be seen as one.
    const absolute = path.resolve(name);
    return isTop(absolute)
      ? fs.realpathSync(absolute)
      : path.join(fs.realpathSync(path.dirname(absolute)), path.basename(absolute));
  });
  const start = fs.lstatSync(paths[0]).isDirectory() ? paths[0] : path.dirname(paths[0]);
  const above = [start];
  while (!isTop(above[0]) && path.dirname(above[0]) !== above[0])
    above.unshift(path.dirname(above[0]));
  const gitTop = isTop(above[0]) ? above[0] : undefined;
  const usual = gitTop ?? (above.includes(process.cwd()) ? process.cwd() : start);
  // Without Git, the top is not taken to be `/` or a folder in it, where any path may happen to exist.
  const others = above.slice(gitTop ? 0 : Math.max(2, above.indexOf(process.cwd()))).reverse();
  const top = start === gitTop ? start : likeliestTop(registry, start, [usual, ...others]);

  const roots = paths.map(each => relative(top, each) || '.');
  const outside = roots.findIndex(root => root === '..' || root.startsWith('../'));
  if (outside >= 0)
    throw new InputError(
      `${given[outside]} is not in the checkout ${top}. Check one repository at a time.`,
    );
  const git = gitTop === undefined ? undefined : new Git({ folder: top, fetch: false });
  const [ignored = [], remotes = []] = await Promise.all([git?.ignored(), git?.remotes()]);
  const prefix = gitTop === undefined || top === gitTop ? '' : `${relative(gitTop, top)}/`;
  const isWhole = given.length === 0 || roots.every(root => root === '.');
  return { top, prefix, roots: isWhole ? undefined : roots, ignored, remotes, git };
}

function isTop(folder: string): boolean {
  return fs.existsSync(path.join(folder, '.git'));
}

/** Calls `work` with a temporary copy of the commit at which the work tree branched off `ref`. */
export async function withBase<T>(
  { git, top, prefix }: WorkTree,
  ref: string,
  work: (base: string) => Promise<T>,
): Promise<T> {
  if (!git) throw new InputError(`--base needs a Git repository, and ${top} is not in one.`);
  const [named, head] = await Promise.all([git.resolve(ref), git.resolve('HEAD')]);
  if (!named)
    throw new InputError(
      `--base: this clone has no branch or commit "${ref}". In a pipeline, fetch it first.`,
    );
  // A shallow clone may lack the common commit. A pull request's merge commit does not need it.
  const commit = (head && (await git.mergeBase(named, head))) ?? named;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-base-'));
  try {
    const copy = path.join(folder, 'files');
    await git.copyTo(commit, copy, path.join(folder, 'index'));
    const lacking = (await git.files(commit)).find(
      file =>
        /\.(ya?ml|json)$/.test(file) &&
        !fs.lstatSync(path.join(copy, file), { throwIfNoEntry: false }),
    );
    if (lacking)
      throw new InputError(
        `--base: this clone lacks ${lacking} of ${ref}. Clone without --filter.`,
      );
    fs.mkdirSync(path.join(copy, prefix), { recursive: true });
    return await work(path.join(copy, prefix));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

import fs from 'node:fs';
import path from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { BuildFailure, Place } from '../../release/checkout';
import { isWithin, joinPath } from '../../release/manifests';
import { compareText } from '../../util/collections';
import { messageOf } from '../../util/errors';

const MAX_FILE_MIB = 16;
const NEVER_READ = new Set(['.git', 'node_modules']);

/** A part of the checkout cannot be used. It costs only the release that needs it. */
export class BuildError extends Error {
  constructor(
    message: string,
    readonly fix: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** Runs `work`, and notes why if the checkout keeps it from finishing. */
export function attempt<T>(
  failures: BuildFailure[],
  work: () => T,
  at?: () => Place,
): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    failures.push({ message: error.message, fix: error.fix, place: error.place ?? at?.() });
    return undefined;
  }
}

/** The only way to the files of a checkout. It lets no path or link lead out. */
export class Files {
  readonly top: string;
  readonly files: string[] = [];
  readonly folders: string[] = [];
  private readonly types = new Map<string, 'file' | 'folder' | 'link'>([['.', 'folder']]);

  /** `ignored` are the files and folders that Git would never have. */
  constructor(top: string, ignored: readonly string[] = []) {
    this.top = fs.realpathSync(top);
    this.list('.', new Set(ignored.map(each => joinPath(each))));
  }

  /** A link that leads out counts as a file, so that reading it says why it cannot be read. */
  typeOf(name: string): 'file' | 'folder' | undefined {
    try {
      const type = this.types.get(this.follow(name));
      return type === 'link' ? undefined : type;
    } catch {
      return this.types.has(name) ? 'file' : undefined;
    }
  }

  /** The path without links, from the top. Throws if it is missing or leads out. */
  resolve(name: string): string {
    const real = this.follow(name);
    if (this.types.has(real)) return real;
    throw new BuildError(`${name} does not exist`, 'Correct the path, or add what is missing.');
  }

  /** The absolute path of a file that is safe to hand to another program. */
  locate(file: string): string {
    const real = this.resolve(file);
    if (this.types.get(real) !== 'file')
      throw new BuildError(`${file} is not a file`, 'Correct the path.');
    const absolute = path.join(this.top, real);
    if (fs.statSync(absolute).size <= MAX_FILE_MIB * 2 ** 20) return absolute;
    throw new BuildError(
      `${file} is over ${MAX_FILE_MIB} MiB, the limit for one file`,
      'Split the file, or take it out of the build.',
      { file },
    );
  }

  bytes(file: string): Buffer {
    const absolute = this.locate(file);
    try {
      return fs.readFileSync(absolute);
    } catch (error) {
      const { code = messageOf(error) } = error as NodeJS.ErrnoException;
      throw new BuildError(`${file} cannot be read (${code})`, 'Check its permissions.', { file });
    }
  }

  text(file: string): string {
    return legacyHookDecode(this.bytes(file));
  }

  /** Undefined where it cannot be read. */
  textIfAny(file: string): string | undefined {
    return attempt([], () => this.text(file));
  }

  linksOut(): string[] {
    return this.files.filter(
      file => this.types.get(file) === 'link' && !attempt([], () => this.follow(file)),
    );
  }

  /** The files at any depth of a folder, named through it even if it is a link. */
  below(folder: string): string[] {
    const real = attempt([], () => this.follow(folder));
    if (real === undefined) return [];
    if (real === '.') return this.files.map(file => joinPath(folder, file));
    // The list is sorted, so they stand together.
    const first = (prefix: string): number => {
      let [low, high] = [0, this.files.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (this.files[middle] < prefix) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    return this.files
      .slice(first(`${real}/`), first(`${real}0`))
      .map(file => joinPath(folder, file.slice(real.length)));
  }

  private follow(name: string): string {
    if (isWithin(name, '..') || path.isAbsolute(name))
      throw new BuildError(`${name} is outside the checkout`, 'Use a path inside the repository.');
    if (this.types.has(name) && this.types.get(name) !== 'link') return name;
    let real: string;
    try {
      real = path.relative(this.top, fs.realpathSync(path.join(this.top, name)));
    } catch {
      return name;
    }
    const inside = joinPath(...real.split(path.sep));
    if (!isWithin(inside, '..') && !path.isAbsolute(real)) return inside;
    throw new BuildError(
      `${name} leads out of the checkout through a symbolic link, so it is not read`,
      'Replace the link with what it points to.',
    );
  }

  private list(top: string, ignored: ReadonlySet<string>): void {
    const queue = [top];
    for (const folder of queue) {
      for (const entry of entriesOf(path.join(this.top, folder))) {
        const name = folder === '.' ? entry.name : `${folder}/${entry.name}`;
        if (NEVER_READ.has(entry.name) || ignored.has(name)) continue;
        if (entry.isDirectory()) {
          this.types.set(name, 'folder');
          this.folders.push(name);
          queue.push(name);
        } else if (entry.isFile() || entry.isSymbolicLink()) {
          this.types.set(name, entry.isFile() ? 'file' : 'link');
          this.files.push(name);
        }
      }
    }
    this.files.sort(compareText);
    this.folders.sort(compareText);
  }
}

/** A folder that may not be listed counts as empty. */
function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

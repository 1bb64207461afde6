import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { compareText } from '../../util/collections';
import { fileError, InputError } from '../../util/errors';
import { LIMITS } from './limits';

export const STDIN = '-';
export const SNAPSHOT_FILE = 'snapshot.json';
export const OBJECTS_FILE = 'cluster.yaml';

const DUMP_NAME = /\.(ya?ml|json|jsonl|ndjson)(\.gz)?$/i;

export interface DumpFile {
  path: string;
  /** The folder that was named, if the file was found in one. */
  root?: string;
  /** The `snapshot.json` that describes it. */
  snapshot?: string;
}

/** Lists the files to read: those named, and those with a dump's ending in the folders named. */
export async function findFiles(paths: readonly string[]): Promise<DumpFile[]> {
  const files: DumpFile[] = [];
  const visited = new Set<string>();

  const visit = async (root: string, folder: string, inherited?: string): Promise<void> => {
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = await readdir(folder, { withFileTypes: true }).catch(error => {
      if (folder === root) throw fileError(folder, error);
      // Reading it fails in the same way, and it is then left out like any bad file.
      files.push({ path: folder, root, snapshot: inherited });
      return [];
    });
    const hasOwn = entries.some(entry => entry.name === SNAPSHOT_FILE);
    const snapshot = hasOwn ? path.join(folder, SNAPSHOT_FILE) : inherited;
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const child = path.join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await statIfThere(child) : entry;
      if (target?.isDirectory()) await visit(root, child, snapshot);
      else if (target?.isFile() && DUMP_NAME.test(entry.name)) {
        files.push({ path: child, root, snapshot });
      }
      if (files.length > LIMITS.files) {
        throw new InputError(`${folder} contains over ${LIMITS.files} files, which is the limit.`);
      }
    }
  };

  for (const given of new Set(paths)) {
    if (given !== STDIN && (await statOf(given)).isDirectory()) await visit(given, given);
    else files.push({ path: given, snapshot: await snapshotBeside(given) });
  }
  return files;
}

/** A snapshot's files belong together, even where only one of them is named. */
async function snapshotBeside(file: string): Promise<string | undefined> {
  if (![OBJECTS_FILE, SNAPSHOT_FILE].includes(path.basename(file))) return undefined;
  const snapshot = path.join(path.dirname(file), SNAPSHOT_FILE);
  return (await statIfThere(snapshot)) && snapshot;
}

function statOf(file: string): Promise<Stats> {
  return stat(file).catch(error => {
    throw fileError(file, error);
  });
}

export function statIfThere(file: string): Promise<Stats | undefined> {
  return stat(file).catch(() => undefined);
}

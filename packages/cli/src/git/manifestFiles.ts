import { posix } from 'node:path';
import { loadAll } from 'js-yaml';
import type { Commit, Git } from './Git';

export interface Folder {
  path: string;
  recurse?: boolean;
}

const KUSTOMIZATIONS = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** The files that a folder's objects are rendered from at a commit, found as Argo CD finds them. */
export async function manifestFiles(
  git: Git,
  commit: Commit,
  { path, recurse }: Folder,
): Promise<{ files: string[]; isChart: boolean }> {
  const all = new Set(await git.files(commit));
  const top = posix.join('.', path, '.');
  const kustomizationIn = (folder: string): string | undefined =>
    KUSTOMIZATIONS.map(name => posix.join(folder, name)).find(file => all.has(file));

  const root = kustomizationIn(top);
  if (root) {
    // A set's iterator also visits what is added on the way.
    const files = new Set([root]);
    for (const file of files) {
      if (!KUSTOMIZATIONS.includes(posix.basename(file))) continue;
      for (const entry of entriesOf((await git.read(commit, file)) ?? '')) {
        const target = posix.join(posix.dirname(file), entry);
        const found = all.has(target) ? target : kustomizationIn(target);
        if (found) files.add(found);
      }
    }
    return { files: [...files], isChart: false };
  }

  const below = [...all].filter(file => top === '.' || file.startsWith(`${top}/`));
  if (all.has(posix.join(top, 'Chart.yaml'))) return { files: below, isChart: true };
  const isRead = (file: string): boolean =>
    /\.(ya?ml|json)$/.test(file) && (recurse || posix.dirname(file) === top);
  return { files: below.filter(isRead), isChart: false };
}

/** Gives undefined for what is not YAML, as a chart's templates seldom are. */
export function parseDocuments(text: string): unknown[] | undefined {
  try {
    return loadAll(text, undefined, { json: true });
  } catch {
    return undefined;
  }
}

function entriesOf(kustomization: string): string[] {
  const [{ resources, bases, components } = {}] = (parseDocuments(kustomization)?.filter(Boolean) ??
    []) as Record<string, unknown>[];
  return [resources, bases, components].flat().filter(entry => typeof entry === 'string');
}

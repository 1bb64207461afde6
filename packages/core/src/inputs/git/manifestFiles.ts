import { posix } from 'node:path';
import { loadAll } from 'js-yaml';
import type { SourceOrigin } from '../../release/origin';
import { Fields, isMap } from '../../store/Fields';
import type { ObjectName } from '../../store/record';
import { unique } from '../../util/collections';
import { isKustomizationFile } from '../checkout/kustomizationFile';
import type { Git, Sha } from './Git';

/** @public */
export interface Folder {
  path?: string;
  recurse?: boolean;
  /** Files and folders from the top of the repository. */
  extraPaths?: string[];
}

const MANIFEST = /\.(ya?ml|json|jsonnet|libsonnet)$/;
/** The fields of a kustomization or a chart in which text can name a file or a folder. */
const PATH_FIELDS =
  /^(resources|bases|components|crds|configurations|generators|transformers|validators|patches|patchesStrategicMerge|replacements|path|files|envs?|valuesFile|additionalValuesFiles|chartHome|repository)$/;

/** The files that a folder's objects are rendered from at a commit, with its bases and value files. @public */
export async function manifestFiles(
  git: Git,
  commit: Sha,
  { path, recurse, extraPaths = [] }: Folder,
): Promise<{ files: string[]; isChart: boolean }> {
  const tree = await git.tree(commit);
  const allBelow = (entry: string): string[] =>
    tree.get(entry)?.flatMap(each => allBelow(each)) ?? [entry];
  const filesOf = (target: string, recursive?: boolean): string[] => {
    const entries = tree.get(target);
    if (!entries) return tree.get(posix.dirname(target))?.includes(target) ? [target] : [];
    const kustomization = entries.find(entry => isKustomizationFile(entry));
    if (kustomization) return [kustomization];
    if (entries.includes(posix.join(target, 'Chart.yaml'))) return allBelow(target);
    return entries.flatMap(entry => {
      if (tree.has(entry)) return recursive ? filesOf(entry, true) : [];
      return MANIFEST.test(entry) ? entry : [];
    });
  };

  const top = path === undefined ? undefined : fromTop(path);
  const own = top === undefined ? [] : filesOf(top, recurse);
  // A set's iterator also visits what is added on the way.
  const files = new Set([...own, ...extraPaths.flatMap(each => filesOf(fromTop(each)))]);
  for (const file of files) {
    if (!isKustomizationFile(file) && posix.basename(file) !== 'Chart.yaml') continue;
    const document = (await documentsIn(git, commit, file)).find(isMap);
    // Kustomize looks for charts in this folder by default.
    const charts = document?.helmCharts ? { chartHome: 'charts' } : {};
    for (const target of pathsIn([document, charts], file))
      filesOf(target, true).forEach(found => files.add(found));
  }
  const isChart = top !== undefined && own.includes(posix.join(top, 'Chart.yaml'));
  return { files: [...files], isChart };
}

/** The files of a release in one of its sources, at any of some commits. */
export async function releaseFiles(
  git: Git,
  source: SourceOrigin,
  commits: Sha[],
): Promise<string[]> {
  const found: string[][] = [];
  for (const commit of unique(commits)) {
    const path = source.isArtifact ? await artifactFolder(git, commit, source.path) : source.path;
    const { files } = await manifestFiles(git, commit, { ...source, path });
    const own = source.objects && (await filesDefining(git, commit, files, source.objects));
    // Where the parent is a chart, a template may be behind any of its objects.
    const isTemplated = own?.length === 0 && files.some(file => file.endsWith('Chart.yaml'));
    found.push(own && !isTemplated ? own : files);
  }
  return unique(found.flat());
}

/** The only folder that ends in the artifact's path, or else the whole repository. */
async function artifactFolder(git: Git, commit: Sha, path = '.'): Promise<string> {
  const end = `/${fromTop(path)}`;
  const folders = [...(await git.tree(commit)).keys()].filter(each => `/${each}`.endsWith(end));
  return folders.length === 1 ? folders[0] : '.';
}

/** Those of `files` that define, patch or generate one of some objects. */
export async function filesDefining(
  git: Git,
  commit: Sha,
  files: string[],
  objects: Pick<ObjectName, 'kind' | 'name'>[],
): Promise<string[]> {
  // Kustomize adds a hash to the name of what it generates.
  const names = objects.map(({ name }) => name.replace(/-[2456789bcdfghkmt]{10}$/, ''));
  const isNamed = (item: Fields, ...path: string[]): boolean =>
    objects.some(
      ({ kind }, index) =>
        item.string(...path) === names[index] && (item.string('kind') ?? kind) === kind,
    );
  const found: string[] = [];
  for (const file of await git.filesWith(commit, names, files)) {
    const documents = (await documentsIn(git, commit, file)).filter(isMap);
    if (!isKustomizationFile(file)) {
      if (documents.some(each => isNamed(new Fields(each), 'metadata', 'name'))) found.push(file);
      continue;
    }
    const entries = Object.values(documents[0] ?? {})
      .flat()
      .filter(entry => {
        const item = new Fields(entry);
        const patch = new Fields(parseDocuments(item.document('patch') ?? '')?.[0]);
        return (
          isNamed(item, 'name') ||
          isNamed(item.at('target'), 'name') ||
          isNamed(patch, 'metadata', 'name')
        );
      });
    const named = pathsIn(entries, file).filter(each => files.includes(each));
    found.push(...named, ...(entries.length > named.length ? [file] : []));
  }
  return unique(found);
}

/** Gives undefined for what is not YAML, as a chart's templates seldom are. @public */
export function parseDocuments(text: string): unknown[] | undefined {
  try {
    return loadAll(text, undefined, { json: true });
  } catch {
    return undefined;
  }
}

async function documentsIn(git: Git, commit: Sha, file: string): Promise<unknown[]> {
  return parseDocuments((await git.read(commit, file)) ?? '') ?? [];
}

function fromTop(path: string): string {
  return posix.join('.', path, '.').replace(/\/$/, '');
}

function pathsIn(document: unknown, file: string): string[] {
  // YAML's aliases can repeat a part without end.
  const values = new Set([document]);
  const paths: string[] = [];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value)) {
      values.add(inner);
      if (PATH_FIELDS.test(key))
        paths.push(...[inner].flat().filter(each => typeof each === 'string'));
    }
  }
  return paths.map(path =>
    fromTop(posix.join(posix.dirname(file), path.replace(/^file:\/\/|^[^=]*=/, ''))),
  );
}

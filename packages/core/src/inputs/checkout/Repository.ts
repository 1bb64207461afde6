import type { Registry } from '../../fleet/Registry';
import type { Checkout, CheckoutReader, Manifest, Target } from '../../release/checkout';
import { joinPath, repositoryName } from '../../release/manifests';
import { groupBy, unique } from '../../util/collections';
import { digest } from '../../util/hash';
import { attempt, type Files } from './Files';
import { helmTemplate } from './helmTemplate';
import { kustomizationIn } from './kustomizationFile';
import { kustomize } from './kustomize';
import type { Programs } from './Programs';
import { readDocuments, readManifests } from './yaml';

/** So many paths that exist show that a repository is this one, whatever its URL. */
const CONVINCING_PATHS = 3;

/** A file that declares releases, as it is written. */
export interface ReleaseFile {
  file: string;
  reader: CheckoutReader;
  /** Empty for a template. */
  manifests: Manifest[];
}

export function releaseFilesOf(files: Files, registry: Registry): ReleaseFile[] {
  const readers = registry.tools.flatMap(({ checkout }) => checkout ?? []);
  return yamlFiles(files).flatMap(file => {
    const text = files.textIfAny(file) ?? '';
    return readers
      .filter(({ marker }) => marker.test(text))
      .map(reader => ({ file, reader, manifests: readManifests(files, [file]).manifests }));
  });
}

export function targetsOf({ reader, manifests }: ReleaseFile): Target[] {
  return manifests.flatMap(manifest => reader.targets(manifest));
}

function yamlFiles({ files }: Files): string[] {
  return files.filter(file => /\.ya?ml$/.test(file));
}

/** One state of a repository, with what has been built of it. */
export class Repository {
  readonly releaseFiles: ReleaseFile[];
  /** Those that are not checked out. */
  readonly submodules: string[];
  readonly checkout: Omit<Checkout, 'find'>;
  private readonly remotes: string[];
  private readonly known = new Map<string, unknown>();
  private readonly targets: Map<string, Target[]>;

  constructor(
    readonly files: Files,
    programs: Programs,
    readonly registry: Registry,
    remotes: readonly string[],
  ) {
    this.remotes = remotes.map(repositoryName);
    this.releaseFiles = releaseFilesOf(files, registry);
    this.targets = groupBy(this.releaseFiles.flatMap(targetsOf), ({ repository }) =>
      repositoryName(repository),
    );
    this.submodules = [...(files.textIfAny('.gitmodules') ?? '').matchAll(/^\s*path *= *(.*\S)/gm)]
      .map(([, path]) => joinPath(path))
      .filter(path => files.below(path).length === 0);
    this.checkout = {
      paths: files,
      typeOf: path => files.typeOf(path),
      below: folder => files.below(folder),
      text: file => files.textIfAny(file),
      data: file => attempt([], () => readDocuments(files, file))?.[0],
      kustomizationIn: folder => kustomizationIn(files, folder),
      mentions: pattern =>
        this.once(['mentions', pattern.source], () => this.anyLine(text => pattern.test(text))),
      has: target => this.has(target),
      read: names => this.once(['read', names], () => readManifests(files, names)),
      kustomize: (folder, added) =>
        this.once(['kustomize', folder, added], () => kustomize(files, programs, folder, added)),
      chart: (folder, options) =>
        this.once(['chart', folder, options], () => helmTemplate(files, programs, folder, options)),
    };
  }

  /** A clone may be of a fork or a mirror, or have no remote. Then the paths that exist decide. */
  private has({ repository, url = repository, path }: Target): boolean {
    const name = repositoryName(repository);
    if (this.remotes.includes(repositoryName(url))) return true;
    const counts = this.once(
      ['paths'],
      () =>
        new Map(
          [...this.targets].map(([key, targets]) => [
            key,
            this.count(targets.map(target => target.path)),
          ]),
        ),
    );
    const { found, all, nearly } = counts.get(name) ?? this.count([path]);
    const isUrl = (text: string): boolean => /^[^#]*:[^#]*$/.test(text);
    const hasRival = isUrl(repository) && [...counts.values()].some(other => other.found > found);
    if (hasRival || (isUrl(url) && this.namesItsRemote()))
      return found >= CONVINCING_PATHS && found * 2 >= all;
    const isOnlyOne = this.targets.size === 1 && this.targets.has(name);
    return (found > 0 && found * 2 >= all) || (isOnlyOne && (nearly > 0 || !url.includes(':')));
  }

  /** A path is nearly found if the folder above it exists. */
  private count(paths: string[]): { found: number; nearly: number; all: number } {
    const distinct = unique(paths.map(each => joinPath(each))).filter(each => each !== '.');
    const exists = (path: string): boolean => path !== '.' && this.files.typeOf(path) !== undefined;
    return {
      found: distinct.filter(exists).length,
      nearly: distinct.filter(path => exists(path) || exists(joinPath(path, '..'))).length,
      all: distinct.length,
    };
  }

  private namesItsRemote(): boolean {
    const namesRemote = (text: string): boolean =>
      [...text.matchAll(/url: *["']?([^\s"']+)/gi)].some(([, url]) =>
        this.remotes.includes(repositoryName(url)),
      );
    return this.once(['remote'], () => this.remotes.length > 0 && this.anyLine(namesRemote));
  }

  private anyLine(matches: (text: string) => boolean): boolean {
    return yamlFiles(this.files).some(file => {
      const text = this.files.textIfAny(file) ?? '';
      return matches(text) && matches(text.replace(/(^|\s)#.*/gm, ''));
    });
  }

  private once<T>(inputs: unknown[], work: () => T): T {
    const key = digest(inputs);
    if (!this.known.has(key)) this.known.set(key, work());
    return this.known.get(key) as T;
  }
}

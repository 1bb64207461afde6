// A root is where a cluster's deployment starts. Seldom does a manifest say so, so most are inferred.
import { lenientList } from '../../kinds/custom';
import type { CheckoutReader, Manifest } from '../../release/checkout';
import { isWithin, joinPath } from '../../release/manifests';
import { Fields } from '../../store/Fields';
import { compareText, groupBy, maxBy, present, unique } from '../../util/collections';
import { attempt } from './Files';
import { isKustomizationFile, readKustomization } from './kustomizationFile';
import { targetsOf, type ReleaseFile, type Repository } from './Repository';

const NEVER_A_ROOT =
  /(^|\/)(\.[^/]+|_?archived?|docs?|examples?|tests|testdata|fixtures)\/|^test\//;

export interface Root {
  /** A folder, or a file. */
  path: string;
  reader: CheckoutReader;
  /** The release that applies it, where Git has one. */
  release?: Manifest;
  /** The release files in it. */
  applies: string[];
}

export interface Candidate extends Root {
  /** A manifest says that it is a root. */
  isDeclared: boolean;
  /** Its release files, and those that these lead to. */
  reaches: ReadonlySet<string>;
}

const folderOf = (path: string): string => joinPath(path, '..');

/** Whether it deploys a folder, or is a template that may. */
function leadsOn(releaseFile: ReleaseFile): boolean {
  return releaseFile.manifests.length === 0 || targetsOf(releaseFile).length > 0;
}

/** A path that no release applies is no root if it lies in, or around, one that leads to most of the same. */
function givesWay(candidate: Candidate, { path, release, applies, reaches }: Candidate): boolean {
  if (!release || candidate.release || reaches.size * 2 <= candidate.reaches.size) return false;
  const appliesBoth = applies.includes(release.file) && candidate.applies.includes(release.file);
  return appliesBoth || (path !== '.' && isWithin(candidate.path, path));
}

/** Follows paths through the files as they are written, with no build. */
export class Layout {
  private readonly byFile: Map<string, ReleaseFile[]>;
  private readonly appliers: Map<string, { reader: CheckoutReader; release: Manifest }[]>;
  private readonly entries = new Map<string, string[]>();
  private readonly applied = new Map<string, string[]>();

  constructor(private readonly repository: Repository) {
    this.byFile = groupBy(repository.releaseFiles, ({ file }) => file);
    const all = repository.releaseFiles.flatMap(({ reader, manifests }) =>
      manifests
        .filter(release => repository.registry.kinds.isRelease(release))
        .flatMap(release => reader.targets(release).map(target => ({ reader, release, target }))),
    );
    this.appliers = groupBy(
      all.filter(({ target }) => repository.checkout.has(target)),
      ({ target }) => joinPath(target.path),
    );
  }

  /** Undefined where the path leads to no release. */
  rootAt(path: string): Root | undefined {
    const own = this.appliedBy(path).flatMap(file => this.byFile.get(file) ?? []);
    const appliers = this.appliers.get(path) ?? [];
    const [{ reader } = appliers[0] ?? {}] =
      maxBy(groupBy(own, each => each.reader).values(), all => all.length) ?? [];
    return (
      reader && {
        path,
        reader,
        applies: this.appliedBy(path),
        release: appliers.find(each => each.reader === reader)?.release,
      }
    );
  }

  /** The likeliest first. A later one is no root if an earlier one deploys it. */
  candidates(): Candidate[] {
    const { releaseFiles } = this.repository;
    const { typeOf } = this.repository.checkout;
    const usual = releaseFiles.filter(({ file }) => !NEVER_A_ROOT.test(file));
    const considered = usual.length > 0 ? usual : releaseFiles;
    const declared = considered
      .flatMap(({ reader, manifests }) => present(manifests.map(each => reader.rootOf?.(each))))
      .map(path => joinPath(path))
      .filter(path => typeOf(path) === 'folder');
    const includers = groupBy(
      this.repository.files.files
        .filter(isKustomizationFile)
        .flatMap(file =>
          this.entriesOf(folderOf(file)).map(entry => ({ entry, by: folderOf(file) })),
        ),
      ({ entry }) => entry,
    );
    const outermost = (path: string, seen = new Set<string>()): string[] => {
      if (seen.has(path)) return [];
      seen.add(path);
      return includers.get(path)?.flatMap(({ by }) => outermost(by, seen)) ?? [path];
    };
    const leading = considered.filter(leadsOn);
    const inferred = (leading.length > 0 ? leading : considered)
      .filter(each => !each.manifests.some(manifest => each.reader.rootOf?.(manifest)))
      .flatMap(each => this.startsOf(each, outermost(each.file)));

    return unique([...declared, ...inferred])
      .flatMap((path): Candidate[] => {
        const root = this.rootAt(path);
        const applies = root?.applies ?? [];
        const isDeclared = declared.includes(path);
        const wrapsRoot = declared.some(
          other => isWithin(other, path) || applies.some(file => isWithin(file, other)),
        );
        if (!root || (wrapsRoot && !isDeclared)) return [];
        return [{ ...root, isDeclared, reaches: this.reach(applies) }];
      })
      .filter(
        (candidate, _, all) =>
          candidate.isDeclared || !all.some(other => givesWay(candidate, other)),
      )
      .sort(
        (a, b) =>
          Number(b.isDeclared) - Number(a.isDeclared) ||
          b.reaches.size - a.reaches.size ||
          Number(isWithin(b.path, a.path) ? -1 : isWithin(a.path, b.path)) ||
          compareText(a.path, b.path),
      );
  }

  /** The paths that somebody may apply to get this file applied. */
  private startsOf(releaseFile: ReleaseFile, outermost: string[]): string[] {
    const { file, manifests } = releaseFile;
    const { typeOf, kustomizationIn } = this.repository.checkout;
    const chart = /^(?:(.*)\/)?templates\//.exec(file);
    if (chart && typeOf(joinPath(chart[1] ?? '.', 'Chart.yaml'))) return [chart[1] ?? '.'];
    if (manifests.length === 0) return [];
    const { kinds } = this.repository.registry;
    const targets = this.localTargets({
      ...releaseFile,
      manifests: manifests.filter(each => kinds.isRelease(each)),
    });
    const itself = targets.find(path => this.appliedBy(path).includes(file));
    const starts = outermost.map(path => {
      const cluster = /^(.*\/)?clusters\/[^/]+(?=\/)/.exec(path)?.[0];
      if (cluster && this.appliedBy(cluster).includes(file)) return cluster;
      if (path !== file) return path;
      // A release that is applied by hand stands for the folder that it deploys.
      if (
        targets.length === 1 &&
        this.appliedBy(targets[0]).length > 0 &&
        this.appliedBy(folderOf(file)).filter(each => each !== file).length === 0
      )
        return targets[0];
      return folderOf(file) === '.' || kustomizationIn(folderOf(file)) ? file : folderOf(file);
    });
    return present([itself, ...starts]);
  }

  private localTargets(releaseFile: ReleaseFile): string[] {
    return targetsOf(releaseFile)
      .filter(target => this.repository.checkout.has(target))
      .map(({ path }) => joinPath(path));
  }

  private reach(start: string[]): Set<string> {
    const reached = new Set(start);
    for (const file of reached) {
      for (const path of (this.byFile.get(file) ?? []).flatMap(each => this.localTargets(each)))
        this.appliedBy(path).forEach(next => reached.add(next));
    }
    return new Set([...reached].filter(file => this.byFile.get(file)?.some(leadsOn)));
  }

  /** The release files in a path's build. */
  private appliedBy(path: string): string[] {
    const known = this.applied.get(path);
    if (known) return known;
    // A cycle of bases ends here.
    this.applied.set(path, []);
    const { typeOf, kustomizationIn, below } = this.repository.checkout;
    let parts: string[] = [];
    if (typeOf(path) === 'folder') {
      const depth = path === '.' ? 1 : path.split('/').length + 1;
      parts = kustomizationIn(path)
        ? this.entriesOf(path)
        : unique(below(path).map(file => file.split('/', depth).join('/')));
    }
    const files = this.byFile.has(path)
      ? [path]
      : unique(parts.flatMap(part => this.appliedBy(part)));
    this.applied.set(path, files);
    return files;
  }

  private entriesOf(folder: string): string[] {
    const { files, checkout } = this.repository;
    const read = (): string[] => {
      const fields = new Fields(
        attempt([], () => readKustomization(files, checkout.kustomizationIn(folder) ?? '')),
      );
      return ['resources', 'bases', 'components']
        .flatMap(key => present(lenientList(fields, key).map(entry => entry.string())))
        .map(entry => joinPath(folder, entry));
    };
    if (!this.entries.has(folder)) this.entries.set(folder, read());
    return this.entries.get(folder) ?? [];
  }
}

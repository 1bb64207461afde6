// What a tool needs and gives to be read from a Git checkout, with no cluster.
import type { Fields } from '../store/Fields';
import type { GroupKind, ObjectName, RawObject } from '../store/record';

/** A file, from the top of the checkout. @public */
export interface Place {
  file: string;
  line?: number;
}

/** An object as Git declares it. @public */
export interface Manifest extends ObjectName {
  object: Fields;
  file: string;
  /** The object that a controller makes it from, such as a template. */
  madeBy?: Manifest;
}

/** Something that does not build. @public */
export interface BuildFailure {
  /** A clause that says why. */
  message: string;
  fix: string;
  /** Absent where it is the release's own manifest. */
  place?: Place;
}

/** Something that cannot be read from the checkout. @public */
export interface Unchecked {
  /** A URL, a chart or a file. */
  what: string;
  why: string;
  /** For a chart: the names from which its CRDs may be known. */
  chartNames?: string[];
  /** What else decides its content, such as a chart's values. It is compared, and never shown. */
  inputs?: unknown;
  /** It is a base or a path in another repository. */
  isRemote?: boolean;
  /** It may declare releases, so one that is not found may still exist. */
  mayHaveReleases?: boolean;
}

/** What a folder, a chart or a template gives. @public */
export interface Build {
  manifests: Manifest[];
  failures: BuildFailure[];
  notChecked: Unchecked[];
}

/** What a release would apply. @public */
export interface Rendering extends Build {
  /** The name by which the release knows another cluster. */
  destination?: string;
  /** Of the manifests that name none. */
  namespace?: string;
  source?: ObjectName;
  /** What else must be there before the release can start. */
  needs?: ObjectName[];
  /** What it brings besides its manifests, such as its namespace. */
  makes?: ObjectName[];
  /** Whether one of its charts or remote parts seems to bring the CRD of this kind. */
  mayDefine?(kind: GroupKind): boolean;
  /** Whether it deletes this object once that is gone from Git. */
  prunes?(manifest: Manifest): boolean;
}

/** A path in some repository. @public */
export interface Target {
  /** See `repositoryAt`. Where its URL is not known, any name that stands for it. */
  repository: string;
  /** Where `repository` is only a name. */
  url?: string;
  path: string;
}

/** @public */
export interface ChartOptions {
  release: string;
  namespace: string;
  /** Files in the checkout. Later ones win, and `values` win over all. */
  valueFiles?: string[];
  values?: unknown[];
  /** Arguments for `--set` or, with `isText`, `--set-string`. */
  parameters?: { name: string; value: string; isText?: boolean }[];
  skipCrds?: boolean;
}

/** The checkout as a tool sees it. Paths are from its top, and none leads out of it. @public */
export interface Checkout {
  /** Every file and every folder, sorted. */
  readonly paths: { files: readonly string[]; folders: readonly string[] };
  typeOf(path: string): 'file' | 'folder' | undefined;
  /** The files at any depth of a folder. */
  below(folder: string): string[];
  /** Undefined where it cannot be read. */
  text(file: string): string | undefined;
  /** The first YAML or JSON document of a file. Undefined where it cannot be read. */
  data(file: string): unknown;
  /** Whether a line of any YAML file matches, comments aside. */
  mentions(pattern: RegExp): boolean;
  /** Whether a target seems to be in this repository. */
  has(target: Target): boolean;
  /** An object that some release applies to the cluster of this root. */
  find(object: ObjectName): Manifest | undefined;
  /** The folder's kustomization file, if it has one. */
  kustomizationIn(folder: string): string | undefined;
  /** The manifests in these files, as they are written. */
  read(files: string[]): Build;
  /** Runs kustomize on a folder, with these fields added to its kustomization file, or in place of one. */
  kustomize(folder: string, added?: RawObject): Promise<Build>;
  /** Runs `helm template`. */
  chart(folder: string, options: ChartOptions): Promise<Build>;
}

/** How a tool's releases are read from a checkout. @public */
export interface CheckoutReader {
  /** Matches the text of a file that may have `targets`, or name a root. */
  marker: RegExp;
  /** The paths that a manifest deploys, as far as it tells by itself. */
  targets(manifest: Manifest): Target[];
  /** The folder from which a manifest says that a whole cluster is deployed. */
  rootOf?(manifest: Manifest): string | undefined;
  /** A release that applies a root, where Git has none. `files` are those in it that have releases. */
  standIn(path: string, files: readonly string[], checkout: Checkout): RawObject;
  /** For a manifest of one of the tool's kinds of release. */
  render(release: Manifest, checkout: Checkout): Promise<Rendering>;
  /** What a controller makes of a manifest that is no release. */
  generate?(manifest: Manifest, checkout: Checkout): Build | undefined;
  /** The `status` from which `describe` reads that the release has applied these objects. */
  status(applied: readonly Manifest[]): RawObject;
  /** How to keep an object from being pruned, as a clause. */
  keepAdvice: string;
  /** Objects that are not among the manifests, but whose settings are, as in a remote chart's values. */
  implied?(manifests: readonly Manifest[], checkout: Checkout): RawObject[];
}

/** What rules can ask of a checkout, and not of a cluster. @public */
export interface CheckoutFacts {
  renderingOf(ref: string): Rendering | undefined;
  /** Each manifest of a release's own object. There should be one. */
  declarationsOf(ref: string): readonly Manifest[];
  /** The releases that bring an object, as a manifest or through a controller. */
  bringersOf(cluster: string, object: ObjectName): readonly string[];
  /** The releases whose charts or remote parts seem to bring a CRD. */
  likelyDefiners(cluster: string, kind: GroupKind): readonly string[];
  /** The manifests of a kind, in every release. */
  manifestsOf(kind: GroupKind): readonly Manifest[];
  /** The line of a manifest, or the line in it that has the last of these words, each after the one before. */
  placeOf(manifest: Manifest, ...words: string[]): Place;
  /** Some part that may declare releases was not read. */
  readonly mayLackReleases: boolean;
}

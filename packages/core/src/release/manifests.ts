import { isMap, Fields } from '../store/Fields';
import { groupOf, kindKey, type GroupKind, type ObjectName } from '../store/record';
import { present } from '../util/collections';
import { lenientList } from '../kinds/custom';
import type { Build, Manifest } from './checkout';

/** The objects in a YAML document: none if it is no manifest, and several if it is a List. @public */
export function manifestsIn(document: unknown, file: string): Manifest[] {
  const object = new Fields(document);
  const [kind, apiVersion] = [object.string('kind'), object.string('apiVersion')];
  if (!kind || !apiVersion) return [];
  if (kind.endsWith('List') && object.has('items'))
    return lenientList(object, 'items').flatMap(item => manifestsIn(item.value, file));
  const name = object.string('metadata', 'name') ?? object.string('metadata', 'generateName');
  const namespace = object.string('metadata', 'namespace') ?? '';
  return name ? [{ group: groupOf(apiVersion), kind, namespace, name, object, file }] : [];
}

/** Joins builds. With no argument it gives an empty one. @public */
export function joinBuilds(...builds: Partial<Build>[]): Build {
  return {
    manifests: builds.flatMap(({ manifests = [] }) => manifests),
    failures: builds.flatMap(({ failures = [] }) => failures),
    notChecked: builds.flatMap(({ notChecked = [] }) => notChecked),
  };
}

/** A build that gave nothing, and may have been meant to give releases. @public */
export function notBuilt(what: string, why: string): Build {
  return joinBuilds({ notChecked: [{ what, why, mayHaveReleases: true }] });
}

/** The same build, where something unknown may be the cause of its failures. @public */
export function excusingFailures(build: Build, what: string, why: string): Build {
  if (build.failures.length === 0) return build;
  return joinBuilds({ ...build, failures: [] }, notBuilt(what, why));
}

/** A path from the top of the checkout, which is `.`. It starts with `..` if it leads out. @public */
export function joinPath(...parts: string[]): string {
  const kept: string[] = [];
  for (const part of parts.join('/').split('/')) {
    if (part === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (part !== '' && part !== '.') kept.push(part);
  }
  return kept.join('/') || '.';
}

/** Whether a path is this folder, or lies below it. @public */
export function isWithin(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** A URL, with `#` and the revision unless that is a main branch: another may have other files. @public */
export function repositoryAt(url: string, revision = 'HEAD'): string {
  return /^(HEAD|(refs\/heads\/)?(main|master|trunk))$/.test(revision) ? url : `${url}#${revision}`;
}

/** Whether text still has a variable whose value is not in Git. @public */
export function hasUnknown(text: string): boolean {
  return text.includes('${');
}

/** Merges maps in depth. Anything else of `over` replaces what `base` has. @public */
export function mergeMaps(base: unknown, over: unknown): unknown {
  if (!isMap(base) || !isMap(over)) return over ?? base;
  const merged = Object.keys(over).map(key => [key, mergeMaps(base[key], over[key])]);
  return { ...base, ...Object.fromEntries(merged) };
}

/** A copy of JSON data with each text changed, keys included. @public */
export function mapText(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map(item => mapText(item, change));
  if (!isMap(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [change(key), mapText(item, change)]),
  );
}

/** @public */
export function coreObject(kind: string, namespace: string, name: string): ObjectName {
  return { group: '', kind, namespace, name };
}

const CLUSTER_SCOPED =
  /^(Namespace|Node|PersistentVolume|CustomResourceDefinition|APIService|CSIDriver|FlowSchema|PriorityLevelConfiguration|PodSecurityPolicy|(Mutating|Validating)(WebhookConfiguration|AdmissionPolicy(Binding)?))$|^Cluster[A-Z]|Class$/;

/** For a kind whose CRD is not seen, this goes by its name. */
export function seemsClusterScoped({ kind }: GroupKind): boolean {
  return CLUSTER_SCOPED.test(kind);
}

/** The Secrets that common operators make of their resources, by `group/Kind`. */
const SECRET_NAMES: Record<string, (manifest: Manifest) => (string | undefined)[]> = {
  'external-secrets.io/ExternalSecret': ({ object, name }) =>
    /^(Merge|None)$/.test(object.string('spec', 'target', 'creationPolicy') ?? '')
      ? []
      : [object.string('spec', 'target', 'name') ?? name],
  'bitnami.com/SealedSecret': ({ name }) => [name],
  'onepassword.com/OnePasswordItem': ({ name }) => [name],
  'objectbucket.io/ObjectBucketClaim': ({ name }) => [name],
  'cert-manager.io/Certificate': ({ object }) => [object.string('spec', 'secretName')],
  'postgresql.cnpg.io/Cluster': ({ name }) => [`${name}-app`, `${name}-superuser`],
  'secrets.hashicorp.com/VaultStaticSecret': ({ object }) => [
    object.string('spec', 'destination', 'name'),
  ],
};

const SERVICE_SUFFIXES: Record<string, string[]> = {
  'opentelemetry.io/OpenTelemetryCollector': ['-collector'],
  'grafana.integreatly.org/Grafana': ['-service'],
};

/** The object itself, and those that an operator makes of it. @public */
export function objectsFrom(manifest: Manifest): ObjectName[] {
  const { namespace, name } = manifest;
  const secrets = present(SECRET_NAMES[kindKey(manifest)]?.(manifest) ?? []);
  return [
    manifest,
    ...secrets.map(secret => coreObject('Secret', namespace, secret)),
    ...(SERVICE_SUFFIXES[kindKey(manifest)] ?? []).map(suffix =>
      coreObject('Service', namespace, name + suffix),
    ),
  ];
}

/** Identifies an object within its cluster. @public */
export function nameKey({ group, kind, namespace, name }: ObjectName): string {
  return `${group}/${kind}/${namespace}/${name}`;
}

/** `owner/name` in lower case, since one repository has several URLs, and an SSH host may be an alias. @public */
export function repositoryName(url: string): string {
  const parts = url
    .toLocaleLowerCase('en-US')
    .replace(/(\.git)?\/*$/, '')
    .split(/[/:]/);
  return parts
    .filter(part => part !== '_git')
    .slice(-2)
    .join('/');
}

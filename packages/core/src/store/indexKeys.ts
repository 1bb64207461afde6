// The index keys that more than one kind files its records under.

export function ownedKey(ownerKey: string): string {
  return `owned:${ownerKey}`;
}

/** The labels that say which program a workload runs. */
export const NAMING_LABELS = ['app.kubernetes.io/component', 'app.kubernetes.io/name', 'app'];

/** Workloads by one of those labels. */
export function labelKey(cluster: string, label: string, value: string): string {
  return `label:${cluster}/${label}=${value}`;
}

/** The Services of a namespace and what they can select: its Pods, and its workloads by their templates. */
export function namespaceKey(cluster: string, namespace: string): string {
  return `namespace:${cluster}/${namespace}`;
}

/** Workloads by their name alone, in any namespace. */
export function workloadNameKey(cluster: string, name: string): string {
  return `workload:${cluster}/${name}`;
}

/** The objects that fill a Secret, which is never read itself. */
export function secretWriterKey(cluster: string, namespace: string, secret: string): string {
  return `writes-secret:${cluster}/${namespace}/${secret}`;
}

const RELEASE_PREFIX = 'release:';

/** The records that make a release exist. */
export function releaseKey(ref: string): string {
  return RELEASE_PREFIX + ref;
}

export function releaseOfKey(key: string): string | undefined {
  return key.startsWith(RELEASE_PREFIX) ? key.slice(RELEASE_PREFIX.length) : undefined;
}

/** The workloads that run as a ServiceAccount. */
export function serviceAccountKey(cluster: string, namespace: string, name: string): string {
  return `runs-as:${cluster}/${namespace}/${name}`;
}

/** KEDA's ScaledObjects in a namespace. */
export function scaledObjectsKey(cluster: string, namespace: string): string {
  return `scaled-objects:${cluster}/${namespace}`;
}

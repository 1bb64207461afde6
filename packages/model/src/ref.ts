/** The parts of `[cluster:]Kind/[namespace/]name`. @public */
export interface RefParts {
  cluster?: string;
  kind: string;
  namespace?: string;
  name: string;
}

// A name may hold colons (`system:auth-delegator`), but a cluster's comes before the first slash.
const REF = /^(?:([^:/\s]+):)?([A-Za-z][A-Za-z0-9.-]*)\/(?:([^/\s]+)\/)?([^/\s]+)$/;

/** Gives undefined for text that is no ref. @public */
export function parseRef(ref: string): RefParts | undefined {
  const match = REF.exec(ref);
  if (!match) return undefined;
  const [, cluster, kind, namespace, name] = match;
  return { ...(cluster && { cluster }), kind, ...(namespace && { namespace }), name };
}

/** @public */
export function formatRef({ cluster, kind, namespace, name }: RefParts): string {
  const head = cluster ? `${cluster}:${kind}` : kind;
  // `join` gives one flat string, where a template would keep a tree of its parts alive.
  return (namespace ? [head, namespace, name] : [head, name]).join('/');
}

/** The ref without its cluster. @public */
export function bareRef(ref: string): string {
  const colon = ref.indexOf(':');
  return colon >= 0 && colon < ref.indexOf('/') ? ref.slice(colon + 1) : ref;
}

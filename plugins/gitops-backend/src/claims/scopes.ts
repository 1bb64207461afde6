import type { Scope } from './types';

export const WHOLE: Scope = Object.freeze({});

/** All that any of the scopes covers. */
export function unite(scopes: readonly Scope[]): Scope {
  if (scopes.some(scope => !scope.slice)) return WHOLE;
  return { slice: [...new Set(scopes.flatMap(scope => scope.slice ?? []))] };
}

/** What both scopes cover, or undefined if that is nothing. */
export function intersect(a: Scope, b: Scope): Scope | undefined {
  return intersectWith(b)(a);
}

/** For trying many scopes against one. */
export function intersectWith(scope: Scope): (other: Scope) => Scope | undefined {
  if (!scope.slice) return other => other;
  const workloads = new Set(scope.slice);
  return other => {
    if (!other.slice) return scope;
    const slice = other.slice.filter(workload => workloads.has(workload));
    return slice.length > 0 ? { slice } : undefined;
  };
}

/** Those of the scopes that are slices, and contain only these workloads. */
export function slicesWithin<S extends Scope>(scopes: readonly S[], workloads: string[]): S[] {
  const within = new Set(workloads);
  return scopes.filter(({ slice }) => slice?.every(workload => within.has(workload)));
}

export function covers(scope: Scope, workload: string | undefined): boolean {
  return !scope.slice || (workload !== undefined && scope.slice.includes(workload));
}

/** Widens what `scopes` has for a release by `scope`. */
export function addScope(scopes: Map<string, Scope>, ref: string, { slice }: Scope): void {
  const before = scopes.get(ref);
  const scope = slice ? { slice } : WHOLE;
  scopes.set(ref, before ? unite([before, scope]) : scope);
}

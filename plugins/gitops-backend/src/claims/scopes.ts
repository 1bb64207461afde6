import type { Scope } from './types';

export const WHOLE: Scope = Object.freeze({});

/** All that any of the scopes covers. */
export function unite(scopes: readonly Scope[]): Scope {
  if (scopes.some(scope => !scope.slice)) return WHOLE;
  return { slice: [...new Set(scopes.flatMap(scope => scope.slice ?? []))] };
}

/** What both scopes cover, or undefined if that is nothing. */
export function intersect(a: Scope, b: Scope): Scope | undefined {
  if (!a.slice) return b;
  if (!b.slice) return a;
  const inB = new Set(b.slice);
  const slice = a.slice.filter(workload => inB.has(workload));
  return slice.length > 0 ? { slice } : undefined;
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

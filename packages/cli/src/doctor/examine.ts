import {
  rbacRule,
  unique,
  type ClusterClient,
  type Kinds,
  type ResourceAccess,
} from '@gitops-health/core';
import type { ClusterReport, CoverageGap, KindCoverage } from '@gitops-health/core/model';
import pLimit from 'p-limit';

/** A cluster's report, with the rights that listing alone does not try. */
export interface Checkup extends ClusterReport {
  server: string;
  /** Kinds that may be listed but not watched. */
  unwatchable: CoverageGap[];
  /** Absent where the cluster would not say, or no Pods are read. */
  canReadLogs?: boolean;
}

const CHECKS_AT_ONCE = 8;
// The gate's Role leaves these kinds out.
const RBAC_GROUP = 'rbac.authorization.k8s.io';
const UNWATCHABLE_COST = 'The portal and "gitops wait" cannot follow changes.';

export async function examine(
  report: ClusterReport,
  client: ClusterClient,
  table: Kinds,
): Promise<Checkup> {
  const checkup = { ...report, server: client.server, unwatchable: [] };
  if (report.state === 'unreachable') return checkup;

  const listed = report.kinds.filter(({ state }) => state === 'current');
  const can = (access: ResourceAccess): Promise<boolean | undefined> =>
    client.can(access).catch(() => undefined);
  const unwatchable: CoverageGap[] = [];
  const logRights: (boolean | undefined)[] = [];
  const ask = async (coverage: KindCoverage): Promise<void> => {
    const { group, kind, namespace } = coverage;
    const spec = table.spec(coverage);
    if (!spec.plural) return;
    const access = { group, resource: spec.plural, namespace, name: spec.onlyName };
    if ((await can({ ...access, verb: 'watch' })) === false) {
      const gap = { state: 'forbidden', cost: UNWATCHABLE_COST, rule: rbacRule(spec) } as const;
      unwatchable.push({ ...coverage, ...gap });
    }
    if (kind === 'Pod') logRights.push(await can({ ...access, verb: 'get', subresource: 'log' }));
  };
  const limit = pLimit(CHECKS_AT_ONCE);
  await Promise.all(listed.map(coverage => limit(ask, coverage)));
  return {
    ...checkup,
    unwatchable: unwatchable.sort((a, b) => a.kind.localeCompare(b.kind)),
    canReadLogs: logRights.includes(false) ? false : logRights[0],
  };
}

/** Whether it answers, and all that its kind of account needs can be listed and watched. */
export function isReady(checkup: Checkup, table: Kinds): boolean {
  const { state, gaps, unwatchable } = checkup;
  const isFault = (gap: CoverageGap): boolean =>
    gap.state !== 'not-read' && !isOptional(gap, checkup, table);
  return (
    state !== 'unreachable' &&
    !gaps.some(isFault) &&
    !unwatchable.some(gap => isRequired(gap, table))
  );
}

/** The namespaces of an account that has Roles and no ClusterRole, as the gate's. Else none. */
export function confinedTo({ kinds }: Checkup): string[] {
  const places = kinds.filter(({ state }) => state === 'current').map(({ namespace }) => namespace);
  return places.every((place): place is string => Boolean(place)) ? unique(places).sort() : [];
}

/** Whether the account does its job without this. A Role cannot grant what lies outside its namespace. */
export function isOptional(gap: CoverageGap, checkup: Checkup, table: Kinds): boolean {
  if (!isRequired(gap, table)) return true;
  const namespaces = confinedTo(checkup);
  if (gap.state !== 'forbidden' || namespaces.length === 0) return false;
  const { namespaced, group } = table.spec(gap);
  if (!namespaced || group === RBAC_GROUP) return true;
  const isReadInNamespace = checkup.kinds.some(
    each => each.group === group && each.kind === gap.kind && each.state === 'current',
  );
  return !gap.namespace && isReadInNamespace;
}

function isRequired(coverage: KindCoverage, table: Kinds): boolean {
  const { role, optional } = table.spec(coverage);
  return role === 'base' && !optional;
}

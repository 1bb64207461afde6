import { type ClusterClient, rbacRule, type ResourceAccess } from '@gitops-health/core';
import type { ClusterReport, CoverageGap, KindCoverage } from '@gitops-health/core/model';
import { specOf } from '../text/gaps';

/** A cluster's report, with the rights that listing alone does not try. */
export interface Checkup extends ClusterReport {
  server: string;
  /** Kinds that may be listed but not watched. */
  unwatchable: CoverageGap[];
  /** Absent where the cluster would not say, or no Pods are read. */
  canReadLogs?: boolean;
}

const UNWATCHABLE_COST = 'The portal and "gitops wait" cannot follow changes.';

export async function examine(report: ClusterReport, client: ClusterClient): Promise<Checkup> {
  const checkup = { ...report, server: client.server, unwatchable: [] };
  if (report.state === 'unreachable') return checkup;

  const listed = report.kinds.filter(({ state }) => state === 'current');
  const can = (access: ResourceAccess): Promise<boolean | undefined> =>
    client.can(access).catch(() => undefined);
  const unwatchable: CoverageGap[] = [];
  const logRights: (boolean | undefined)[] = [];
  const queue = listed.values();
  const ask = async (): Promise<void> => {
    for (const coverage of queue) {
      const { group, kind, namespace } = coverage;
      const spec = specOf(coverage);
      if (!spec) continue;
      const access = { group, resource: spec.plural, namespace, name: spec.onlyName };
      if ((await can({ ...access, verb: 'watch' })) === false) {
        const gap = { state: 'forbidden', cost: UNWATCHABLE_COST, rule: rbacRule(spec) } as const;
        unwatchable.push({ ...coverage, ...gap });
      }
      if (kind === 'Pod') logRights.push(await can({ ...access, verb: 'get', subresource: 'log' }));
    }
  };
  await Promise.all(Array.from({ length: 8 }, ask));
  return {
    ...checkup,
    unwatchable: unwatchable.sort((a, b) => a.kind.localeCompare(b.kind)),
    canReadLogs: logRights.includes(false) ? false : logRights[0],
  };
}

/** Whether it answers, and grants all of the base role where it is read. Additions are a choice. */
export function isSound({ state, gaps, unwatchable }: Checkup): boolean {
  const isFault = (gap: CoverageGap): boolean => gap.state !== 'not-read' && !isAddition(gap);
  return state !== 'unreachable' && ![...gaps, ...unwatchable].some(isFault);
}

/** Whether a role other than the base grants this kind. */
export function isAddition(coverage: KindCoverage): boolean {
  return specOf(coverage)?.role !== 'base';
}

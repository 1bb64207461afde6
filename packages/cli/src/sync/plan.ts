import { readSyncState, type ClientOf, type Fleet } from '@gitops-health/core';
import type { SyncPlan } from '@gitops-health/core/model';
import { table } from '../text/layout';

export interface ShownPlan extends Pick<SyncPlan, 'parent' | 'waves'> {
  parentState: 'done' | 'to-sync';
  /** Children that Argo CD syncs by itself, whatever their wave. */
  automated: string[];
}

const STATES = { done: 'done', 'to-sync': 'to sync', 'not-created': 'not created yet' };

/** Children that cannot be seen are in no wave, and must not pass for synced. */
export function whyChildrenAreNotVisible(fleet: Fleet, ref: string): string | undefined {
  return fleet.report(ref)?.notChecked.includes('Application')
    ? `The child Applications of ${ref} are in a cluster or namespace that this command does not read. Add that with --context or --namespace.`
    : undefined;
}

export async function describePlan(
  fleet: Fleet,
  clientOf: ClientOf,
  ref: string,
): Promise<ShownPlan> {
  const waves = fleet.syncPlan(ref)?.waves ?? [];
  const later = waves.slice(1).flatMap(({ releases }) => releases.map(each => each.ref));
  const [parent, ...states] = await Promise.all(
    [ref, ...later].map(each => readSyncState(clientOf, each)),
  );
  return {
    parent: ref,
    parentState: parent?.needsSync || parent?.syncing ? 'to-sync' : 'done',
    waves,
    automated: later.filter((_, index) => states[index]?.automated),
  };
}

export function renderPlan(plan: ShownPlan, show: (ref: string) => string): string {
  const rows = [
    ['parent', show(plan.parent), STATES[plan.parentState]],
    ...plan.waves.flatMap(({ wave, releases }) =>
      releases.map(({ ref, state }, index) => [
        index === 0 ? `wave ${wave}` : '',
        show(ref),
        STATES[state] +
          (plan.automated.includes(ref) ? ' (automated sync: does not wait for its wave)' : ''),
      ]),
    ),
  ];
  const lines = table(rows).map(cells => `  ${cells.join('  ').trimEnd()}`);
  return `Plan, as of Argo CD's last refresh. Nothing is pruned.\n${lines.join('\n')}\n`;
}

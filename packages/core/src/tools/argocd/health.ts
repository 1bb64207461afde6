// Argo CD's own word on health is evidence where we cannot look, or where it knows a kind better.
import { idOf, objectKey } from '../../store/record';
import type { View } from '../../store/View';
import { gist, named } from '../../util/words';
import { isOutsideTable } from '../../workloads';
import { afterGrace, judgingWith } from '../../workloads/Judging';
import { kubectl } from '../../workloads/kubectl';
import type { Problem } from '../../workloads/Problem';
import { argocdCommand } from './commands';
import type { Application } from './kinds';
import { isSyncing, wasSynced } from './revisions';

export function reportedFault(app: Application, cluster: string): Problem | undefined {
  const { health, healthAt, resources } = app.data;
  const gone =
    health === 'Missing' && wasSynced(app) && !isSyncing(app) && app.deletedAt === undefined;
  if (health !== 'Degraded' && !gone) return undefined;
  const blamed = resources.find(({ degraded }) => degraded !== undefined);
  if (cluster && blamed && isOutsideTable(blamed)) return undefined;
  const detail = blamed ? `: ${named(blamed)}, ${gist(blamed.degraded)}` : '';
  return {
    status: 'failing',
    reason: `Reported${health}`,
    summary: `Argo CD calls ${named(app)} ${health}, in objects that cannot be seen from here${detail}.`,
    advice: 'Argo CD’s own view names the object.',
    command: argocdCommand('get', app),
    path: [],
    impact: gone ? 'down' : 'degraded',
    since: healthAt,
    stopsApply: true,
    holds: true,
  };
}

/** Custom resources only: on built-in kinds, such as an autoscaler without metrics, Argo CD cries wolf. */
export function degradedResources(view: View, app: Application, cluster: string): Problem[] {
  return app.data.resources
    .filter(
      resource =>
        cluster && resource.degraded !== undefined && !resource.hook && isOutsideTable(resource),
    )
    .map(resource => {
      const id = idOf(resource, cluster, resource.namespace, resource.name);
      return afterGrace(judgingWith(view), 'startup', {
        status: 'failing',
        reason: 'ResourceNotReady',
        summary: `Argo CD calls ${named(id)} Degraded: ${gist(resource.degraded)}.`,
        advice: 'Correct what the message names.',
        command: kubectl('describe', id),
        path: [id],
        impact: 'degraded',
        since: app.data.healthAt,
        member: objectKey(id),
        holds: true,
      });
    });
}

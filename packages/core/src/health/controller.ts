import { DEPLOYMENT, STATEFUL_SET, type ReplicatedData } from '../kinds/workloads';
import { labelKey, NAMING_LABELS } from '../store/indexKeys';
import { conditionIs, isKind, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { unique } from '../util/collections';
import { named, sinceWords } from '../util/words';
import { judgeObject } from './judgeObject';
import { judgingWith } from './Judging';
import { kubectl } from './kubectl';
import type { Problem } from './Problem';
import { REASONS } from './reasons';

/** The workloads that run one of a tool's controllers. Their own names vary with how it was installed. */
export function controllerWorkloads(
  view: View,
  cluster: string,
  name: string,
): ObjectRecord<ReplicatedData>[] {
  return unique(
    NAMING_LABELS.flatMap(label => view.list<ReplicatedData>(labelKey(cluster, label, name))),
  ).filter(record => isKind(record, DEPLOYMENT) || isKind(record, STATEFUL_SET));
}

/** A controller with no Pod left is one cause for every release that it serves. One that is not visible is no cause. */
export function controllerProblem(view: View, cluster: string, name: string): Problem | undefined {
  const workloads = controllerWorkloads(view, cluster, name);
  if (workloads.length === 0 || workloads.some(({ data }) => data.available > 0)) return undefined;
  const fault = workloads
    .flatMap(workload => judgeObject(judgingWith(view), workload).problems)
    .find(problem => problem.status === 'failing');
  if (!fault && workloads.some(({ data }) => data.wanted > 0)) return undefined;

  const [workload] = workloads;
  const down = `${name} is down, so no change is delivered`;
  return {
    ...(fault ?? {
      advice: 'Scale it up again, unless this is planned work.',
      command: kubectl('scale', workload, '--replicas=1'),
      path: [workload],
      since: conditionIs(workload, 'Available', 'False')?.at,
    }),
    status: 'outdated',
    reason: REASONS.ControllerDown,
    summary: `The controller ${down}: ${fault?.summary ?? `${named(workload)} is scaled to zero.`}`,
    shared: { type: 'controller', name },
  };
}

/** An old heartbeat alone proves no fault, since the interval can be set very long, but it is worth knowing. */
export function unattendedNote(
  view: View,
  tool: string,
  lastRunAt: number | undefined,
  patience: number,
): string[] {
  if (lastRunAt === undefined || !view.passed(lastRunAt + patience)) return [];
  return [
    `${tool} has not reconciled this release${sinceWords(lastRunAt)}, so it may have missed newer commits.`,
  ];
}

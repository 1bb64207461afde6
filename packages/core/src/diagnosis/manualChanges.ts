// Replicas and images that a person has set, where the release says otherwise.
import { controllerWorkloads } from '../health/controller';
import { problemOf } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { CRD } from '../kinds/infrastructure';
import type { ManualChange } from '../kinds/manualChanges';
import { DAEMON_SET, manualChangesOf, type Counts } from '../kinds/workloads';
import type { ReleaseProblem } from '../release/Effect';
import type { Member, Release } from '../release/Release';
import { scaledObjectsKey } from '../store/indexKeys';
import { isKind, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { clockTime, counted, named } from '../util/words';
import { workloadsOf } from './changes';

const SCALED_OBJECT = { group: 'keda.sh', kind: 'ScaledObject' };
/** Kinds whose controllers scale a workload up from zero, which a HorizontalPodAutoscaler does not. */
const WAKES_UP = /ScaledObject$|^Cron\w*(HPA|Autoscaler)$|^ElastiService$/;

export function manualChangeProblems(view: View, release: Release): ReleaseProblem[] {
  return view.derive(release.members, {
    name: 'manual changes',
    each: (partView, part) => problemsIn(partView, release, part),
    finish: problems => problems,
  });
}

function problemsIn(view: View, release: Release, members: readonly Member[]): ReleaseProblem[] {
  const workloads = workloadsOf(view, members).filter(
    workload =>
      workload.deletedAt === undefined &&
      !view.unseen(workload.cluster, workload, workload.namespace),
  );
  return workloads.flatMap(workload => {
    const changes = manualChangesOf(workload) ?? [];
    const faults = changes.filter(change => isFault(view, release, workload, change));
    const isIdle =
      (workload.data as Partial<Counts>).wanted === 0 &&
      !isKind(workload, DAEMON_SET) &&
      !faults.some(isScaleToZero);
    return [
      ...faults.map(change => changeProblem(release, workload, change)),
      ...(isIdle ? [zeroNote(workload, changes.find(isScaleToZero))] : []),
    ];
  });
}

function isScaleToZero({ field, value }: ManualChange): boolean {
  return field === 'replicas' && value === '0';
}

function isFault(
  view: View,
  release: Release,
  workload: ObjectRecord,
  change: ManualChange,
): boolean {
  const { tool, attempt } = release;
  if (!tool.differsFromSource || attempt.phase === 'running' || attempt.phase === 'removed')
    return false;
  if (change.undeclared || mayBeAutoscaled(view, release, workload, change)) return false;
  // A later deploy would have taken back a field that it sets.
  const wasLeftAlone = (change.notAfter ?? Infinity) < (change.deployedAt ?? 0);
  return tool.differsFromSource(view, release, workload, change) ?? !wasLeftAlone;
}

/** The target of an autoscaler is not read, so any that is near may be this workload's. */
function mayBeAutoscaled(
  view: View,
  { members }: Release,
  { cluster, namespace, labels, owner }: ObjectRecord,
  change: ManualChange,
): boolean {
  if (change.field !== 'replicas') return false;
  const isScaler = (kind: string): boolean =>
    WAKES_UP.test(kind) || (kind === 'HorizontalPodAutoscaler' && !isScaleToZero(change));
  if (members.some(({ kind }) => isScaler(kind))) return true;
  if (change.client) return false;

  // Operators, KEDA and Sablier scale to zero as kubectl does, and a ScaledObject may be in another release.
  if (
    owner ||
    labels['sablier.enable'] === 'true' ||
    view.list(scaledObjectsKey(cluster, namespace)).length > 0
  )
    return true;
  const hasKeda =
    view.get(CRD, cluster, '', 'scaledobjects.keda.sh') ??
    controllerWorkloads(view, cluster, 'keda-operator')[0];
  if (!hasKeda) return false;
  view.want(cluster, SCALED_OBJECT);
  return view.unseen(cluster, SCALED_OBJECT, namespace) !== undefined;
}

function changeProblem(
  release: Release,
  workload: ObjectRecord,
  change: ManualChange,
): ReleaseProblem {
  const { field, container, value, client, at } = change;
  const isDown = isScaleToZero(change);
  const what =
    field === 'image'
      ? `The image of container ${container} in ${named(workload)} was set to ${value}`
      : `${named(workload)} was scaled to ${isDown ? 'zero replicas' : counted(Number(value), 'replica')}`;
  const how = client
    ? `by hand, with ${client}`
    : `outside ${release.tool.title}, as "kubectl scale" does`;
  const { advice, ...remedy } = release.tool.reapply(release, change);
  const scaled = isDown ? REASONS.ScaledToZeroByHand : REASONS.ScaledByHand;
  const problem = problemOf(field === 'image' ? REASONS.ImageChangedByHand : scaled, {
    summary: `${what} ${how}${at ? ` at ${clockTime(at)}` : ''}${isDown ? ', so none of its Pods serves' : ''}.`,
    ...remedy,
    advice: `To keep the change, make it in the release’s manifests or values too. Otherwise undo it. ${advice}`,
    path: [workload],
    since: at,
    sameAs: `${workload.kind}/${workload.name}/${container ?? field}`,
  });
  // With other replicas, what was deployed still runs, so the gate passes.
  const from = field === 'image' || isDown ? 'members' : 'tool';
  return { ...problem, effect: { from, member: workload.key, stopsApply: false, blocks: false } };
}

function zeroNote(workload: ObjectRecord, change: ManualChange | undefined): ReleaseProblem {
  const summary = `${named(workload)} is scaled to zero${change?.client ? `, by hand with ${change.client}` : ''}.`;
  return {
    ...problemOf(REASONS.ScaledToZero, { summary, path: [workload] }),
    effect: { from: 'members', member: workload.key, stopsApply: false, blocks: false },
  };
}

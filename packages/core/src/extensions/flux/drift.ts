// Changes in the cluster that Git does not have.
import {
  findCondition,
  gist,
  isIgnored,
  isKind,
  judgingWith,
  listed,
  MINUTE,
  named,
  onlyAfterGrace,
  present,
  problemOf,
  RELEASE_ONLY,
  reported,
  SECOND,
  type EventRecord,
  type Tool,
  type ToolProblem,
  type View,
} from '../../extension';
import { differsFromChart } from '../helm';
import { fluxCommand } from './commands';
import { FLUX_ANNOTATIONS, KUSTOMIZATION, type HelmRelease, type Kustomization } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { handledRequestAt, nextRunBy } from './reconciled';
import { lastGoodRunStart } from './skipped';

/** Kubernetes clients send an event that keeps repeating only this often. */
const EVENT_INTERVAL = 5 * MINUTE;
const SAME_RUN = 30 * SECOND;

export const differsFromSource: Tool['differsFromSource'] = (
  view,
  { record },
  workload,
  change,
) => {
  const marked = (key: string): string =>
    (workload.annotations[key] ?? workload.labels[key] ?? '').toLowerCase();
  if (record && isKind(record, KUSTOMIZATION)) {
    const isSkipped =
      marked(FLUX_ANNOTATIONS.reconcile) === 'disabled' ||
      ['ignore', 'ifnotpresent'].includes(marked(FLUX_ANNOTATIONS.ssa));
    // Each run takes back every field that Git sets.
    const hasRunSince =
      (change.notAfter ?? Infinity) < (lastGoodRunStart(record as Kustomization) ?? 0);
    return isSkipped || hasRunSince ? false : undefined;
  }
  const { ignored, storageNamespace, releaseName } = (record as HelmRelease).data;
  if (
    marked(FLUX_ANNOTATIONS.driftDetection) === 'disabled' ||
    isIgnored(ignored, workload, change)
  )
    return false;
  const storage = { cluster: workload.cluster, namespace: storageNamespace, name: releaseName };
  return differsFromChart(view, storage, workload, change);
};

/** What Flux's own drift detection has found, and has not corrected. */
export function driftProblem(view: View, release: HelmRelease): ToolProblem | undefined {
  const { driftDetection, history } = release.data;
  if (driftDetection === 'disabled') return undefined;
  const condition = findCondition(release, 'Drifted');
  // Before Flux 2.9 there is only the event, which does not tell whether the drift was corrected.
  const event =
    condition || driftDetection !== 'warn' ? undefined : latestDriftEvent(view, release);
  const message = condition?.status === 'True' ? condition.message : event?.data.message;
  const [, version, objects] = MESSAGES.drifted.exec(message ?? '') ?? [];
  if (!version || Number(version) !== history[0]?.version) return undefined;

  const changed = [...objects.matchAll(MESSAGES.driftedObject)].map(
    ([, name, how]) => `${name} was ${how}`,
  );
  const problem = problemOf(FLUX_REASONS.DriftDetected, {
    summary: `Flux has found that ${named(release)} differs from its chart: ${listed(changed) || gist(objects)}.`,
    command: fluxCommand('reconcile', release, '--force'),
    since: condition?.at ?? event?.data.firstAt,
    conditions: reported(release, condition),
    events: present([event]),
  });
  // A correction follows within the same run.
  const lasting =
    driftDetection === 'warn'
      ? problem
      : onlyAfterGrace(judgingWith(view), { ...problem, grace: 'startup' });
  return lasting && { ...lasting, effect: RELEASE_ONLY };
}

/** Each run that finds drift repeats the event, so one that is older than the last run is over. */
function latestDriftEvent(view: View, release: HelmRelease): EventRecord | undefined {
  const event = view.warnings(release).find(({ data }) => data.reason === 'DriftDetected');
  const at = event?.data.lastAt;
  if (at === undefined || (handledRequestAt(release) ?? 0) > at + SAME_RUN) return undefined;
  return view.passed(nextRunBy(release, at) + EVENT_INTERVAL) ? undefined : event;
}

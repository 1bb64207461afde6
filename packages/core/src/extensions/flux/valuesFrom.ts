// By default Flux does not watch `valuesFrom` and `substituteFrom`, so new values wait for its next run.
// ConfigMaps and Secrets are never read here: the Kustomization that applies them shows a change.
import {
  clockTime,
  conditionIs,
  findCondition,
  isKind,
  lastEditAt,
  latest,
  listed,
  maxBy,
  named,
  NAMESPACE,
  objectKey,
  problemOf,
  SECOND,
  type ObjectName,
  type ToolProblem,
  type View,
} from '../../extension';
import { fluxCommand } from './commands';
import { remediationOf } from './helmReleaseFailure';
import {
  KUSTOMIZATION,
  valuesApplierKey,
  type FluxRelease,
  type HelmRelease,
  type Kustomization,
  type SourceData,
} from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { handledRequestAt, nextRunBy } from './reconciled';

/** An upgrade for values that helm-controller does watch begins within this time. */
const WATCH_DELAY = 10 * SECOND;

interface UnreadValues {
  /** Where the values have surely changed. */
  problem?: ToolProblem;
  /** Where they may have. */
  note?: string;
  waitingFor?: string;
}

/** A Kustomization, and those ConfigMaps and Secrets of a release that it applies. */
interface AppliedInputs {
  applier: Kustomization;
  inputs: ObjectName[];
}

/** A change of the manifests that a Kustomization applies. */
interface Change {
  /** The run that applied it began no sooner. */
  from: number;
  at: number;
  /** The end of the last run with the manifests from before. */
  previousRunAt?: number;
}

/** Values that a Kustomization may have changed since the release last read them. */
export function unreadValues(view: View, release: HelmRelease): UnreadValues | undefined {
  const { valuesFrom, suspended } = release.data;
  if (suspended || valuesFrom.length === 0) return undefined;
  const readAt = lastReadAt(release);
  const changes = appliersOf(view, release, valuesFrom).flatMap(each => {
    const change = lastChange(view, each.applier);
    return change ? { ...each, change } : [];
  });
  const newest = maxBy(changes, ({ change }) => change.at);
  if (!newest || readAt === undefined || readAt >= newest.change.from) return undefined;

  const { applier, inputs, change } = newest;
  const what = listed(inputs.map(named));
  // An upgrade that came with the same apply may have begun just before the event.
  const reportedAt = reportedChangeAt(view, newest, Math.min(change.from, readAt + WATCH_DELAY));
  const until = nextRunBy(release, Math.min(reportedAt ?? Infinity, change.at));
  if (view.passed(until)) return undefined;
  // Out of retries, it has no next run.
  const stalled = conditionIs(release, 'Stalled', 'True') !== undefined;
  const when = stalled ? 'only when you reconcile it' : `at its next run, by ${clockTime(until)}`;
  if (
    !stalled &&
    conditionIs(release, 'Ready', 'False') &&
    conditionIs(release, 'Reconciling', 'True')
  ) {
    return { waitingFor: `Flux has not yet tried again since ${what} may have changed.` };
  }
  if (!stalled && (reportedAt || isOnlyChange(view, applier, change, inputs)))
    return pending(release, newest, when);
  return {
    note: `If the last change in ${named(applier)} was to ${what}, no upgrade is on its way: ${named(release)} reads new values ${when}. ${FLUX_REASONS.ValuesPending.advice}`,
    waitingFor: view.passed(change.at + WATCH_DELAY)
      ? undefined
      : `Waiting to see whether new values in ${what} start an upgrade.`,
  };
}

/** Variables that another Kustomization has changed since the last run of this one ended. */
export function unreadVariables(view: View, release: Kustomization): UnreadValues | undefined {
  const { substituteFrom, suspended, ranAt } = release.data;
  if (suspended || ranAt === undefined) return undefined;
  for (const applied of appliersOf(view, release, substituteFrom)) {
    const changedAt = reportedChangeAt(view, applied, ranAt + SECOND);
    const until = changedAt && nextRunBy(release, changedAt);
    if (until && !view.passed(until))
      return pending(release, applied, `at its next run, by ${clockTime(until)}`);
  }
  return undefined;
}

function appliersOf(view: View, { cluster }: FluxRelease, inputs: ObjectName[]): AppliedInputs[] {
  const of = (input: ObjectName): Kustomization[] =>
    view.list(valuesApplierKey(cluster, input), KUSTOMIZATION);
  return [...new Set(inputs.flatMap(of))].map(applier => ({
    applier,
    inputs: inputs.filter(input => of(input).includes(applier)),
  }));
}

function pending(
  release: FluxRelease,
  { applier, inputs }: AppliedInputs,
  when: string,
): UnreadValues {
  const summary = `${named(applier)} has changed ${listed(inputs.map(named))}. ${named(release)} reads its values from there ${when}.`;
  const problem = problemOf(FLUX_REASONS.ValuesPending, {
    summary,
    command: fluxCommand('reconcile', release),
    action: 'reconcile',
  });
  return { problem, waitingFor: summary };
}

/** A run that finds nothing to do leaves no time behind, so it may have read them since. */
function lastReadAt(release: HelmRelease): number | undefined {
  const [newest] = release.data.history;
  const ready = findCondition(release, 'Ready');
  // Only a failure that left no revision, as of a template, comes as soon as the values are read.
  const failedAtOnce =
    ready?.status === 'False' && newest?.status !== 'failed' && !remediationOf(release);
  const runAt = ready?.status === 'Unknown' || failedAtOnce ? ready.at : undefined;
  return latest([newest?.at, runAt, handledRequestAt(release)]);
}

function lastChange(view: View, applier: Kustomization): Change | undefined {
  const { history, interval, source, appliedRevision } = applier.data;
  const [run] = history;
  if (!run) {
    // Before Flux 2.7 there is no history, and any commit may have changed the manifests.
    const artifact = view.byKey<SourceData>(objectKey({ ...source, cluster: applier.cluster }))
      ?.data.artifact;
    return artifact?.at && artifact.revision === appliedRevision
      ? { from: artifact.at, at: artifact.at }
      : undefined;
  }
  const previousRunAt = history.find(({ digest }) => digest !== run.digest)?.lastAt;
  const { firstAt = 0, lastAt = 0, lastDuration = 0 } = run;
  if (previousRunAt === undefined) return undefined;
  // A revert brings back an old entry, which keeps its first time.
  const at = firstAt >= previousRunAt ? firstAt : Math.min(lastAt, previousRunAt + interval);
  // Times are cut to the second.
  return { from: at - lastDuration - SECOND, at, previousRunAt };
}

/** When an event last said that one of the inputs has changed. Events are throttled, so none proves nothing. */
function reportedChangeAt(
  view: View,
  { applier, inputs }: AppliedInputs,
  since: number,
): number | undefined {
  const names = inputs.map(({ kind, namespace, name }) => `${kind}/${namespace}/${name}`);
  const events = view
    .events(applier)
    .filter(
      ({ data: { message, lastAt = 0 } }) =>
        lastAt >= since &&
        [...message.matchAll(MESSAGES.changedObjects)].some(([, name]) => names.includes(name)),
    );
  return latest(events.map(({ data }) => data.lastAt));
}

/** Whether everything else that it applies is seen to be as it was. Of most kinds, no edit can be seen. */
function isOnlyChange(
  view: View,
  applier: Kustomization,
  { previousRunAt = 0 }: Change,
  inputs: ObjectName[],
): boolean {
  const keyOf = (object: ObjectName): string => objectKey({ ...object, cluster: applier.cluster });
  const keys = inputs.map(keyOf);
  return (applier.data.inventory ?? []).every(object => {
    if (keys.includes(keyOf(object)) || isKind(object, NAMESPACE)) return true;
    const editedAt = lastEditAt(view.byKey(keyOf(object))?.managers ?? []);
    return editedAt !== undefined && editedAt <= previousRunAt;
  });
}

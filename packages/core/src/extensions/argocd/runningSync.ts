// A sync has no time limit, so one that waits for something that will not happen never ends.
import {
  CLAIM,
  DELAYS_APPLY,
  gist,
  HOUR,
  idOf,
  INGRESS,
  isKind,
  isWorkload,
  judgeObject,
  judgingWith,
  latest,
  MINUTE,
  named,
  objectKey,
  present,
  problemOf,
  SERVICE,
  sinceWords,
  type AddressData,
  type ClaimData,
  type CustomData,
  type ObjectId,
  type ObjectRecord,
  type PodData,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand } from './commands';
import { isApplication, type Application, type Operation, type SyncedResource } from './kinds';
import { MESSAGES } from './messages';
import { terminateForNewerCommit } from './operation';
import { closedWindowProblem } from './outOfSync';
import { ARGOCD_REASONS } from './reasons';
import { atRevision, awaitedBy } from './revisions';

/** How long a sync may wait for an object in which nothing is seen to be wrong. */
const SILENT_WAIT = 15 * MINUTE;

interface StuckWait {
  why: string;
  advice: string;
  /** The object at fault, if that is below the one that the sync waits for. */
  beneath?: ObjectId;
}

/** Whether a running sync is making progress, or is stuck. */
export function runningProblem(
  view: View,
  app: Application,
  operation: Operation,
  cluster: string,
): ToolProblem {
  const { message = '', startedAt } = operation;
  if (MESSAGES.waitingForConfirmation.test(message)) {
    return problemOf(ARGOCD_REASONS.AwaitingConfirmation, {
      summary: `The sync is paused until somebody confirms a deletion: ${gist(message)}.`,
      command: argocdCommand('confirm-deletion', app),
      since: startedAt,
    });
  }
  if (MESSAGES.blockedByWindow.test(message)) {
    const problem = problemOf(ARGOCD_REASONS.SyncWindowClosed, {
      summary: `A sync window of project ${app.data.project} blocks this sync.`,
      since: startedAt,
    });
    return closedWindowProblem(view, app) ?? { ...problem, effect: DELAYS_APPLY };
  }
  const first = awaitedBy(operation);
  const awaited =
    first && operation.resources.find(each => isKind(each, first) && each.name === first.name);
  const target = awaited && `${awaited.hookType ? 'its hook ' : ''}${named(awaited)}`;
  const id =
    awaited && cluster ? idOf(awaited, cluster, awaited.namespace, awaited.name) : undefined;
  const stuck = awaited ? id && stuckWait(view, operation, awaited, id) : endless(view, operation);
  if (!stuck) {
    const doing = operation.notFromGit
      ? `running a ${operation.notFromGit}`
      : `syncing${atRevision(operation.revisions)}`;
    const summary = `Argo CD is ${doing}${target ? `, and is waiting for ${target}` : ''}.`;
    const terminate = operation.retries > 0 ? terminateForNewerCommit(app) : undefined;
    return problemOf(ARGOCD_REASONS.Syncing, { summary, since: startedAt, ...terminate });
  }
  return problemOf(ARGOCD_REASONS.SyncStuck, {
    summary: `The sync has been ${target ? 'waiting' : 'running'}${sinceWords(startedAt)}${target ? ` for ${target}` : ''}, ${stuck.why}.`,
    advice: `${stuck.advice} Then terminate this sync, which blocks every newer commit, and sync again.`,
    command: argocdCommand('terminate-op', app),
    action: 'terminate',
    path: present([id, stuck.beneath]),
    since: startedAt,
  });
}

function endless(view: View, { startedAt, message, retries }: Operation): StuckWait | undefined {
  const explained = retries > 0 || MESSAGES.waiting.test(message ?? '');
  if (explained || startedAt === undefined || !view.passed(startedAt + HOUR)) return undefined;
  return {
    why: 'and Argo CD does not say what it is waiting for',
    advice: 'Read the log of the application controller.',
  };
}

function stuckWait(
  view: View,
  { startedAt = 0 }: Operation,
  awaited: SyncedResource,
  id: ObjectId,
): StuckWait | undefined {
  const lookup = view.find(id);
  if (lookup.state === 'unseen') return undefined;
  if (lookup.state === 'missing') {
    if (!awaited.hookType || !isWorkload(id)) return undefined;
    // A hook that was never seen to end may only be too new to have been seen at all.
    const ended = latest([lookup.deletedAt, view.events(id)[0]?.data.lastAt]) ?? 0;
    const due = ended >= startedAt ? ended + view.settings.grace.startup : startedAt + SILENT_WAIT;
    if (!view.passed(due)) return undefined;
    return {
      why: 'which is gone, so Argo CD will never see it finish',
      advice: 'Remove ttlSecondsAfterFinished from the hook, and use a hook-delete-policy instead.',
    };
  }

  const { record } = lookup;
  if (isApplication(record)) return stuckOnChild(view, record as Application, startedAt);
  const unmet = neverHealthy(view, record, startedAt);
  if (unmet || judgeObject(judgingWith(view), record).problems.length > 0) return unmet;
  if (awaited.hookType && isRunning(record)) return undefined;
  if (!view.passed(Math.max(startedAt, settledAt(view, record)) + SILENT_WAIT)) return undefined;
  return {
    why: 'which looks healthy',
    advice: `See what Argo CD’s health check for ${id.kind} expects.`,
  };
}

/** A Pod, or a custom resource such as a workflow, that is still running. */
function isRunning(hook: ObjectRecord): boolean {
  const { phase, states = [] } = hook.data as Partial<PodData & CustomData>;
  return phase === 'Running' || states.some(({ value }) => value === 'Running');
}

/** A long rollout moves no condition of the workload's own, so its Pods tell when it ended. */
function settledAt(view: View, record: ObjectRecord): number {
  const owned = view.owned(record);
  const family = [record, ...owned, ...owned.flatMap(each => view.owned(each))];
  return (
    latest(family.flatMap(each => [each.createdAt, ...each.conditions.map(({ at }) => at)])) ?? 0
  );
}

/** Argo CD can report a child as Progressing indefinitely, even though it serves. */
function stuckOnChild(view: View, child: Application, startedAt: number): StuckWait | undefined {
  const { health, healthAt, resources } = child.data;
  if (health !== 'Progressing') return undefined;
  for (const resource of resources.filter(each =>
    [CLAIM, INGRESS, SERVICE].some(kind => isKind(each, kind)),
  )) {
    const record = view.byKey(objectKey({ ...resource, cluster: child.cluster }));
    const unmet = record && neverHealthy(view, record, latest([startedAt, healthAt]) ?? 0);
    if (unmet)
      return { ...unmet, why: `which waits for ${named(record)}, ${unmet.why}`, beneath: record };
  }
  return undefined;
}

/** What is no fault in itself, and yet never passes Argo CD's health check. */
function neverHealthy(view: View, record: ObjectRecord, startedAt: number): StuckWait | undefined {
  const from = Math.max(startedAt, record.createdAt ?? 0);
  if (isKind(record, CLAIM) && (record.data as ClaimData).phase === 'Pending') {
    if (!view.passed(from + view.settings.grace.scheduling)) return undefined;
    const [warning] = view.warnings(record);
    return warning
      ? {
          why: `which gets no volume: ${gist(warning.data.message)}`,
          advice: 'Check the claim’s StorageClass and its provisioner.',
        }
      : {
          why: 'which is bound only once a Pod uses it',
          advice: 'Put the claim in the same wave as the workload that uses it.',
        };
  }
  if (!(record.data as Partial<AddressData>).lacksAddress || !view.passed(from + SILENT_WAIT))
    return undefined;
  return {
    why: 'which gets no address',
    advice: 'Configure its controller to publish an address, or move the object to the last wave.',
  };
}

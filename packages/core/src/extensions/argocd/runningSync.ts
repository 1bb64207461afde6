// A sync has no time limit, so one that waits for what will not come runs for ever.
import {
  CLAIM,
  DELAYS_APPLY,
  gist,
  HOUR,
  idOf,
  INGRESS,
  inProgress,
  isKind,
  isWorkload,
  judgeObject,
  judgingWith,
  latest,
  MINUTE,
  named,
  objectKey,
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
import { terminateForNewerCommit } from './operation';
import { closedWindowProblem } from './outOfSync';
import { ARGOCD_REASONS } from './reasons';
import { atRevision } from './revisions';

/** How long a sync may wait for an object in which nothing is seen to be wrong. */
const SILENT_WAIT = 15 * MINUTE;

interface DeadEnd {
  why: string;
  advice: string;
  /** The object that holds it, where that is beneath the one that it waits for. */
  beneath?: ObjectId;
}

/** The object that the sync says it is waiting for. */
function awaitedResource(operation: Operation): SyncedResource | undefined {
  const [, group = '', kind, name] =
    /waiting for (?:healthy state|completion|deletion) of (?:hook )?([\w.-]*)\/(\w+)\/(\S+)/.exec(
      operation.message ?? '',
    ) ?? [];
  return operation.resources.find(
    each => each.group === group && each.kind === kind && each.name === name,
  );
}

/** How a running sync stands: simply under way, or waiting for what will not come. */
export function runningProblem(
  view: View,
  app: Application,
  operation: Operation,
  cluster: string,
): ToolProblem {
  const { message = '', startedAt } = operation;
  const base = { path: [], since: startedAt };
  if (/waiting for (pruning|deletion) confirmation/i.test(message)) {
    return {
      ...base,
      status: 'suspended',
      reason: ARGOCD_REASONS.AwaitingConfirmation,
      summary: `The sync is paused until somebody confirms a deletion: ${gist(message)}.`,
      command: argocdCommand('confirm-deletion', app),
    };
  }
  if (/blocked by sync window/i.test(message)) {
    return (
      closedWindowProblem(view, app) ?? {
        ...base,
        status: 'suspended',
        reason: ARGOCD_REASONS.SyncWindowClosed,
        summary: `A sync window of project ${app.data.project} holds this sync until it opens.`,
        effect: DELAYS_APPLY,
      }
    );
  }
  const awaited = awaitedResource(operation);
  const target = awaited && `${awaited.hookType ? 'its hook ' : ''}${named(awaited)}`;
  const id =
    awaited && cluster ? idOf(awaited, cluster, awaited.namespace, awaited.name) : undefined;
  const stuck = awaited ? id && deadEnd(view, operation, awaited, id) : endless(view, operation);
  if (!stuck) {
    const doing = operation.notFromGit
      ? `running a ${operation.notFromGit}`
      : `syncing${atRevision(operation.revisions)}`;
    const summary = `Argo CD is ${doing}${target ? `, and is waiting for ${target}` : ''}.`;
    const terminate = operation.retries > 0 ? terminateForNewerCommit(app) : undefined;
    return { ...inProgress(ARGOCD_REASONS.Syncing, summary), ...base, ...terminate };
  }
  return {
    ...base,
    status: 'failing',
    reason: ARGOCD_REASONS.SyncStuck,
    summary: `The sync has been ${target ? 'waiting' : 'running'}${sinceWords(startedAt)}${target ? ` for ${target}` : ''}, ${stuck.why}.`,
    advice: `${stuck.advice} Then terminate this sync, which holds back every newer commit, and sync again.`,
    command: argocdCommand('terminate-op', app),
    action: 'terminate',
    path: [id, stuck.beneath].flatMap(each => each ?? []),
  };
}

function endless(view: View, { startedAt, message, retries }: Operation): DeadEnd | undefined {
  const explained = retries > 0 || /^waiting for/i.test(message ?? '');
  if (explained || startedAt === undefined || !view.passed(startedAt + HOUR)) return undefined;
  return {
    why: 'and says of nothing that it waits for it',
    advice: 'Read the log of the application controller.',
  };
}

function deadEnd(
  view: View,
  { startedAt = 0 }: Operation,
  awaited: SyncedResource,
  id: ObjectId,
): DeadEnd | undefined {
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
      advice: 'Take ttlSecondsAfterFinished off the hook, and let a hook-delete-policy remove it.',
    };
  }

  const { record } = lookup;
  if (isApplication(record)) return childDeadEnd(view, record as Application, startedAt);
  const unmet = neverHealthy(view, record, startedAt);
  if (unmet || judgeObject(judgingWith(view), record).problems.length > 0) return unmet;
  if (awaited.hookType && isRunning(record)) return undefined;
  if (!view.passed(Math.max(startedAt, settledAt(view, record)) + SILENT_WAIT)) return undefined;
  return {
    why: 'which shows no fault of its own',
    advice: `See what Argo CD’s health check for ${id.kind} expects.`,
  };
}

/** A Pod, or a custom resource such as a workflow, that is still at its work. */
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

/** A child that serves well can still be Progressing to Argo CD for ever. */
function childDeadEnd(view: View, child: Application, startedAt: number): DeadEnd | undefined {
  const { health, healthAt, resources } = child.data;
  if (health !== 'Progressing') return undefined;
  for (const resource of resources.filter(each =>
    [CLAIM, INGRESS, SERVICE].some(kind => isKind(each, kind)),
  )) {
    const record = view.byKey(objectKey({ ...resource, cluster: child.cluster }));
    const unmet = record && neverHealthy(view, record, latest([startedAt, healthAt]) ?? 0);
    if (unmet)
      return { ...unmet, why: `and that for ${named(record)}, ${unmet.why}`, beneath: record };
  }
  return undefined;
}

/** What is no fault in itself, and yet never passes Argo CD's health check. */
function neverHealthy(view: View, record: ObjectRecord, startedAt: number): DeadEnd | undefined {
  const from = Math.max(startedAt, record.createdAt ?? 0);
  if (isKind(record, CLAIM) && (record.data as ClaimData).phase === 'Pending') {
    if (!view.passed(from + view.settings.grace.scheduling)) return undefined;
    const [warning] = view.warnings(record);
    return warning
      ? {
          why: `which gets no volume: ${gist(warning.data.message)}`,
          advice: 'Mend its storage class or provisioner.',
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
    advice: 'Have its controller publish one, or move it to the last wave.',
  };
}

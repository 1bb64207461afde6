// What a sync that failed, or that does not end, is held by. The reason is in its results.
import {
  CLAIM,
  INGRESS,
  SERVICE,
  type AddressData,
  type ClaimData,
} from '../../kinds/infrastructure';
import {
  conditionIs,
  findCondition,
  idOf,
  isKind,
  objectKey,
  type ObjectId,
  type ObjectRecord,
} from '../../store/record';
import type { View } from '../../store/View';
import { latest } from '../../util/collections';
import { MINUTE } from '../../util/duration';
import { gist, named, sinceWords } from '../../util/words';
import { isWorkload, judgeObject } from '../../workloads';
import { formerPodWarnings } from '../../workloads/job';
import { judgingWith } from '../../workloads/Judging';
import { inProgress, reported, type Problem } from '../../workloads/Problem';
import { explainRefusal, readRefusal } from '../refusal';
import { argocdCommand } from './commands';
import { isApplication, type Application, type Operation, type SyncedResource } from './kinds';
import { atRevision } from './revisions';

/** How long a sync may wait where nothing is seen to be wrong. */
const SILENT_WAIT = 15 * MINUTE;

export function hookName(resource: SyncedResource): string {
  return `The ${resource.hookType} hook ${named(resource)}`;
}

/** The object that the sync says it is waiting for. */
export function awaitedResource(operation: Operation): SyncedResource | undefined {
  const [, group = '', kind, name] =
    /waiting for (?:healthy state|completion|deletion) of (?:hook )?([\w.-]*)\/(\w+)\/(\S+)/.exec(
      operation.message ?? '',
    ) ?? [];
  return operation.resources.find(
    each => each.group === group && each.kind === kind && each.name === name,
  );
}

/** Why the operation failed, or why its last try did. `cluster` is its destination, if that is watched. */
export function operationFailure(
  view: View,
  app: Application,
  operation: Operation,
  cluster: string,
): Problem | undefined {
  const running = operation.phase === 'Running';
  const problem = explain(view, app, operation, cluster);
  if (!problem) return undefined;
  if (running && problem.reason === 'CrdCameLater') return undefined;
  const retry = running
    ? {}
    : {
        followUp:
          'Argo CD does not try this revision again by itself, so it takes a new commit or a sync by hand.',
        command: problem.command ?? argocdCommand('sync', app),
        action: 'sync' as const,
      };
  const failed = operation.resources.filter(hasFailed).slice(0, 3);
  return {
    ...problem,
    ...retry,
    since: operation.finishedAt ?? operation.startedAt,
    conditions: [
      ...failed.flatMap(each =>
        reported(idOf(each, cluster || app.cluster, each.namespace, each.name), {
          type: each.hookType ? 'HookFailed' : 'SyncFailed',
          status: 'True',
          message: each.message,
        }),
      ),
      ...reported(
        app,
        findCondition(app, 'SyncError') ?? {
          type: `Sync${operation.phase}`,
          status: 'True',
          message: operation.message,
        },
      ),
    ],
  };
}

function hasFailed({ status, phase }: SyncedResource): boolean {
  return status === 'SyncFailed' || phase === 'Failed' || phase === 'Error';
}

function explain(
  view: View,
  app: Application,
  operation: Operation,
  cluster: string,
): Problem | undefined {
  const { message = '', resources, revisions, startedAt } = operation;
  const at = atRevision(revisions);
  const base = { status: 'failing' as const, path: [], stopsApply: true, holds: true };
  const place = { cluster: cluster || app.cluster, namespace: app.data.destination.namespace };

  if (/^Operation terminated/.test(message)) {
    const timedOut = /timeout/i.test(message);
    return {
      ...base,
      status: timedOut ? 'failing' : 'outdated',
      reason: 'SyncTerminated',
      summary: `The sync${at} was terminated ${timedOut ? 'at its time limit' : 'by somebody'} before it had finished.`,
      advice: 'Find out why it was stopped.',
      symptom: timedOut,
    };
  }
  const refused = resources.find(({ status }) => status === 'SyncFailed');
  if (refused) {
    const { why, ...refusal } = explainRefusal(
      view,
      { ...place, namespace: refused.namespace },
      refused.message ?? message,
    );
    const verb = refusal.reason === 'CrdCameLater' ? 'could not' : 'cannot';
    return {
      ...base,
      ...refusal,
      summary: `Argo CD ${verb} apply ${named(refused)}${at} because ${why}.`,
    };
  }
  const failed = resources.find(hasFailed) ?? failedBefore(view, operation, cluster);
  if (failed) {
    const id = idOf(failed, place.cluster, failed.namespace, failed.name);
    const events = [...view.warnings(id, startedAt), ...formerPodWarnings(view, id, startedAt)];
    // The result of a retry speaks of deleting the last try's Job, and the event of why that failed.
    const why = gist(
      failed.hookType ? (events[0]?.data.message ?? failed.message) : failed.message,
    );
    return {
      ...base,
      reason: failed.hookType ? 'HookFailed' : 'SyncFailed',
      summary: failed.hookType
        ? `${hookName(failed)} failed${at}, and no Pod of it is left to say why: ${why}.`
        : `The sync${at} failed because ${named(failed)} did not become healthy: ${why}.`,
      advice: failed.hookType
        ? 'Look for its output in your log store: each retry deletes the last Job.'
        : 'Look at that object’s status.',
      path: [id],
      events,
      stopsApply: failed.hookType !== undefined,
      member: failed.hookType ? undefined : objectKey(id),
      symptom: true,
    };
  }
  if (operation.phase === 'Running') return undefined;
  const { why, ...refusal } = readRefusal(view, place, message) ?? {
    reason: 'SyncFailed',
    why: `Argo CD reports: ${gist(message)}`,
    advice: 'Correct what the message names.',
  };
  return { ...base, ...refusal, summary: `The sync${at} failed because ${why}.` };
}

/** While a retry runs its hook again, only events tell that the hook has failed in this sync. */
function failedBefore(
  view: View,
  operation: Operation,
  cluster: string,
): SyncedResource | undefined {
  if (operation.retries === 0) return undefined;
  return operation.resources.find(
    each =>
      each.hookType &&
      each.phase !== 'Succeeded' &&
      view
        .warnings(idOf(each, cluster, each.namespace, each.name), operation.startedAt)
        .some(({ data }) => /^(BackoffLimit|Deadline)Exceeded$/.test(data.reason)),
  );
}

/** How a running sync stands: simply under way, or waiting for what will not come. */
export function runningProblem(
  view: View,
  app: Application,
  operation: Operation | undefined,
  cluster: string,
): Problem {
  const awaited = operation && awaitedResource(operation);
  const waits = awaited
    ? `, and is waiting for ${awaited.hookType ? 'its hook ' : ''}${named(awaited)}`
    : '';
  const syncing = {
    ...inProgress(
      'Syncing',
      `Argo CD is syncing${atRevision(operation?.revisions ?? app.data.revisions)}${waits}.`,
    ),
    since: operation?.startedAt,
    stopsApply: true,
  };
  if (!awaited || !cluster || isApplication(awaited)) return syncing;

  const id = idOf(awaited, cluster, awaited.namespace, awaited.name);
  const stuck = deadEnd(view, operation, awaited, id);
  if (!stuck) return syncing;
  return {
    status: 'failing',
    reason: 'SyncStuck',
    summary: `The sync has been waiting${sinceWords(operation.startedAt)} for ${awaited.hookType ? 'its hook ' : ''}${named(id)}, ${stuck.why}.`,
    advice: `${stuck.advice} Then terminate this sync, which holds back every newer commit, and sync again.`,
    command: argocdCommand('terminate-op', app),
    action: 'terminate',
    path: [id],
    since: operation.startedAt,
    stopsApply: true,
    holds: true,
  };
}

function deadEnd(
  view: View,
  { startedAt = 0 }: Operation,
  awaited: SyncedResource,
  id: ObjectId,
): { why: string; advice: string } | undefined {
  const { grace } = view.settings;
  const lookup = view.find(id);
  if (lookup.state === 'unseen') return undefined;
  if (lookup.state === 'missing') {
    if (!awaited.hookType || !isWorkload(id)) return undefined;
    // A hook that was never seen to end may only be too new to have been seen at all.
    const ended = latest([lookup.deletedAt, view.events(id)[0]?.data.lastAt]) ?? 0;
    if (!view.passed(ended >= startedAt ? ended + grace.startup : startedAt + SILENT_WAIT))
      return undefined;
    return {
      why: 'which is gone, so Argo CD will never see it finish',
      advice: 'Take ttlSecondsAfterFinished off the hook, and let a hook-delete-policy remove it.',
    };
  }
  const { record } = lookup;
  const from = latest([startedAt, record.createdAt]) ?? 0;
  if (isKind(id, CLAIM) && (record as ObjectRecord<ClaimData>).data.phase === 'Pending') {
    if (!view.passed(from + grace.scheduling)) return undefined;
    const [warning] = view.warnings(record);
    return warning
      ? {
          why: `which gets no volume: ${gist(warning.data.message)}`,
          advice: 'Mend its storage class or provisioner.',
        }
      : {
          why: 'which is bound only once a Pod of a later wave uses it',
          advice: 'Put the claim in the same wave as the workload that uses it.',
        };
  }
  if (
    [INGRESS, SERVICE].some(kind => isKind(id, kind)) &&
    (record as ObjectRecord<AddressData>).data.lacksAddress
  ) {
    if (!view.passed(from + SILENT_WAIT)) return undefined;
    return {
      why: 'which gets no address',
      advice: 'Have its controller publish one, or move it to the last wave.',
    };
  }
  const settled = judgeObject(judgingWith(view), record).problems.length === 0;
  const settledAt =
    latest([
      from,
      conditionIs(record, 'Complete', 'True')?.at,
      ...record.conditions.map(({ at }) => at),
    ]) ?? 0;
  if (!settled || !view.passed(settledAt + SILENT_WAIT)) return undefined;
  return {
    why: 'which shows no fault of its own',
    advice: `See what Argo CD’s health check for ${id.kind} expects.`,
  };
}

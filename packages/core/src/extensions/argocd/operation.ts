// Why a sync failed. The reason is in its results, and often nowhere else.
import {
  explainRefusal,
  findCondition,
  formerPodWarnings,
  gist,
  idOf,
  isKind,
  named,
  problemOf,
  readRefusal,
  REASONS,
  reported,
  symptomOf,
  type ObjectName,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand } from './commands';
import type { Application, Operation, SyncedResource } from './kinds';
import { MESSAGES } from './messages';
import { ARGOCD_REASONS } from './reasons';
import { atRevision, blocksNewerCommit, isUnderWay, unfinishedHooks } from './revisions';

export function hookName(resource: SyncedResource): string {
  return `The ${resource.hookType} hook ${named(resource)}`;
}

/** What to do about a sync that fails, if a newer commit waits for its retries to run out. */
export function terminateForNewerCommit(app: Application): Partial<ToolProblem> | undefined {
  if (!blocksNewerCommit(app)) return undefined;
  const { operation, revisions, automated } = app.data;
  return {
    followUp: `Argo CD retries the sync${atRevision(operation?.revisions ?? [])} until its retries run out, so the newer commit${atRevision(revisions)} has to wait. If that commit has the fix, terminate this sync${automated ? '' : ', then sync again'}.`,
    command: argocdCommand('terminate-op', app),
    action: 'terminate',
  };
}

/** Why the operation failed, or why its last try did. `cluster` is its destination, if that is watched. */
export function operationFailure(
  view: View,
  app: Application,
  operation: Operation,
  cluster: string,
): ToolProblem | undefined {
  const running = isUnderWay(operation);
  const problem = explain(view, app, operation, cluster);
  if (!problem) return undefined;
  if (running && problem.reason === REASONS.CrdCameLater) return undefined;
  const retry = running
    ? terminateForNewerCommit(app)
    : {
        followUp:
          'Argo CD does not try this revision again automatically. Push a new commit, or sync by hand.',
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
): ToolProblem | undefined {
  const { message = '', resources, revisions, startedAt } = operation;
  const at = atRevision(revisions);

  const place = { cluster, namespace: app.data.destination.namespace };

  if (MESSAGES.terminated.test(message)) {
    const timedOut = MESSAGES.timedOut.test(message);
    const problem = problemOf(ARGOCD_REASONS.SyncTerminated, {
      summary: `The sync${at} was terminated ${timedOut ? 'by its timeout' : 'by hand'} before it had finished.`,
    });
    return timedOut ? { ...problem, status: 'failing', effect: symptomOf() } : problem;
  }
  const refused = resources.find(({ status }) => status === 'SyncFailed');
  if (refused) {
    const { why, reason, ...refusal } = explainRefusal(
      view,
      { cluster, namespace: refused.namespace, kind: refused.kind },
      refused.message ?? message,
    );
    const verb = reason === REASONS.CrdCameLater ? 'could not' : 'cannot';
    return problemOf(reason, {
      ...refusal,
      summary: `Argo CD ${verb} apply ${named(listedAs(app, refused))}${at} because ${why}.`,
    });
  }
  const failed = resources.find(hasFailed) ?? failedBefore(view, operation, cluster);
  if (failed) {
    const id = idOf(failed, cluster || app.cluster, failed.namespace, failed.name);
    const events = [...view.warnings(id, startedAt), ...formerPodWarnings(view, id, startedAt)];
    // After a retry, the result only says that the previous Job was deleted. The event says why it failed.
    const why = gist(
      failed.hookType ? (events[0]?.data.message ?? failed.message) : failed.message,
    );
    const problem = failed.hookType
      ? problemOf(REASONS.HookFailed, {
          summary: `${hookName(failed)} failed${at}, and its Pods no longer exist: ${why}.`,
          advice:
            'Look for the hook’s output in your log store, since each retry deletes the previous Job.',
        })
      : problemOf(ARGOCD_REASONS.SyncFailed, {
          summary: `The sync${at} failed because ${named(failed)} did not become healthy: ${why}.`,
          advice: `Read the status and events of ${named(failed)}.`,
        });
    return { ...problem, path: [id], events, effect: symptomOf(failed.hookType ? undefined : id) };
  }
  if (isUnderWay(operation)) return undefined;
  const { why, reason, ...refusal } = readRefusal(view, place, message) ?? {
    reason: ARGOCD_REASONS.SyncFailed,
    why: `Argo CD reports: ${gist(message)}`,
  };
  return problemOf(reason, { ...refusal, summary: `The sync${at} failed because ${why}.` });
}

/** While a retry runs its hook again, only events tell that the hook has failed in this sync. */
function failedBefore(
  view: View,
  operation: Operation,
  cluster: string,
): SyncedResource | undefined {
  if (operation.retries === 0) return undefined;
  return unfinishedHooks(operation).find(each =>
    view
      .warnings(idOf(each, cluster, each.namespace, each.name), operation.startedAt)
      .some(({ data }) => /^(BackoffLimit|Deadline)Exceeded$/.test(data.reason)),
  );
}

/** A result gives a cluster-scoped object the destination's namespace. */
function listedAs({ data }: Application, result: SyncedResource): ObjectName {
  return (
    data.resources.find(
      each => isKind(each, result) && each.name === result.name && !each.namespace,
    ) ?? result
  );
}

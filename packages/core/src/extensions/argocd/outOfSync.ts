import {
  clockTime,
  DELAYS_APPLY,
  findCondition,
  gist,
  inProgress,
  kindKey,
  listed,
  MINUTE,
  named,
  problemOf,
  REASONS,
  reported,
  SECOND,
  sinceWords,
  type ObjectName,
  type ProblemFacts,
  type Reason,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand, controllerNamespace } from './commands';
import { globalProjectsOf } from './config';
import { APP_PROJECT, type Application, type AppProject } from './kinds';
import { MESSAGES } from './messages';
import { ARGOCD_REASONS } from './reasons';
import { atRevision, hasTriedWanted, lastDeploy, wasSynced } from './revisions';
import { configOf } from './settings';
import { windowState } from './syncWindows';

/** Several times the longest default gap between two comparisons. */
export const UNATTENDED = 15 * MINUTE;
const COMPARED_WITHIN = 5 * SECOND;
const ENDLESS_SELF_HEALS = 5;

export function closedWindowProblem(view: View, app: Application): ToolProblem | undefined {
  const get = (name: string): AppProject | undefined =>
    view.get(APP_PROJECT, app.cluster, controllerNamespace(app), name);
  const own = get(app.data.project);
  if (!own) return undefined;
  const projects = [
    own,
    ...globalProjectsOf(configOf(view, app), own).flatMap(name => get(name) ?? []),
  ];
  const state = windowState(projects, app, view.now(), { manual: !app.data.automated });
  const { closedBy: project, invalid, opensAt, changesAt } = state;
  if (changesAt !== undefined) view.passed(changesAt);
  if (!project) return undefined;
  if (invalid) {
    return problemOf(ARGOCD_REASONS.SyncWindowInvalid, {
      summary: `A sync window of project ${project.name} stops every sync, because ${invalid}.`,
      path: [project],
    });
  }
  const problem = problemOf(ARGOCD_REASONS.SyncWindowClosed, {
    summary: `A sync window of project ${project.name} blocks changes ${opensAt ? `until ${clockTime(opensAt)}` : 'indefinitely'}.`,
    path: [project],
    until: opensAt,
  });
  return { ...problem, effect: DELAYS_APPLY };
}

export function localFilesProblem(app: Application): ToolProblem {
  const problem = problemOf(ARGOCD_REASONS.LocalSync, {
    summary: `The last sync of ${named(app)} used somebody’s local files. Argo CD now compares the cluster with those files, and ignores new commits.`,
    command: argocdCommand('sync', app),
    since: app.data.operation?.startedAt,
  });
  return { ...problem, effect: DELAYS_APPLY };
}

/** All that differs is objects that Git no longer has, and that no automatic sync will prune. */
export function hasOnlyLeftovers({ data }: Application): boolean {
  const differing = data.resources.filter(({ sync, hook }) => sync === 'OutOfSync' && !hook);
  const nameOf = (resource: ObjectName): string => `${kindKey(resource)}/${resource.name}`;
  const spared = new Set(
    data.operation?.resources
      .filter(({ status }) => status === 'PruneSkipped' && data.operation?.prunes)
      .map(nameOf),
  );
  return (
    differing.length > 0 &&
    differing.every(each => each.extraneous && (!data.automated?.prune || spared.has(nameOf(each))))
  );
}

/** Whether a sync has just succeeded, and the status is still from before it. */
export function awaitsComparison(view: View, app: Application): boolean {
  const deploy = lastDeploy(app);
  return (
    app.data.sync === 'OutOfSync' &&
    deploy?.phase === 'Succeeded' &&
    hasTriedWanted(app) &&
    deploy.selfHeals < ENDLESS_SELF_HEALS &&
    !view.passed((deploy.finishedAt ?? 0) + COMPARED_WITHIN)
  );
}

/** Why the last operation keeps automated sync from starting, though it did not deploy. */
function whyAutoSyncStopped(app: Application): string | undefined {
  const { operation, automated } = app.data;
  if (operation?.phase === 'Succeeded' && operation.finishedAt === undefined)
    return 'the last operation has no finish time, which a restart of the controller can cause';
  if (!operation || !hasTriedWanted(app)) return undefined;
  if (operation.phase === 'Abandoned')
    return 'somebody removed the operation during a sync, and Argo CD does not try this commit again';
  const selfHeals = operation.phase === 'Succeeded' && automated?.selfHeal;
  return operation.notFromGit === 'dry run' && !selfHeals
    ? 'Argo CD counts a dry run as its one try at this commit'
    : undefined;
}

/** Whether anything will bring an Application that is out of sync, and not syncing, up to Git. */
export function outOfSyncProblem(view: View, app: Application): ToolProblem {
  const { automated, operation, resources, revisions, history, reconciledAt } = app.data;
  const differing = resources.filter(({ sync, hook }) => sync === 'OutOfSync' && !hook);
  const what = listed(differing.map(named)) || 'a resource';
  const needsSync = (reason: Reason, facts: ProblemFacts): ToolProblem =>
    problemOf(reason, { command: argocdCommand('sync', app), action: 'sync', ...facts });

  if (hasOnlyLeftovers(app)) {
    return problemOf(ARGOCD_REASONS.PruneNeeded, {
      summary: `Git no longer has ${what}, but Argo CD does not prune it.`,
      advice: `Check that it is safe to delete, then ${automated?.prune ? 'remove its Prune=false option and ' : ''}sync with pruning.`,
      command: argocdCommand('sync', app, '--prune'),
    });
  }
  if (awaitsComparison(view, app)) {
    return inProgress(
      ARGOCD_REASONS.Comparing,
      `Argo CD has synced ${named(app)}, and is comparing it with Git again.`,
    );
  }
  if (!automated && history.length === 0) {
    return needsSync(ARGOCD_REASONS.NeverSynced, {
      summary: `${named(app)} is synced by hand, and nobody has synced it yet.`,
    });
  }
  if (!automated) {
    const change = wasSynced(app)
      ? `Something has changed ${what} in the cluster`
      : `${app.data.specChanged ? 'The Application’s spec' : `Git${atRevision(revisions)}`} has a change to ${what} that nobody has synced`;
    return needsSync(ARGOCD_REASONS.ManualSyncPending, {
      summary: `${change}, and this Application is synced only by hand.`,
      advice: `Look at the difference ("${argocdCommand('diff', app).line}"), then sync the Application.`,
    });
  }
  const refusal = findCondition(app, 'SyncError');
  if (refusal && !MESSAGES.willNotRetry.test(refusal.message ?? '')) {
    return needsSync(ARGOCD_REASONS.AutoSyncRefused, {
      summary: `Argo CD will not sync ${named(app)} automatically: ${gist(refusal.message)}.`,
      conditions: reported(app, refusal),
      since: refusal.at,
    });
  }
  const stopped = whyAutoSyncStopped(app);
  if (operation && stopped) {
    return needsSync(ARGOCD_REASONS.AutoSyncStopped, {
      summary: `Automatic sync has stopped${sinceWords(operation.startedAt)}: ${stopped}.`,
      since: operation.startedAt,
    });
  }
  const deploy = lastDeploy(app);
  if (deploy?.phase === 'Succeeded' && hasTriedWanted(app)) {
    if (deploy.selfHeals >= ENDLESS_SELF_HEALS) {
      return problemOf(ARGOCD_REASONS.SyncLoop, {
        summary: `Argo CD keeps syncing ${what}, and something keeps changing it back.`,
        command: argocdCommand('diff', app),
      });
    }
    if (!automated.selfHeal) {
      return needsSync(ARGOCD_REASONS.Drifted, {
        summary: `Something has changed ${what} in the cluster, and without selfHeal Argo CD does not undo the change.`,
      });
    }
  }
  if (reconciledAt !== undefined && view.passed(reconciledAt + UNATTENDED)) {
    return needsSync(REASONS.ReconcileUnanswered, {
      status: 'outdated',
      summary: `${named(app)} differs from Git, and Argo CD has not reconciled it${sinceWords(reconciledAt)}.`,
      advice:
        'Check the application controller, and the shard that serves the destination cluster.',
      since: reconciledAt,
    });
  }
  return inProgress(ARGOCD_REASONS.Syncing, `Argo CD is about to sync${atRevision(revisions)}.`);
}

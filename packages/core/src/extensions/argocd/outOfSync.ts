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
  REASONS,
  reported,
  SECOND,
  sinceWords,
  type ObjectName,
  type Reason,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand, controllerNamespace } from './commands';
import { globalProjectsOf } from './config';
import { APP_PROJECT, type Application, type AppProject } from './kinds';
import { ARGOCD_REASONS } from './reasons';
import { atRevision, hasTriedWanted, lastDeploy, wasSynced, WILL_NOT_RETRY } from './revisions';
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
  const {
    closedBy: project,
    invalid,
    opensAt,
    changesAt,
  } = windowState(projects, app, view.now(), {
    manual: !app.data.automated,
  });
  if (changesAt !== undefined) view.passed(changesAt);
  if (!project) return undefined;
  if (invalid) {
    return {
      status: 'outdated',
      reason: ARGOCD_REASONS.SyncWindowInvalid,
      summary: `A sync window of project ${project.name} stops every sync, because ${invalid}.`,
      advice:
        'Correct the window. It needs a cron schedule of five fields, and a duration such as 8h.',
      path: [project],
    };
  }
  return {
    status: 'suspended',
    reason: ARGOCD_REASONS.SyncWindowClosed,
    summary: `A sync window of project ${project.name} holds back changes ${opensAt ? `until ${clockTime(opensAt)}` : 'with no end in sight'}.`,
    advice: 'Wait for it to open, or ask the project’s owners to allow a manual sync.',
    path: [project],
    until: opensAt,
    effect: DELAYS_APPLY,
  };
}

export function localFilesProblem(app: Application): ToolProblem {
  return {
    status: 'outdated',
    reason: ARGOCD_REASONS.LocalSync,
    summary: `The last sync of ${named(app)} used somebody’s local files. Argo CD now compares it with those, and sees no commit.`,
    advice: 'Put those changes in Git if they are meant to stay. Then sync it, to go back to Git.',
    command: argocdCommand('sync', app),
    path: [],
    since: app.data.operation?.startedAt,
    effect: DELAYS_APPLY,
  };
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
    return 'its last operation was left without an end, as a restart of the controller can do';
  if (!operation || !hasTriedWanted(app)) return undefined;
  if (operation.phase === 'Abandoned')
    return 'somebody removed its operation in mid-sync, and Argo CD does not try this commit again';
  const selfHeals = operation.phase === 'Succeeded' && automated?.selfHeal;
  return operation.notFromGit === 'dry run' && !selfHeals
    ? 'Argo CD counts a dry run as its one try at this commit'
    : undefined;
}

/** Whether anything will bring an Application that is out of sync, and not syncing, up to Git. */
export function outOfSyncProblem(view: View, app: Application): ToolProblem {
  const { automated, operation, resources, revisions, history, reconciledAt } = app.data;
  const differing = resources.filter(({ sync, hook }) => sync === 'OutOfSync' && !hook);
  const what = listed(differing.map(named)) || 'it';
  const outdated = (reason: Reason, summary: string, advice: string): ToolProblem => ({
    status: 'outdated',
    reason,
    summary,
    advice,
    command: argocdCommand('sync', app),
    action: 'sync',
    path: [],
  });

  if (hasOnlyLeftovers(app)) {
    return {
      ...outdated(
        ARGOCD_REASONS.PruneNeeded,
        `Git no longer has ${what}, but nothing prunes it.`,
        `Check that it can go, then ${automated?.prune ? 'take Prune=false off it and ' : ''}sync with pruning.`,
      ),
      command: argocdCommand('sync', app, '--prune'),
      action: undefined,
    };
  }
  if (awaitsComparison(view, app)) {
    return inProgress(
      ARGOCD_REASONS.Comparing,
      'Argo CD has synced it, and is comparing it with Git again.',
    );
  }
  if (!automated) {
    return history.length === 0
      ? outdated(
          ARGOCD_REASONS.NeverSynced,
          `${named(app)} is synced by hand, and nobody has synced it yet.`,
          'Sync it.',
        )
      : outdated(
          ARGOCD_REASONS.ManualSyncPending,
          wasSynced(app)
            ? `Something has changed ${what} in the cluster, and this Application is synced only by hand.`
            : `${app.data.specChanged ? 'Its spec' : `Git${atRevision(revisions)}`} has a change to ${what} that nobody has synced, and this Application is synced only by hand.`,
          `Look at the difference ("${argocdCommand('diff', app).line}"), then sync it.`,
        );
  }
  const refusal = findCondition(app, 'SyncError');
  if (refusal && !WILL_NOT_RETRY.test(refusal.message ?? '')) {
    const summary = `Argo CD will not sync it by itself: ${gist(refusal.message)}.`;
    return {
      ...outdated(
        ARGOCD_REASONS.AutoSyncRefused,
        summary,
        'If the change is meant, sync it by hand.',
      ),
      conditions: reported(app, refusal),
      since: refusal.at,
    };
  }
  const stopped = whyAutoSyncStopped(app);
  if (operation && stopped) {
    const summary = `Automatic sync has stopped${sinceWords(operation.startedAt)}: ${stopped}.`;
    return {
      ...outdated(
        ARGOCD_REASONS.AutoSyncStopped,
        summary,
        'One sync by hand replaces that record and starts it again.',
      ),
      since: operation.startedAt,
    };
  }
  const deploy = lastDeploy(app);
  if (deploy?.phase === 'Succeeded' && hasTriedWanted(app)) {
    if (deploy.selfHeals >= ENDLESS_SELF_HEALS) {
      const summary = `Argo CD keeps syncing ${what}, and something keeps changing it back.`;
      const advice =
        'Find the field that differs, and leave it to its other owner with ignoreDifferences.';
      return {
        ...outdated(ARGOCD_REASONS.SyncLoop, summary, advice),
        command: argocdCommand('diff', app),
        action: undefined,
      };
    }
    if (!automated.selfHeal) {
      const summary = `Something has changed ${what} in the cluster, and without selfHeal Argo CD leaves it so.`;
      return outdated(
        ARGOCD_REASONS.Drifted,
        summary,
        'Put the change in Git if it is meant, or else sync to undo it.',
      );
    }
  }
  if (reconciledAt !== undefined && view.passed(reconciledAt + UNATTENDED)) {
    const summary = `${named(app)} differs from Git, and Argo CD has not looked at it${sinceWords(reconciledAt)}.`;
    return {
      ...outdated(
        REASONS.ReconcileUnanswered,
        summary,
        'Check the application controller, and the shard that serves its cluster.',
      ),
      since: reconciledAt,
    };
  }
  return inProgress(ARGOCD_REASONS.Syncing, `Argo CD is about to sync${atRevision(revisions)}.`);
}

import {
  BLOCKS_DEPENDANTS,
  controllerProblem,
  findCondition,
  gist,
  HOUR,
  inProgress,
  listed,
  named,
  present,
  problemOf,
  REASONS,
  refOf,
  RELEASE_ONLY,
  reported,
  sinceWords,
  unattendedNote,
  type Release,
  type ReleaseDescription,
  type ToolProblem,
  type View,
  type Wait,
} from '../../extension';
import { attemptOf, reportedStatus } from './attempt';
import { argocdCommand } from './commands';
import { comparisonProblem, sharingWarning } from './conditions';
import { generatorProblem } from './generator';
import { degradedResources, missingResources, reportedHealth } from './health';
import { hydrationProblem } from './hydration';
import { ARGOCD_ANNOTATIONS, isOwnCluster, skipsReconcile, type Application } from './kinds';
import { membersOf } from './members';
import { operationFailure } from './operation';
import { childWaits, rollingStep, waveEdges, waveWaits } from './ordering';
import { closedWindowProblem, localFilesProblem, outOfSyncProblem, UNATTENDED } from './outOfSync';
import { ARGOCD_REASONS } from './reasons';
import {
  isSyncing,
  lastDeploy,
  runningOperation,
  runningRevisions,
  standingFailure,
} from './revisions';
import { runningProblem } from './runningSync';
import { mainSourceIndex } from './sources';

export function describeApplication(view: View, app: Application): ReleaseDescription {
  const { sources, revisions, history, sync } = app.data;
  const destination = destinationOf(view, app);
  const cluster = destination.cluster ?? '';
  const { problems, waits } =
    app.deletedAt === undefined ? judgeSync(view, app, cluster) : judgeDeletion(app);
  const main = mainSourceIndex(sources);
  const { url, path, ref, chart } = sources[main];
  const running = runningRevisions(app)?.[main];
  const sourceType = app.data.isChart ? 'chart' : 'folder';
  const syncAction = isSyncing(app) ? 'terminate' : 'sync';
  const cascades = app.finalizers.some(name => name.startsWith('resources-finalizer.'));
  const members = membersOf(app, cluster);

  return {
    project: app.data.project,
    controllerNamespace: app.data.controllerNamespace,
    destination,
    members,
    appliedAt: app.data.operation?.notFromGit ? history.at(-1)?.at : app.data.operation?.finishedAt,
    neverRan: neverRanHooks(app) ? sourceType : undefined,
    controller: reportedStatus(app),
    sharingWarning: sharingWarning(view, app),
    reportedHealth: reportedHealth(view, app, members),
    attempt: attemptOf(view, app),
    revision: { wanted: sync === 'Unknown' ? undefined : revisions[main], running },
    source: { url, path, ref },
    chart: chart ? { name: chart, version: running ?? ref } : undefined,
    problems,
    notes: unattendedNote(view, 'Argo CD', app.data.reconciledAt, HOUR),
    waits: [...waits, ...childWaits(view, app, cluster)],
    edges: waveEdges(view, app, cluster),
    actions: app.deletedAt === undefined ? ['reconcile', syncAction] : [],
    removedConfig: app.data.removedConfig,
    deletion: cascades ? 'by-wave' : 'keeps',
  };
}

function destinationOf(view: View, { cluster, data }: Application): Release['destination'] {
  const { server, name, namespace } = data.destination;
  const alias = name ?? server;
  if (!alias || isOwnCluster(alias)) return { cluster, namespace };
  return { cluster: view.clusterCalled([alias]), namespace, alias };
}

/** Synced with nothing tracked and nothing ever run: Argo CD sees no reason to sync hooks alone. */
function neverRanHooks(app: Application): boolean {
  const { sync, resources, history } = app.data;
  return (
    sync === 'Synced' &&
    resources.every(({ hook }) => hook) &&
    history.length === 0 &&
    !lastDeploy(app) &&
    !isSyncing(app)
  );
}

function judgeSync(
  view: View,
  app: Application,
  cluster: string,
): { problems: ToolProblem[]; waits: Wait[] } {
  if (skipsReconcile(app.annotations[ARGOCD_ANNOTATIONS.skipReconcile])) {
    const summary = `${named(app)} has the annotation skip-reconcile, so Argo CD ignores it until the annotation is removed.`;
    return { problems: [problemOf(REASONS.Suspended, { summary })], waits: [] };
  }
  const down =
    controllerProblem(view, app.cluster, 'argocd-application-controller') ??
    controllerProblem(view, app.cluster, 'argocd-repo-server');
  const comparison = down ? undefined : comparisonProblem(view, app);
  const operation = runningOperation(app) ?? standingFailure(app);
  // A sync that cannot read its source or its destination fails for the same reason as the comparison.
  const failure = operation && !comparison && operationFailure(view, app, operation, cluster);
  const step = rollingStep(view, app);
  const waits = waveWaits(view, app);
  const awaitsTurn = step?.status === 'Waiting' && app.data.sync !== 'Synced' && !isSyncing(app);
  if (awaitsTurn) waits.push({ ref: refOf(step.set), via: 'step' });

  const state = (): ToolProblem | undefined => {
    const running = runningOperation(app);
    if (running) return runningProblem(view, app, running, cluster);
    if (app.data.requested) return awaitingController(view, app, 'sync');
    if (comparison || failure) return undefined;
    if (app.data.comparesWithLocalFiles) return localFilesProblem(app);
    if (app.data.uncompared || !app.data.sync || app.data.sync === 'Unknown')
      return awaitingController(view, app, 'compare');
    if (app.data.sync === 'Synced') return neverRanHooks(app) ? hooksProblem(app) : undefined;
    const closed = closedWindowProblem(view, app);
    if (closed || !step || step.status === 'Healthy') return closed ?? outOfSyncProblem(view, app);
    const summary = `${named(app)} waits for step ${step.step} of the rolling sync of ${named(step.set)}.`;
    return problemOf(ARGOCD_REASONS.AwaitingStep, { summary, since: step.at });
  };
  return {
    problems: present([
      down,
      comparison,
      failure,
      hydrationProblem(app),
      generatorProblem(view, app),
      ...degradedResources(view, app, cluster),
      namingMissing(app, state()),
    ]),
    waits,
  };
}

function namingMissing(
  app: Application,
  problem: ToolProblem | undefined,
): ToolProblem | undefined {
  const missing = missingResources(app);
  if (!problem || missing.length === 0 || isSyncing(app)) return problem;
  return {
    ...problem,
    summary: `${problem.summary} Argo CD lists ${listed(missing.map(named))} as Missing.`,
    // That is worth a warning, even while Argo CD is at work.
    reason: { ...problem.reason, category: undefined },
  };
}

function judgeDeletion(app: Application): { problems: ToolProblem[]; waits: Wait[] } {
  const error = findCondition(app, 'DeletionError');
  if (!error) return { problems: [], waits: [] };
  const problem = problemOf(ARGOCD_REASONS.DeletionError, {
    summary: `Argo CD cannot delete the resources of ${named(app)}: ${gist(error.message)}.`,
    since: error.at,
    conditions: reported(app, error),
  });
  return { problems: [{ ...problem, effect: BLOCKS_DEPENDANTS }], waits: [] };
}

function awaitingController(view: View, app: Application, to: 'sync' | 'compare'): ToolProblem {
  const since = app.data.reconciledAt ?? app.createdAt;
  const task = `${to} ${named(app)}${to === 'compare' ? ' with Git' : ''}`;
  if (since === undefined || !view.passed(since + UNATTENDED)) {
    return inProgress(ARGOCD_REASONS.Comparing, `Argo CD is about to ${task}.`);
  }
  return problemOf(REASONS.ReconcileUnanswered, {
    status: 'unknown',
    summary: `Argo CD should ${task}, but has not reconciled it${sinceWords(since)}.`,
    advice: `Check that the application controller is running, and that it watches Applications in namespace ${app.namespace}.`,
    since,
  });
}

function hooksProblem(app: Application): ToolProblem {
  const problem = problemOf(ARGOCD_REASONS.HooksNeverRun, {
    summary: `${named(app)} ${app.data.isChart ? 'is a chart with' : 'has'} no ordinary resources, so Argo CD has never synced it and any hook in it has never run.`,
    command: argocdCommand('sync', app),
    action: 'sync',
    since: app.createdAt,
  });
  return { ...problem, effect: RELEASE_ONLY };
}

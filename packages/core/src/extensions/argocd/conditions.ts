import {
  afterGrace,
  DELAYS_APPLY,
  findCondition,
  gist,
  idOf,
  judgingWith,
  lastClauses,
  named,
  problemOf,
  readFetchFailure,
  REASONS,
  reported,
  type Problem,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand, controllerNamespace } from './commands';
import { APP_PROJECT, APPLICATION, type Application } from './kinds';
import { MESSAGES } from './messages';
import { ARGOCD_REASONS, RENDER_LOCALLY } from './reasons';

const ERROR_TYPES = ['InvalidSpecError', 'ComparisonError', 'UnknownError'] as const;
type ErrorType = (typeof ERROR_TYPES)[number];

/** Argo CD takes the other Application's name from a label, which a chart may have set to anything. */
export function sharingWarning(view: View, app: Application): string | undefined {
  return app.conditions.find(({ type, message = '' }) => {
    if (type !== 'SharedResourceWarning') return false;
    const [, namespace = controllerNamespace(app), name] = MESSAGES.sharedWith.exec(message) ?? [];
    return !name || view.find(idOf(APPLICATION, app.cluster, namespace, name)).state !== 'missing';
  })?.message;
}

/** What keeps Argo CD from comparing the Application with Git at all. */
export function comparisonProblem(view: View, app: Application): ToolProblem | undefined {
  const condition = ERROR_TYPES.map(type => findCondition(app, type)).find(Boolean);
  if (!condition) return undefined;
  const { type, message = '' } = condition;
  const problem = {
    ...explain(app, type as ErrorType, message),
    since: condition.at,
    conditions: reported(app, condition),
  };
  if (problem.grace !== 'source') return problem;
  const judged = afterGrace(judgingWith(view), problem);
  // A short outage of the source changes nothing for an Application that is already deployed.
  return judged.countsAt && problem.status === 'outdated'
    ? { ...judged, status: 'healthy', reason: ARGOCD_REASONS.Comparing, effect: DELAYS_APPLY }
    : judged;
}

function explain(app: Application, type: ErrorType, message: string): Problem {
  if (type === 'InvalidSpecError') {
    if (!MESSAGES.repositoryNotAccessible.test(message)) return invalidSpec(app, message);
  } else if (MESSAGES.aboutDestination.test(message) && MESSAGES.noAnswer.test(message)) {
    const name = app.data.destination.name ?? app.data.destination.server ?? '';
    return problemOf(ARGOCD_REASONS.DestinationUnreachable, {
      summary: `Argo CD cannot read the destination cluster ${name}: ${lastClauses(message)}.`,
      shared: { type: 'cluster', name },
    });
  }
  return fetchFailure(app, message) ?? renderFailure(app, type, message);
}

function invalidSpec(app: Application, message: string): Problem {
  const project = idOf(APP_PROJECT, app.cluster, controllerNamespace(app), app.data.project);
  return MESSAGES.projectMissing.test(message)
    ? problemOf(ARGOCD_REASONS.ProjectMissing, {
        summary: `Argo CD ignores ${named(app)} because ${named(project)} does not exist.`,
        path: [project],
      })
    : problemOf(ARGOCD_REASONS.InvalidSpecError, {
        summary: `Argo CD rejects the spec of ${named(app)}: ${gist(message)}.`,
        advice: `Correct the Application, or allow its source and destination in the project ${project.name}.`,
      });
}

function fetchFailure(app: Application, message: string): Problem | undefined {
  const { sources, history } = app.data;
  const common = {
    status: history.length > 0 ? 'outdated' : 'blocked',
    grace: 'source',
    command: argocdCommand('get', app, '--refresh'),
    action: 'reconcile',
  } as const;
  const isFetching = MESSAGES.fetching.test(message);
  if (MESSAGES.repoServerDown.test(message) && !isFetching) {
    return problemOf(REASONS.ControllerDown, {
      ...common,
      summary: 'Argo CD gets no answer from its repo server, so it sees no new commit.',
      advice:
        'Check the Pods of argocd-repo-server and of Redis, and whether rendering takes longer than the repo server’s timeout.',
      shared: { type: 'controller', name: 'argocd-repo-server' },
    });
  }
  const { url } = sources.find(source => source.url && message.includes(source.url)) ?? sources[0];
  const { why, advice, shared, transport } = readFetchFailure(message, url);
  if (!transport || !(isFetching || MESSAGES.aboutRemote.test(message))) return undefined;
  return problemOf(REASONS.SourceFailed, {
    ...common,
    summary: `Argo CD cannot fetch ${url} because ${why}, so it sees no new commit.`,
    advice: `${advice} Then refresh the Application.`,
    shared,
  });
}

function renderFailure(app: Application, type: ErrorType, message: string): Problem {
  const detail = gist(message.replace(MESSAGES.renderPreamble, ''));
  const folder = MESSAGES.pathMissing.exec(detail)?.[1];
  if (folder) {
    return problemOf(REASONS.PathNotFound, {
      summary: `The folder ${folder} of ${named(app)} is not in its repository, so nothing new is deployed.`,
      advice: 'Correct the Application’s path, or restore the folder.',
    });
  }
  if (MESSAGES.aboutLiveState.test(message)) {
    return problemOf(ARGOCD_REASONS[type], {
      summary: `Argo CD cannot compare ${named(app)} with the cluster, so nothing new is deployed: ${lastClauses(message, 3)}.`,
    });
  }
  const { advice = RENDER_LOCALLY } = readFetchFailure(message, undefined);
  return problemOf(REASONS.RenderFailed, {
    summary: `Argo CD cannot render the manifests of ${named(app)}, so nothing new is deployed: ${detail}.`,
    advice: `${advice} Argo CD caches this error, so do a hard refresh afterwards.`,
    command: argocdCommand('get', app, '--hard-refresh'),
    action: 'reconcile',
  });
}

import {
  afterGrace,
  DELAYS_APPLY,
  findCondition,
  gist,
  idOf,
  judgingWith,
  lastClauses,
  named,
  readFetchFailure,
  REASONS,
  reported,
  withCode,
  type Condition,
  type ToolProblem,
  type View,
} from '../../extension';
import { argocdCommand, controllerNamespace } from './commands';
import { APP_PROJECT, APPLICATION, type Application } from './kinds';
import { ARGOCD_REASONS } from './reasons';

const OF_DESTINATION =
  /load live state|cluster (version|info)|synchronizing cache|error getting cluster/i;
const NO_ANSWER =
  /refused|timeout|deadline|no such host|unreachable|no route|x509|unauthorized|credentials|EOF|reset by peer|unable to handle/i;
const REPO_SERVER_DOWN =
  /code = (Unavailable|DeadlineExceeded)|repo-server.*(refused|timeout)|:6379\b/;
const FETCHING =
  /list refs|git fetch|ls-remote|failed to (fetch|get index|get repo)|helm pull|unable to resolve|failed to initialize repository/i;
const PREAMBLE =
  /^.*?failed to generate manifest for source \d+ of \d+: |Manifest generation error \(cached\): /g;
// https://github.com/argoproj/argo-cd/blob/master/controller/state.go, in CompareAppState
const SHARED_WITH = /is part of applications \S+ and (?:([^\s/]+)\/)?(\S+)$/;

/** Argo CD takes the other Application's name from a label, which a chart may have set to anything. */
export function sharingWarning(view: View, app: Application): string | undefined {
  return app.conditions.find(({ type, message = '' }) => {
    if (type !== 'SharedResourceWarning') return false;
    const [, namespace = controllerNamespace(app), name] = SHARED_WITH.exec(message) ?? [];
    return !name || view.find(idOf(APPLICATION, app.cluster, namespace, name)).state !== 'missing';
  })?.message;
}

/** What keeps Argo CD from comparing the Application with Git at all. */
export function comparisonProblem(view: View, app: Application): ToolProblem | undefined {
  const condition = ['InvalidSpecError', 'ComparisonError', 'UnknownError']
    .map(type => findCondition(app, type))
    .find(Boolean);
  if (!condition) return undefined;
  const problem: ToolProblem = {
    status: 'failing',
    reason: withCode(ARGOCD_REASONS.ComparisonError, condition.type),
    summary: '',
    path: [],
    since: condition.at,
    conditions: reported(app, condition),
  };
  const message = condition.message ?? '';
  if (
    OF_DESTINATION.test(message) &&
    NO_ANSWER.test(message) &&
    condition.type !== 'InvalidSpecError'
  ) {
    return { ...problem, ...destinationDown(app, message) };
  }
  if (condition.type === 'InvalidSpecError' && !/repository not accessible/i.test(message)) {
    return { ...problem, ...invalidSpec(app, condition) };
  }
  const fetching = fetchFailure(app, message);
  if (fetching) {
    const status = app.data.history.length > 0 ? 'outdated' : 'blocked';
    const stuck = afterGrace(judgingWith(view), {
      ...problem,
      ...fetching,
      status,
      grace: 'source',
    });
    // A passing blip changes nothing for an Application that runs.
    return stuck.countsAt && status === 'outdated'
      ? { ...stuck, status: 'healthy', reason: ARGOCD_REASONS.Comparing, effect: DELAYS_APPLY }
      : stuck;
  }
  return { ...problem, ...renderFailure(app, message) };
}

function destinationDown({ data }: Application, message: string): Partial<ToolProblem> {
  const destination = data.destination.name ?? data.destination.server ?? '';
  return {
    status: 'unknown',
    reason: ARGOCD_REASONS.DestinationUnreachable,
    summary: `Argo CD cannot read its destination ${destination}: ${lastClauses(message)}.`,
    advice: 'Check that cluster’s API server, and the credentials in Argo CD’s Secret for it.',
    shared: { type: 'cluster', name: destination },
  };
}

function invalidSpec(app: Application, { message = '' }: Condition): Partial<ToolProblem> {
  const project = idOf(APP_PROJECT, app.cluster, controllerNamespace(app), app.data.project);
  if (/project .* (which )?does not exist/.test(message)) {
    return {
      reason: ARGOCD_REASONS.ProjectMissing,
      summary: `Argo CD leaves ${named(app)} alone because its ${named(project)} does not exist.`,
      advice: 'Create that project, or correct spec.project.',
      path: [project],
    };
  }
  return {
    summary: `Argo CD refuses the spec of ${named(app)}: ${gist(message)}.`,
    advice: `Correct the Application, or allow its source and destination in the project ${project.name}.`,
  };
}

function fetchFailure(app: Application, message: string): Partial<ToolProblem> | undefined {
  const refresh = { command: argocdCommand('get', app, '--refresh'), action: 'reconcile' as const };
  if (REPO_SERVER_DOWN.test(message) && !FETCHING.test(message)) {
    return {
      ...refresh,
      reason: REASONS.ControllerDown,
      summary: 'Argo CD gets no answer from its own repo server, so it sees no new commit.',
      advice:
        'Check the Pods of argocd-repo-server and of its Redis, and whether rendering takes longer than its timeout.',
      shared: { type: 'controller', name: 'argocd-repo-server' },
    };
  }
  const { sources } = app.data;
  const { url } = sources.find(source => source.url && message.includes(source.url)) ?? sources[0];
  const { why, advice, shared, transport } = readFetchFailure(message, url);
  if (!transport || !(FETCHING.test(message) || /https?:\/\/|ssh:|authentication/i.test(message)))
    return undefined;
  return {
    ...refresh,
    reason: REASONS.SourceFailed,
    summary: `Argo CD cannot fetch ${url} because ${why}, so it sees no new commit.`,
    advice: `${advice} Then refresh the Application.`,
    shared,
  };
}

function renderFailure(app: Application, message: string): Partial<ToolProblem> {
  const detail = gist(message.replace(PREAMBLE, ''));
  const folder = /(\S+): app path does not exist/.exec(detail)?.[1];
  if (folder) {
    return {
      reason: REASONS.PathNotFound,
      summary: `The folder ${folder} of ${named(app)} is not in its repository, so nothing new is delivered.`,
      advice: 'Correct the Application’s path, or bring the folder back.',
    };
  }
  if (/live state/.test(message)) {
    return {
      summary: `Argo CD cannot compare ${named(app)} with the cluster, so nothing new is delivered: ${lastClauses(message, 3)}.`,
      advice: 'Correct the field or namespace that the message names.',
    };
  }
  const { advice = 'Correct the file or value that the message names.' } = readFetchFailure(
    message,
    undefined,
  );
  return {
    reason: REASONS.RenderFailed,
    summary: `Argo CD cannot render the manifests of ${named(app)}, so nothing new is delivered: ${detail}.`,
    advice: `${advice} Argo CD caches this error, so refresh it hard afterwards.`,
    command: argocdCommand('get', app, '--hard-refresh'),
    action: 'reconcile',
  };
}

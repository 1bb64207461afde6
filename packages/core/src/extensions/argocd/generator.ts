import {
  afterGrace,
  conditionIs,
  gist,
  isKind,
  judgingWith,
  kubectl,
  named,
  parseObjectKey,
  problemOf,
  RELEASE_ONLY,
  reported,
  type ToolProblem,
  type View,
} from '../../extension';
import { APPLICATION_SET, type Application, type ApplicationSet } from './kinds';
import { ARGOCD_REASONS } from './reasons';

/** Other errors are about single Applications, and the rest are still updated. */
const STOPS_ALL = ['ApplicationGenerationFromParamsError', 'RenderTemplateParamsError'];

/** The ApplicationSet that made this Application. */
export function generatorOf(view: View, { owner }: Application): ApplicationSet | undefined {
  return owner && isKind(parseObjectKey(owner), APPLICATION_SET) ? view.byKey(owner) : undefined;
}

/** While its ApplicationSet cannot generate, an Application keeps its old spec and looks healthy. */
export function generatorProblem(view: View, app: Application): ToolProblem | undefined {
  const set = generatorOf(view, app);
  const error = set && conditionIs(set, 'ErrorOccurred', 'True');
  if (!error || !STOPS_ALL.includes(error.reason ?? '')) return undefined;
  const problem = afterGrace(
    judgingWith(view),
    problemOf(ARGOCD_REASONS.GeneratorFailed, {
      summary: `${named(set)} cannot generate its Applications, so it does not update ${named(app)}: ${gist(error.message)}.`,
      command: kubectl('describe', set),
      path: [set],
      since: error.at,
      conditions: reported(set, error),
    }),
  );
  // The Application still syncs its own source, and a short outage of a generator changes nothing.
  return { ...problem, ...(problem.countsAt && { status: 'healthy' }), effect: RELEASE_ONLY };
}

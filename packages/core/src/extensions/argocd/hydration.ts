import {
  gist,
  inProgress,
  named,
  problemOf,
  readFetchFailure,
  type ToolProblem,
} from '../../extension';
import type { Application } from './kinds';
import { ARGOCD_REASONS, RENDER_LOCALLY } from './reasons';
import { atRevision } from './revisions';

/** While the source hydrator fails, the synced branch stays as it was, so the Application is Synced and Healthy. */
export function hydrationProblem(app: Application): ToolProblem | undefined {
  const { phase, message = '', drySha } = app.data.hydration ?? {};
  const at = atRevision(drySha ? [drySha] : []);
  if (phase === 'Hydrating')
    return inProgress(ARGOCD_REASONS.Hydrating, `Argo CD is hydrating the manifests${at}.`);
  if (phase !== 'Failed') return undefined;
  const { transport, advice = RENDER_LOCALLY } = readFetchFailure(message, app.data.sources[0].url);
  // It has no `since`: each retry, two minutes apart, writes new times.
  return problemOf(ARGOCD_REASONS.HydrationFailed, {
    status: transport ? 'outdated' : 'failing',
    summary: `Argo CD cannot hydrate ${named(app)}${at}, so nothing new is deployed: ${gist(message)}.`,
    advice: `${advice} Argo CD tries again every few minutes.`,
  });
}

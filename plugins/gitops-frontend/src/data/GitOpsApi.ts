import { createApiRef, type ApiRef } from '@backstage/core-plugin-api';
import type {
  ActionPlan,
  ActionResult,
  Route,
  RouteAnswer,
  RouteParams,
} from '@gitops-health/plugin-gitops-common';

/** All that the pages ask of the backend. @public */
export interface GitOpsApi {
  /** Rejects with a `ResponseError` where the backend answers with an error. */
  get<R extends Route>(route: R, params: RouteParams<R>): Promise<RouteAnswer<R>>;
  /** Runs a plan that `/v1/actions/{action}` gave. */
  run(plan: ActionPlan): Promise<ActionResult>;
}

/** Provide your own to mock or wrap the client. @public */
export const gitopsApiRef: ApiRef<GitOpsApi> = createApiRef({ id: 'plugin.gitops.client' });

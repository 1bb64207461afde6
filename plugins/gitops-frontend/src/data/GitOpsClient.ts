/* eslint new-cap: ['error', { capIsNewExceptions: ['GET', 'POST'] }] */
import type { DiscoveryApi, FetchApi } from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
import type {
  ActionPlan,
  ActionResult,
  paths,
  Route,
  RouteAnswer,
  RouteParams,
} from '@gitops-health/plugin-gitops-common';
import createClient, { type Client } from 'openapi-fetch';
import type { GitOpsApi } from './GitOpsApi';

// A request that hangs would leave old data on the page with no warning.
const TIMEOUT_SECONDS = 30;

/** Calls the backend's routes. @public */
export class GitOpsClient implements GitOpsApi {
  constructor(private readonly apis: { discoveryApi: DiscoveryApi; fetchApi: FetchApi }) {}

  async get<R extends Route>(route: R, params: RouteParams<R>): Promise<RouteAnswer<R>> {
    const { data } = await (await this.client()).GET<Route, object>(route, { params });
    return data as RouteAnswer<R>;
  }

  async run({ action, release: ref, token }: ActionPlan): Promise<ActionResult> {
    const options = { params: { path: { action } }, body: { ref, token } };
    const { data, error } = await (await this.client()).POST('/v1/actions/{action}', options);
    return data ?? (error as ActionResult);
  }

  private async client(): Promise<Client<paths>> {
    return createClient<paths>({
      baseUrl: await this.apis.discoveryApi.getBaseUrl('gitops'),
      fetch: request => this.send(request),
      querySerializer: { array: { style: 'form', explode: false } },
    });
  }

  private async send(request: Request): Promise<Response> {
    // In parts, since Backstage's fetch copies a Request and so uses up its body.
    const response = await this.apis.fetchApi
      .fetch(request.url, {
        method: request.method,
        headers: request.headers,
        body: (await request.text()) || undefined,
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      })
      .catch((error: Error) => {
        if (error.name !== 'TimeoutError') throw error;
        throw new Error(`The backend did not answer within ${TIMEOUT_SECONDS} seconds.`);
      });
    // A refusal comes as 409, and is a result like any other.
    if (response.ok || (response.status === 409 && request.method === 'POST')) return response;
    throw await ResponseError.fromResponse(response);
  }
}

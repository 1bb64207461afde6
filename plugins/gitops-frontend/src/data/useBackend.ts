/* eslint new-cap: ['error', { capIsNewExceptions: ['GET', 'POST'] }] */
import { discoveryApiRef, fetchApiRef, useApi } from '@backstage/core-plugin-api';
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
import { useMemo } from 'react';

// A request that hangs would leave old data on the page with no warning.
const TIMEOUT_MS = 30_000;

/** What a view is about: a catalog entity, or one release. */
export type Subject = { entity: string; ref?: never } | { ref: string; entity?: never };

export interface Backend {
  get<R extends Route>(route: R, params: RouteParams<R>): Promise<RouteAnswer<R>>;
  run(plan: ActionPlan): Promise<ActionResult>;
}

export function useBackend(): Backend {
  const discovery = useApi(discoveryApiRef);
  const fetchApi = useApi(fetchApiRef);

  return useMemo(() => {
    async function send(request: Request): Promise<Response> {
      // In parts, since Backstage's fetch copies a Request and so uses up its body.
      const response = await fetchApi.fetch(request.url, {
        method: request.method,
        headers: request.headers,
        body: (await request.text()) || undefined,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      // A refusal comes as 409, and is a result like any other.
      if (response.ok || (response.status === 409 && request.method === 'POST')) return response;
      throw await ResponseError.fromResponse(response);
    }

    const client = async (): Promise<Client<paths>> =>
      createClient<paths>({
        baseUrl: await discovery.getBaseUrl('gitops'),
        fetch: send,
        querySerializer: { array: { style: 'form', explode: false } },
      });

    return {
      async get<R extends Route>(route: R, params: RouteParams<R>) {
        const { data } = await (await client()).GET<Route, object>(route, { params });
        return data as RouteAnswer<R>;
      },
      async run({ action, release: ref, token }) {
        const options = { params: { path: { action } }, body: { ref, token } };
        const { data, error } = await (await client()).POST('/v1/actions/{action}', options);
        return data ?? (error as ActionResult);
      },
    };
  }, [discovery, fetchApi]);
}

export function statusCodeOf(error: Error | undefined): number | undefined {
  return error instanceof ResponseError ? error.statusCode : undefined;
}

/** The backend's own words where it gave any. */
export function messageOf(error: Error): string {
  return error instanceof ResponseError ? error.cause.message : error.message;
}

import { discoveryApiRef, fetchApiRef, useApi } from '@backstage/core-plugin-api';
import { ResponseError } from '@backstage/errors';
import type { ActionPlan, ActionResult } from '@gitops-health/plugin-gitops-common';
import { useMemo } from 'react';
import type { Request } from './requests';

// A request that hangs would leave old data on the page with no warning.
const TIMEOUT_MS = 30_000;

export interface Backend {
  get<Answer>(request: Request<Answer>): Promise<Answer>;
  run(plan: ActionPlan): Promise<ActionResult>;
}

export function useBackend(): Backend {
  const discovery = useApi(discoveryApiRef);
  const fetchApi = useApi(fetchApiRef);

  return useMemo(() => {
    async function send(path: string, init?: RequestInit): Promise<Response> {
      const base = await discovery.getBaseUrl('gitops');
      return fetchApi.fetch(`${base}/v1${path}`, {
        ...init,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
    }

    return {
      async get(request) {
        const response = await send(request);
        if (!response.ok) throw await ResponseError.fromResponse(response);
        return response.json();
      },
      async run({ action, release, token }) {
        const response = await send(`/actions/${action}`, {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify({ ref: release, token }),
        });
        // A refusal comes as 409, and is a result like any other.
        if (response.ok || response.status === 409) return response.json();
        throw await ResponseError.fromResponse(response);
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

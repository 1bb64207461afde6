import type { Entity } from '@backstage/catalog-model';
import { ConfigReader } from '@backstage/config';
import { ScmIntegrationsApi, scmIntegrationsApiRef } from '@backstage/integration-react';
import { catalogApiRef, EntityProvider, entityRouteRef } from '@backstage/plugin-catalog-react';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { registerMswTestHooks, renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { act, configure } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import type { ReactNode } from 'react';
import { useLocation, useNavigate, type NavigateFunction } from 'react-router-dom';
import { gitopsApiRef } from '../data/GitOpsApi';
import { GitOpsClient } from '../data/GitOpsClient';
import { diagnosticsRouteRef, rootRouteRef } from '../routes';

configure({ asyncUtilTimeout: 15_000 });
jest.setTimeout(60_000);

export const BASE_URL = 'http://backend.test/api/gitops';
export const ENTITY_PATH = '/entities/component/default/web';

export const entity: Entity = {
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name: 'web', namespace: 'default', annotations: { 'argocd/app-name': 'web' } },
};

export const client = new GitOpsClient({
  discoveryApi: { getBaseUrl: async () => BASE_URL },
  // jsdom's AbortSignal is not the one that Node's fetch takes.
  fetchApi: { fetch: (url, init) => fetch(url, { ...init, signal: null }) },
});

const owners = { 'relations.ownedBy': [{ value: 'group:default/payments', count: 1 }] };

export function failure(status: number, message: string) {
  return HttpResponse.json(
    { error: { name: 'Error', message }, response: { statusCode: status } },
    { status },
  );
}

/** The backend's routes on msw. An answer is a value, or a function of the query and the body. */
export function mockBackend() {
  const server = setupServer();
  registerMswTestHooks(server);
  const serve = (method: 'get' | 'post') => (path: string, answer: any) => {
    const calls: any[] = [];
    server.use(
      http[method](`${BASE_URL}/v1${path}`, async ({ request }) => {
        const input =
          method === 'get'
            ? Object.fromEntries(new URL(request.url).searchParams)
            : await request.json();
        calls.push(input);
        const value = typeof answer === 'function' ? await answer(input) : answer;
        return value instanceof Response ? value : HttpResponse.json(value);
      }),
    );
    return calls;
  };
  return { get: serve('get'), post: serve('post') };
}

/** Renders in an app of the legacy frontend system. */
export async function show(
  element: ReactNode,
  options: { at?: string; entity?: Entity; signals?: boolean; routes?: boolean } = {},
) {
  const listeners = new Set<(message: object) => void>();
  const signals = {
    subscribe: (_channel: string, listener: (message: object) => void) => {
      listeners.add(listener);
      return { unsubscribe: () => listeners.delete(listener) };
    },
  };
  let search = '';
  let navigate: NavigateFunction;
  function LocationSpy() {
    navigate = useNavigate();
    search = useLocation().search;
    return null;
  }

  const apis: any[] = [
    [gitopsApiRef, client],
    [catalogApiRef, { getEntityFacets: async () => ({ facets: owners }) }],
    [scmIntegrationsApiRef, ScmIntegrationsApi.fromConfig(new ConfigReader({}))],
    ...(options.signals === false ? [] : [[signalApiRef, signals]]),
  ];
  const view = await renderInTestApp(
    <TestApiProvider apis={apis}>
      <EntityProvider entity={options.entity ?? entity}>
        {element}
        <LocationSpy />
      </EntityProvider>
    </TestApiProvider>,
    {
      routeEntries: [options.at ?? '/'],
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
        ...(options.routes !== false && {
          '/gitops': rootRouteRef,
          '/diagnostics': diagnosticsRouteRef,
        }),
      },
    },
  );
  return {
    ...view,
    signal: () => act(async () => listeners.forEach(listener => listener({}))),
    back: () => act(async () => navigate(-1)),
    query: () => Object.fromEntries(new URLSearchParams(search)),
  };
}

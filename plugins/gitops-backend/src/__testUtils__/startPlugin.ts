import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { httpRouterServiceFactory } from '@backstage/backend-defaults/httpRouter';
import { schedulerServiceFactory } from '@backstage/backend-defaults/scheduler';
import { coreServices, createServiceFactory } from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices, startTestBackend } from '@backstage/backend-test-utils';
import request from 'supertest';
import gitops from '..';
import { CLUSTERS, GROUPS } from './company';
import { NOW, type Raw } from './objects';
import { servedRoutes } from './openApi';

jest.mock('../fleet/startWorker', () => require('./startWorker'));

export const ACTIONS = '/.backstage/actions/v1/actions';
export const LOG_LINE = 'panic: cannot reach the queue';

/** A user's name, `service:` and a subject, or `anonymous`. */
export type Caller = string;

export type TestPlugin = Awaited<ReturnType<typeof startPlugin>>;

const userInfo = createServiceFactory({
  service: coreServices.userInfo,
  deps: {},
  factory: () => ({
    async getUserInfo({ principal: { userEntityRef } }: any) {
      const group = GROUPS[userEntityRef.split('/')[1]];
      const groups = group ? [`group:default/${group}`] : [];
      return { userEntityRef, ownershipEntityRefs: [userEntityRef, ...groups] };
    },
  }),
});

/** Backstage's own router service, which also notes each route that the plugin adds. */
function recordingRouter(routes: string[]) {
  const real = httpRouterServiceFactory as any;
  return createServiceFactory({
    service: coreServices.httpRouter,
    deps: real.deps,
    async factory(deps: any) {
      const service = await real.factory(deps);
      const use = (handler: unknown) => {
        if (deps.plugin.getId() === 'gitops') routes.push(...servedRoutes(handler));
        service.use(handler);
      };
      return { ...service, use };
    },
  });
}

function credentialsOf(caller: Caller) {
  if (caller.startsWith('service:')) return mockCredentials.service(caller.split(':')[1]);
  return mockCredentials.user(`user:default/${caller}`);
}

function headersOf(caller: Caller, route: string): Record<string, string> {
  if (caller === 'anonymous') return {};
  const onBehalfOf = credentialsOf(caller);
  // Only a plugin, such as the MCP server, may invoke an action for a user.
  const isRelayed = caller.startsWith('service:') || route.startsWith(ACTIONS);
  return {
    authorization: isRelayed
      ? mockCredentials.service.header({ onBehalfOf, targetPluginId: 'gitops' })
      : mockCredentials.user.header(`user:default/${caller}`),
  };
}

function writeDump(folder: string, objects: Raw[]): string {
  fs.mkdirSync(folder);
  const list = { apiVersion: 'v1', kind: 'List', items: objects };
  fs.writeFileSync(path.join(folder, 'cluster.json'), JSON.stringify(list));
  for (const { metadata } of objects.filter(({ kind }) => kind === 'Pod')) {
    const logs = path.join(folder, 'logs', metadata.namespace, metadata.name);
    fs.mkdirSync(logs, { recursive: true });
    fs.writeFileSync(path.join(logs, 'app.previous.log'), `password=hunter2hunter2\n${LOG_LINE}\n`);
  }
  return folder;
}

export async function eventually<T>(check: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await check();
    } catch (error) {
      if (attempt === 600) throw error;
      await sleep(100);
    }
  }
}

/** The whole plugin over HTTP, on dumps of the clusters, each in the environment of its own name. */
export async function startPlugin({
  features = [] as any[],
  clusters = CLUSTERS,
  gitopsHealth = {} as Raw,
  config = {} as Raw,
}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-backend-'));
  const removeFolder = () => fs.rmSync(folder, { recursive: true, force: true });
  const dumps = Object.entries(clusters).map(([name, objects]) => ({
    name,
    environment: name,
    dump: { path: writeDump(path.join(folder, name), objects), time: NOW },
  }));
  const data = {
    ...config,
    gitopsHealth: {
      environments: ['staging', 'production'],
      catalog: { refreshInterval: '1s' },
      ...gitopsHealth,
      clusters: [...dumps, ...(gitopsHealth.clusters ?? [])],
    },
  };
  const routes: string[] = [];
  const backend = await startTestBackend({
    features: [
      mockServices.rootConfig.factory({ data }),
      recordingRouter(routes),
      schedulerServiceFactory,
      userInfo,
      gitops,
      ...features,
    ],
  }).catch(error => {
    removeFolder();
    throw error;
  });

  const call = (route: string, as: Caller = 'admin', body?: object) => {
    const url = `/api/gitops${route}`;
    const server = request(backend.server);
    return (body ? server.post(url).send(body) : server.get(url)).set(headersOf(as, route));
  };
  const get = async (route: string, as?: Caller) => {
    const { status, body } = await call(route, as);
    if (status !== 200) throw new Error(`${route} gave ${status}: ${body.error?.message}`);
    return body;
  };
  return {
    // Backstage adds routes of its own under /.backstage and /.well-known, and /openapi.json.
    routes: routes.filter(route => !/ \/(\.|openapi)/.test(route)),
    call,
    get,
    entity: (name: string, as?: Caller) => get(`/v1/entities/component/default/${name}`, as),
    async stop() {
      await backend.stop();
      removeFolder();
    },
  };
}

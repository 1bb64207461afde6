import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { toRecord } from '@gitops-health/core';
import { remoteFleet } from '../../__testUtils__/remoteFleet';
import { readSettings } from '../../config/readSettings';
import { createServices } from '../../createServices';
import { CapturedEvidence } from '../CapturedEvidence';
import { HistoryQueries } from '../HistoryQueries';
import { Recorder } from '../Recorder';
import { MINUTE, START } from './observations';
import { openStore } from './store';

export const LOG_LINE = 'panic: cannot reach the queue';

const TEAMS: Record<string, string> = { alice: 'team-a', bob: 'team-b' };

// Rises across replicas, as the versions of one cluster do.
let resourceVersion = 0;

/** `alice` has every right on the entities of team-a, `bob` on team-b's, and `reader` all but logs. */
function policyFor(entities: any[]): any {
  const decide = ({ permission, resourceRef }: any, { credentials }: any) => {
    const user = credentials.principal.userEntityRef?.split('/')[1] ?? 'admin';
    if (user === 'admin') return 'ALLOW';
    if (user === 'reader') return permission.name.includes('logs') ? 'DENY' : 'ALLOW';
    if (permission.type === 'basic') return user === 'olga' ? 'ALLOW' : 'DENY';
    if (!resourceRef) return 'CONDITIONAL';
    const entity = entities.find(({ metadata }) => resourceRef.endsWith(`/${metadata.name}`));
    return entity?.spec.owner === TEAMS[user] ? 'ALLOW' : 'DENY';
  };
  const conditions = { resourceType: 'catalog-entity', rule: 'HAS_SPEC', params: { key: 'owner' } };
  const answer = async (requests: any[], options: any) =>
    requests.map(request => ({ result: decide(request, options), conditions }));
  return { authorize: answer, authorizeConditional: answer };
}

/** The real fleet, claims and recorder on the cluster `production`, moved on by hand. */
export async function startReplica(
  knex: any,
  {
    objects = [],
    entities = [],
    gitopsHealth = {},
    permission = {},
    limits,
    synced = true,
    lastKnown,
  }: any,
) {
  const store = openStore(knex);
  const settings = readSettings(mockServices.rootConfig({ data: { gitopsHealth, permission } }));
  const catalog = catalogServiceMock({ entities });
  const permissions = policyFor(entities);
  const { fleet, local, calls } = remoteFleet({ grace: settings.grace });
  const services = await createServices({
    config: mockServices.rootConfig(),
    lifecycle: mockServices.lifecycle.mock(),
    fleet,
    settings,
    catalog,
    logger: store.logger,
    auth: mockServices.auth(),
    httpAuth: mockServices.httpAuth(),
    userInfo: {
      async getUserInfo({ principal: { userEntityRef } }: any) {
        const team = TEAMS[userEntityRef.split('/')[1]];
        return { userEntityRef, ownershipEntityRefs: team ? [`group:default/${team}`] : [] };
      },
    },
    permissions,
  });
  const { claims, queries, access } = services;
  const readLog = jest
    .spyOn(fleet, 'readExcerpt')
    .mockImplementation(async log => ({ ...log, lines: [LOG_LINE] }));
  const context: any = { ...services, logger: store.logger };
  const recorder = new Recorder(context, store, limits);
  const captured = new CapturedEvidence(store.reader, claims);
  queries.useCapturedEvidence(report => captured.of(report));

  const connect = (name: string, known?: string[]) => {
    const added = local.addCluster({ name, environment: name }, known);
    for (const { group, kind } of local.registry.kinds.all)
      added.cover({ group, kind, state: 'current' });
    added.setConnection('connected');
    return added;
  };
  const sink = connect('production', lastKnown);
  const recordOf = (object: any, cluster = 'production') => {
    const metadata = { resourceVersion: String(++resourceVersion), ...object.metadata };
    return toRecord({ name: cluster, kinds: local.registry.kinds }, { ...object, metadata })!;
  };
  const viewer = (user: string) => access.viewer(mockCredentials.user(`user:default/${user}`));
  const look = async () => {
    await fleet.settle();
    await recorder.look();
  };
  const replica = {
    ...store,
    ...services,
    local,
    calls,
    recorder,
    permissions,
    sink,
    readLog,
    viewer,
    look,
    /** Adds a further cluster. Its first lists have not ended. */
    addCluster(name: string, itsObjects: any[]) {
      const added = connect(name);
      itsObjects.forEach(object => added.put(recordOf(object, name)));
      return added;
    },
    put: (...changed: any[]) => changed.flat().forEach(object => sink.put(recordOf(object))),
    remove: (...gone: any[]) => gone.flat().forEach(object => sink.remove(recordOf(object))),
    /** Until all that has changed is in the database. */
    async settle() {
      await look();
      while (recorder.buffer.size > 0) await recorder.buffer.flush();
    },
    async change(...changed: any[]) {
      replica.put(...changed);
      await replica.settle();
    },
    history: (request: any, user = 'admin') =>
      new HistoryQueries(context, store.reader).page(viewer(user), { limit: 50, ...request }),
    /** Who is sent what, a minute from now. */
    async notices() {
      await store.dispatchAt((Date.now() - START) / MINUTE + 1);
      return store.sent.map(sent => `${sent.recipients.entityRef}: ${sent.payload.title}`).sort();
    },
  };

  replica.put(objects);
  if (synced) sink.markSynced();
  await services.catalog.refresh();
  await replica.settle();
  return replica;
}

/** The objects of a workload, with another image in its templates and Pod. */
export function withImage(objects: any[], tag: string): any[] {
  return JSON.parse(JSON.stringify(objects).replaceAll('-image:1', `-image:${tag}`));
}

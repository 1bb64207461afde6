import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import type { Entity } from '@backstage/catalog-model';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { toRecord, type ClusterSink } from '@gitops-health/core';
import { readSettings } from '../config/readSettings';
import { clusterSchema } from '../config/schema';
import { createServices } from '../createServices';
import { NOW, type Raw } from './objects';
import { remoteFleet } from './remoteFleet';

interface Options {
  clusters: Record<string, Raw[]>;
  entities: Entity[];
  /** More settings, by cluster. */
  settings?: Record<string, Raw>;
  gitopsHealth?: Raw;
  config?: Raw;
}

/** The plugin's services without HTTP, on clusters that a test can change, for a user who may do all. */
export async function servicesWith({ clusters, entities, ...options }: Options) {
  const gitopsHealth = { environments: ['staging', 'production'], ...options.gitopsHealth };
  const settings = readSettings(
    mockServices.rootConfig({ data: { gitopsHealth, ...options.config } }),
  );
  const backstageCatalog = catalogServiceMock({ entities });
  const { fleet, local, calls } = remoteFleet({ grace: settings.grace });
  const services = await createServices({
    config: mockServices.rootConfig(),
    lifecycle: mockServices.lifecycle.mock(),
    fleet,
    settings,
    catalog: backstageCatalog,
    logger: mockServices.logger.mock(),
    auth: mockServices.auth(),
    httpAuth: mockServices.httpAuth(),
    permissions: mockServices.permissions(),
    userInfo: mockServices.userInfo({ ownershipEntityRefs: ['group:default/team-b'] }),
  });

  const sinks: Record<string, ClusterSink> = {};
  const put = async (cluster: string, objects: Raw[]) => {
    for (const record of objects.flatMap(object => toRecord(sinks[cluster], object) ?? [])) {
      sinks[cluster].put(record);
      sinks[cluster].cover({ group: record.group, kind: record.kind, state: 'current' });
    }
    await services.fleet.settle();
  };
  for (const [name, objects] of Object.entries(clusters)) {
    const cluster = clusterSchema.parse({ name, environment: name, ...options.settings?.[name] });
    jest.spyOn(fleet, 'addCluster').mockImplementationOnce(async ({ environment, aliases }) => {
      sinks[name] = local.addCluster({ name, environment, aliases, frozenAt: Date.parse(NOW) });
      return { aliases, writable: false };
    });
    await services.clusters.add(cluster, { source: { type: 'dump', path: '' } });
    await put(name, objects);
    sinks[name].markSynced();
  }
  await services.fleet.settle();
  await services.catalog.refresh();

  const viewer = services.access.viewer(mockCredentials.user());
  return {
    ...services,
    backstageCatalog,
    viewer,
    sinks,
    calls,
    put,
    async remove(cluster: string, object: Raw) {
      sinks[cluster].remove(toRecord(sinks[cluster], object)!);
      await services.fleet.settle();
    },
    entity: (name: string) => services.queries.entity(viewer, `component:default/${name}`),
  };
}

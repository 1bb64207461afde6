// The catalog takes tens of milliseconds to process an entity. So it processes one template for each
// tool, and the rows that it wrote for those are copied for every service.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import knex from 'knex';
import { type CatalogEntity, component, type Portal } from '../../e2e/harness/portal';
import type { Service } from '../fleet/services';

export const CLUSTER = 'bench';
/** The same cluster, as the Kubernetes plugin sees it through the relay. */
export const CACHED_CLUSTER = 'cached';
/** A member of every team, under a policy that allows by ownership. */
export const USER = 'engineer';

const TWINS = 50;
const RELEASE_ANNOTATIONS = {
  flux: { 'gitops-health.dev/releases': 'Kustomization/flux-system/blank-name' },
  argocd: { 'argocd/app-name': 'blank-name' },
  helm: { 'gitops-health.dev/releases': 'Helm/blank-namespace/blank-name' },
};
/** The catalog's tables, each with the column that holds an entity's id. */
const TABLES = {
  refresh_state: 'entity_id',
  final_entities: 'entity_id',
  search: 'entity_id',
  relations: 'originating_entity_id',
};
const ROWS_PER_INSERT = 200;

type Row = Record<string, unknown>;

export const TEMPLATES: CatalogEntity[] = Object.entries(RELEASE_ANNOTATIONS).map(([tool, own]) => {
  const annotations = {
    'backstage.io/kubernetes-id': 'blank-id',
    'backstage.io/kubernetes-cluster': 'blank-cluster',
    ...own,
  };
  return component(`blank-${tool}`, annotations, { owner: 'blank-team' });
});

/** The services that have a second entity, which sends the Kubernetes plugin through the relay. */
export function twinned(services: Service[]): Service[] {
  return services.slice(0, TWINS);
}

export function twinName({ name }: Service): string {
  return `${name}-cached`;
}

/** The portal must have processed the templates, and be stopped. */
export async function fillCatalog(portal: Portal, services: Service[]): Promise<void> {
  const connection = { filename: path.join(portal.folder, 'db', 'catalog.sqlite') };
  const database = knex({ client: 'better-sqlite3', connection, useNullAsDefault: true });
  const entities = [
    ...services.map(service => blanksOf(service, service.name, CLUSTER)),
    ...twinned(services).map(service => blanksOf(service, twinName(service), CACHED_CLUSTER)),
  ];
  const copying = database.transaction(async tx => {
    for (const tool of Object.keys(RELEASE_ANNOTATIONS)) {
      const entity_ref = `component:default/blank-${tool}`;
      const { entity_id: id } = await tx('refresh_state').where({ entity_ref }).first();
      for (const [table, column] of Object.entries(TABLES)) {
        const rows = JSON.stringify(await tx(table).where(column, id)).replaceAll(id, 'blank-uid');
        const copies = entities
          .filter(blanks => tool in blanks)
          .flatMap((blanks): Row[] =>
            JSON.parse(rows.replace(/blank-([a-z]+)/g, (_, blank) => blanks[blank])),
          );
        await tx.batchInsert(table, copies, ROWS_PER_INSERT);
      }
    }
  });
  await copying.finally(() => database.destroy());
}

function blanksOf(service: Service, name: string, cluster: string): Record<string, string> {
  const { tool, namespace, team } = service;
  return { [tool]: name, name, id: service.name, namespace, team, cluster, uid: randomUUID() };
}

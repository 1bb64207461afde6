// The catalog takes tens of milliseconds to process an entity. So it processes one template for each
// tool, and the rows that it wrote for those are copied for every service.
import { randomUUID } from 'node:crypto';
import knex, { type Knex } from 'knex';
import { type CatalogEntity, component } from '../../e2e/harness/portal';
import { LARGE_TEAM, type Service, TEAMS } from '../fleet/services';

export const CLUSTER = 'bench';
/** The same cluster, as the Kubernetes plugin sees it through the relay. */
export const CACHED_CLUSTER = 'cached';
/** A member of every team, under a policy that allows by ownership. */
export const USER = 'engineer';
/**
 * The same, for timed lookups alone. Any list or search would leave the user's permissions on many
 * entities in the plugin's cache, and lookups would then seem faster than the empty route.
 */
export const LOOKUP_USER = 'visitor';
const GROUPS = [LARGE_TEAM, ...TEAMS, 'on-call'];
export const USERS = { [USER]: GROUPS, [LOOKUP_USER]: GROUPS };

const TWINS = 50;
const RELEASES = 'gitops-health.dev/releases';
const RELEASE_ANNOTATIONS = {
  flux: { [RELEASES]: 'blank-cluster:Kustomization/flux-system/blank-release' },
  helmrelease: { [RELEASES]: 'blank-cluster:HelmRelease/blank-namespace/blank-release' },
  argocd: { 'argocd/app-name': 'blank-release', 'argocd/instance-name': 'blank-cluster' },
  helm: { [RELEASES]: 'blank-cluster:Helm/blank-namespace/blank-release' },
  shared: {},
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

/** A service in one cluster. */
export type Placed = Service & { cluster: string };

export const TEMPLATES: CatalogEntity[] = Object.entries(RELEASE_ANNOTATIONS).map(([tool, own]) => {
  const annotations = {
    'backstage.io/kubernetes-id': 'blank-id',
    'backstage.io/kubernetes-cluster': 'blank-cluster',
    ...own,
  };
  return component(`blank-${tool}`, annotations, { owner: 'blank-team' });
});

/** Second entities for some services, which send the Kubernetes plugin through the relay. */
export function twinsOf(services: Service[]): Placed[] {
  return services
    .slice(0, TWINS)
    .map(each => ({ ...each, entity: `${each.name}-cached`, cluster: CACHED_CLUSTER }));
}

/** A portal must have processed the templates, and be stopped. */
export async function fillCatalog(catalog: Knex.Config, services: Placed[]): Promise<void> {
  const database = knex({ ...catalog, useNullAsDefault: true });
  const entities = [...new Map(services.map(each => [each.entity, blanksOf(each)])).values()];
  const copying = database.transaction(async tx => {
    for (const tool of Object.keys(RELEASE_ANNOTATIONS)) {
      const entity_ref = `component:default/blank-${tool}`;
      const { entity_id: id } = await tx('refresh_state').where({ entity_ref }).first();
      for (const [table, column] of Object.entries(TABLES)) {
        const rows = JSON.stringify(await tx(table).where(column, id))
          .replaceAll(id, 'blank-uid')
          // As a portal starts, the harness counts the entities that have its stamp.
          .replaceAll('e2e/stamp', 'e2e/copy');
        const copies = entities
          .filter(blanks => tool in blanks)
          .flatMap((blanks): Row[] =>
            JSON.parse(rows.replace(/blank-([a-z]+)/g, (_, blank) => blanks[blank])),
          );
        await tx.batchInsert(table, copies, ROWS_PER_INSERT);
      }
    }
    await makeOwnOwner(tx, `group:default/${LARGE_TEAM}`);
  });
  await copying.finally(() => database.destroy());
}

/** Nobody owns a Group, so the policy would not show it to its members. */
async function makeOwnOwner(tx: Knex, entity_ref: string): Promise<void> {
  const row = await tx('final_entities').where({ entity_ref }).first();
  const entity = JSON.parse(row.final_entity);
  entity.relations.push({ type: 'ownedBy', targetRef: entity_ref });
  await tx('final_entities')
    .where({ entity_ref })
    .update({ final_entity: JSON.stringify(entity) });
}

function blanksOf(service: Placed): Record<string, string> {
  const { tool, entity, name, namespace, team, cluster } = service;
  const id = tool === 'shared' ? entity : name;
  return { [tool]: entity, release: name, id, namespace, team, cluster, uid: randomUUID() };
}

import { ServiceUnavailableError } from '@backstage/errors';
import {
  LEASE_MS,
  type Assignments,
  type ClusterHead,
  type Confirmation,
  type FiledRows,
  type FleetTables,
  type Lease,
  type RowBatch,
  type StoredChange,
  type Watcher,
} from '@gitops-health/core';
import type { Knex } from 'knex';
import { errorMessage } from './errorMessage';

/** A connection whose server has gone would otherwise be waited for until TCP gives up. */
const TIMEOUT_MS = 15_000;
const FEW_ROWS = 50;
const HOLDS_LEASE = 'name = :cluster and epoch = :epoch';

/** Each write is one statement, so a watcher that freezes holds no lock. */
export class PostgresTables implements FleetTables {
  constructor(private readonly database: { client(): Promise<Knex> }) {}

  async renew(watcher: Watcher): Promise<Assignments> {
    await this.query(
      `with added as (
         insert into fleet_clusters (name)
         select unnest(:clusters::text[]) except select name from fleet_clusters order by 1
         on conflict do nothing
       )
       insert into fleet_watchers values (:id, :clusters, :unusable, now() + :ms * interval '1 ms')
       on conflict (id) do update
       set clusters = excluded.clusters, unusable = excluded.unusable, alive_until = excluded.alive_until`,
      { ...watcher, ms: LEASE_MS },
    );
    const [assignments] = await this.query<Assignments>(
      `select
         (select coalesce(json_agg(w), '[]') from (
            select id, clusters, unusable, alive_until > now() as "isAlive" from fleet_watchers) w) as watchers,
         (select coalesce(json_agg(c), '[]') from (
            select name as cluster, watcher, epoch, seq, destinations from fleet_clusters) c) as leases`,
    );
    return assignments;
  }

  async move({ cluster, epoch }: Lease, watcher: string): Promise<boolean> {
    // A frozen watcher may be in the middle of writing history.
    const moved = await this.query(
      `update fleet_clusters set watcher = :watcher, epoch = epoch + 1, fresh_until = null
       where name = (
         select name from fleet_clusters where name = :cluster and epoch = :epoch for update skip locked
       ) returning name`,
      { cluster, epoch, watcher },
    );
    return moved.length > 0;
  }

  async leave(watcher: string): Promise<void> {
    await this.query(
      `with gone as (delete from fleet_watchers where id = :watcher)
       update fleet_clusters set watcher = null, epoch = epoch + 1, fresh_until = null
       where watcher = :watcher`,
      { watcher },
    );
  }

  async rowIds(cluster: string): Promise<string[]> {
    const [{ ids }] = await this.query<{ ids: string[] | null }>(
      'select json_agg(id) as ids from fleet_rows where cluster = :cluster',
      { cluster },
    );
    return ids ?? [];
  }

  async write(lease: Lease, { rows, removedIds, refs }: RowBatch): Promise<number | undefined> {
    const [written] = await this.query<{ seq: string }>(
      `with lease as (
         update fleet_clusters set seq = seq + 1 where ${HOLDS_LEASE} and seq = :seq returning seq
       ), written as (
         insert into fleet_rows as old (id, cluster, key, index_ids, value, search_text)
         select id, :cluster, key, string_to_array(index_ids, ' '), value, search_text
         from lease, unnest(:ids::text[], :keys::text[], :indexIds::text[], :values::bytea[], :texts::text[])
           as given (id, key, index_ids, value, search_text)
         on conflict (id) do update
         set index_ids = excluded.index_ids, value = excluded.value, search_text = excluded.search_text
         where (old.index_ids, old.value, old.search_text)
           is distinct from (excluded.index_ids, excluded.value, excluded.search_text)
         returning id, index_ids
       ), removed as (
         delete from fleet_rows using lease where id = any(:removedIds::text[]) returning id
       ), changed as (
         select id from written union all select id from removed
       ), filed as (
         -- This statement still reads the table as it was, so a pair that is here once has come or gone.
         select id, unnest(index_ids) as index_id from written union all
         select id, unnest(index_ids) from fleet_rows where id = any(array(select id from changed))
       )
       insert into fleet_changes (cluster, seq, refs, ids)
       select :cluster, seq, :refs, array(
         select id from changed union select index_id from filed group by id, index_id having count(*) = 1
       ) from lease returning seq`,
      {
        ...lease,
        ids: rows.map(({ id }) => id),
        // As JSON, any text can be stored.
        keys: rows.map(({ key }) => JSON.stringify(key)),
        refs: JSON.stringify(refs),
        indexIds: rows.map(({ indexIds }) => indexIds.join(' ')),
        values: rows.map(({ value }) => value),
        texts: rows.map(({ searchText }) => (searchText ? withoutNul(searchText) : null)),
        removedIds,
      },
    );
    return written && Number(written.seq);
  }

  async confirm(
    lease: Lease,
    { freshForMs, heardAt, destinations }: Confirmation,
  ): Promise<boolean> {
    const confirmed = await this.query(
      `update fleet_clusters set
         fresh_until = now() + :freshForMs * interval '1 ms',
         confirmed_at = now(),
         heard_at = coalesce(:heardAt, heard_at),
         destinations = coalesce(:destinations, destinations)
       where ${HOLDS_LEASE} and seq >= :seq returning name`,
      { ...lease, freshForMs, heardAt: heardAt ?? null, destinations: destinations ?? null },
    );
    return confirmed.length > 0;
  }

  async heads(): Promise<ClusterHead[]> {
    const heads = await this.query<ClusterHead>(
      `select name as cluster, seq::float8, heard_at::float8 as "heardAt",
         coalesce(1000 * extract(epoch from fresh_until - now()), 0)::float8 as "freshForMs"
       from fleet_clusters`,
    );
    return heads.map(head => ({ ...head, heardAt: head.heardAt ?? undefined }));
  }

  changes(cluster: string, afterSeq: number): Promise<StoredChange[]> {
    return this.query(
      `select seq::float8, to_json(ids) as ids, refs::json from fleet_changes
       where cluster = :cluster and seq > :afterSeq order by seq`,
      { cluster, afterSeq },
    );
  }

  async values(ids: string[]): Promise<(Uint8Array | null)[]> {
    const rows = await this.query<{ id: string; value: Uint8Array }>(
      'select id, value from fleet_rows where id = any(:ids)',
      { ids },
    );
    const byId = new Map(rows.map(({ id, value }) => [id, value]));
    return ids.map(id => byId.get(id) ?? null);
  }

  filed(indexIds: string[], withValues: string[] = []): Promise<FiledRows[]> {
    const filed = 'from fleet_rows where index_ids @> array[index_id]';
    return this.query(
      `select keys,
         case when total <= :few and index_id = any(:withValues::text[])
           then array(select value ${filed} order by id) else '{}' end as values
       from unnest(:indexIds::text[]) with ordinality as given (index_id, place),
         lateral (select coalesce(json_agg(key::json order by id), '[]') as keys, count(*) as total ${filed}) found
       order by place`,
      { indexIds, withValues, few: FEW_ROWS },
    );
  }

  async search(text: string): Promise<string[]> {
    const [{ keys }] = await this.query<{ keys: string[] | null }>(
      `select json_agg(key::json) as keys from fleet_rows
       where search_text is not null and strpos(search_text, :text) > 0`,
      { text: withoutNul(text) },
    );
    return keys ?? [];
  }

  /** Deletes old changes, watchers that are long gone, and the clusters that none of the rest knows. */
  async deleteOld(): Promise<void> {
    await this.query(
      `with changes as (delete from fleet_changes where written_at < now() - interval '2 minutes')
       delete from fleet_watchers where alive_until < now() - interval '1 day'`,
    );
    await this.query(
      `delete from fleet_clusters
       where name not in (select unnest(clusters) from fleet_watchers)
         and confirmed_at < now() - interval '1 day'`,
    );
  }

  private async query<Row>(sql: string, bindings: object = {}): Promise<Row[]> {
    try {
      const knex = await this.database.client();
      return (await knex.raw(sql, bindings as Knex.ValueDict).timeout(TIMEOUT_MS)).rows;
    } catch (error) {
      throw new ServiceUnavailableError(`The database cannot be used: ${errorMessage(error)}`);
    }
  }
}

/** Those of the clusters that a watcher has. None of them can move until the transaction ends. */
export async function heldClusters(
  tx: Knex.Transaction,
  watcher: string,
  clusters: string[],
): Promise<string[]> {
  return tx('fleet_clusters')
    .where({ watcher })
    .whereIn('name', clusters)
    .forKeyShare()
    .pluck('name');
}

/** PostgreSQL's text cannot hold it. */
function withoutNul(text: string): string {
  return text.replaceAll('\0', '\ufffd');
}

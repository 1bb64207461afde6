// @ts-check

// The tables of the roles `watcher` and `api`. They hold only what can be read from the clusters again.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  if (knex.client.dialect !== 'postgresql') return;
  await knex.raw(`
    create table fleet_watchers (
      id text primary key,
      clusters text[] not null,
      unusable text[] not null,
      alive_until timestamptz not null
    );

    create table fleet_clusters (
      name text primary key,
      watcher text,
      epoch integer not null default 0,
      seq bigint not null default 0,
      fresh_until timestamptz,
      confirmed_at timestamptz not null default now(),
      heard_at bigint,
      destinations text[] not null default '{}',
      -- With this, "for key share" keeps a cluster with its watcher, and blocks no other update.
      unique (name, watcher)
    );

    create table fleet_rows (
      id text collate "C" primary key,
      cluster text not null references fleet_clusters on delete cascade,
      key text not null,
      index_ids text[] collate "C" not null,
      value bytea not null,
      search_text text
    ) with (fillfactor = 80);
    create index on fleet_rows (cluster);
    create index on fleet_rows using gin (index_ids) with (fastupdate = off);
    create index on fleet_rows (id) where search_text is not null;

    create table fleet_changes (
      cluster text references fleet_clusters on delete cascade,
      seq bigint,
      ids text[] not null,
      refs text not null,
      written_at timestamptz not null default now(),
      primary key (cluster, seq)
    );
  `);
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const table of ['fleet_changes', 'fleet_rows', 'fleet_clusters', 'fleet_watchers']) {
    await knex.schema.dropTableIfExists(table);
  }
};

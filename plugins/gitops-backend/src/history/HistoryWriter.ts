import { pace } from '@gitops-health/core';
import type { Knex } from 'knex';
import { heldClusters } from '../database/PostgresTables';
import { enqueueAlarmEvents } from './enqueueAlarmEvents';
import { batchesOf, type PluginDatabase } from '../database/PluginDatabase';
import type { Observation } from './Observation';
import { type EntryRow, fromEntryRow, stateOf, type SubjectRow, toEntryRow } from './rows';
import { subjectId } from './records';
import { openSeqs, Timeline } from './Timeline';
import { advance } from './advance';
import { isOlder } from './versions';

const MAX_RACES_LOST = 10;

interface Draft {
  row: SubjectRow;
  timeline: Timeline;
  holdersChanged: boolean;
  refused: Observation[];
}

/** Records observations by compare-and-set, so that of several replicas one writes each transition. */
export class HistoryWriter {
  private readonly firstSeen = new Map<string, number>();

  constructor(
    private readonly database: PluginDatabase,
    private readonly maxEntries: number,
    /** Set for a watcher. What it saw in a cluster that it has lost is left to the one that has it. */
    private readonly watcher?: string,
  ) {}

  /**
   * Writes one batch, each subject's observations in their order. Safe to repeat after an error.
   *
   * @returns Those that were refused, as older than what is recorded.
   */
  async record(observations: readonly Observation[]): Promise<Observation[]> {
    const waiting = new Map<string, Observation[]>();
    for (const observation of observations) {
      const id = subjectId(observation);
      waiting.set(id, [...(waiting.get(id) ?? []), observation]);
      await this.noteCluster(observation);
    }

    const refused: Observation[] = [];
    for (let lost = 0; waiting.size > 0; lost++) {
      if (lost > MAX_RACES_LOST) throw new Error('Other replicas kept writing the same releases');
      const drafts = await this.draft(waiting);
      await pace();
      const losers = await this.commit(drafts.filter(({ timeline }) => timeline.hasChanged()));
      for (const draft of drafts.filter(({ row }) => !losers.has(row.id))) {
        refused.push(...draft.refused);
        waiting.delete(draft.row.id);
      }
    }
    return refused;
  }

  private async noteCluster({ cluster, watchedSince }: Observation): Promise<void> {
    if (this.firstSeen.has(cluster)) return;
    const knex = await this.database.client();
    await knex('clusters')
      .insert({ name: cluster, first_seen_at: watchedSince })
      .onConflict('name')
      .ignore();
    const row = await knex('clusters').where({ name: cluster }).first();
    this.firstSeen.set(cluster, Number(row.first_seen_at));
  }

  private async draft(waiting: Map<string, Observation[]>): Promise<Draft[]> {
    const stored = await this.load([...waiting.keys()]);
    return [...waiting].map(([id, observations]) => {
      const { version, timeline } = stored.get(id) ?? { version: 0, timeline: new Timeline() };
      const { state } = timeline;
      const { ref, entityRef, cluster } = observations[0];
      const holders = state.holders.join();
      const refused: Observation[] = [];
      for (const observation of observations) {
        if (!observation.action && isOlder(observation, state)) refused.push(observation);
        else advance(timeline, observation, this.firstSeen.get(cluster) ?? 0);
      }
      const row: SubjectRow = {
        id,
        release_ref: ref,
        entity_ref: entityRef ?? null,
        cluster,
        version: version + 1,
        updated_at: state.observedAt,
        removed_at: state.removedAt ?? null,
        state: JSON.stringify(state),
      };
      return { row, timeline, refused, holdersChanged: state.holders.join() !== holders };
    });
  }

  private async load(ids: string[]): Promise<Map<string, { version: number; timeline: Timeline }>> {
    const knex = await this.database.client();
    const rows = await knex<SubjectRow>('subjects').whereIn('id', ids);
    const subjects = rows.map(row => ({ ...row, state: stateOf(row) }));
    const keys = subjects.flatMap(({ id, state }) => openSeqs(state).map(seq => [id, seq]));
    const entries: EntryRow[] = [];
    for (const batch of batchesOf(keys)) {
      const found = await knex('entries')
        // SQLite scans the table for a list of pairs, unless it is also given the first column.
        .whereIn('subject_id', ids)
        .whereIn(['subject_id', 'seq'], batch);
      entries.push(...found);
    }
    return new Map(
      subjects.map(({ id, version, state }) => {
        const own = entries.filter(entry => entry.subject_id === id).map(fromEntryRow);
        return [id, { version, timeline: new Timeline(state, own) }];
      }),
    );
  }

  /** Gives the subjects that another replica has written since they were read. */
  private async commit(drafts: Draft[]): Promise<Set<string>> {
    const losers = new Set(drafts.map(({ row }) => row.id));
    if (drafts.length === 0) return losers;
    await this.database.transaction(async tx => {
      const clusters = [...new Set(drafts.map(({ row }) => row.cluster))];
      const held = this.watcher ? await heldClusters(tx, this.watcher, clusters) : clusters;
      const allowed = drafts.filter(({ row }) => held.includes(row.cluster));
      for (const { row } of drafts) if (!held.includes(row.cluster)) losers.delete(row.id);
      if (allowed.length === 0) return;
      // All replicas take their locks in one order, and so can't deadlock.
      const rows = allowed.map(({ row }) => row).sort((a, b) => (a.id < b.id ? -1 : 1));
      const written = await tx<SubjectRow>('subjects')
        .insert(rows)
        .onConflict('id')
        .merge()
        .whereRaw('subjects.version = excluded.version - 1')
        .returning('id');
      for (const { id } of written) losers.delete(id);
      const winners = allowed.filter(({ row }) => !losers.has(row.id));
      await this.writeEntries(tx, winners);
      await writeHolders(tx, winners);
      await enqueueAlarmEvents(
        tx,
        winners.map(({ row, timeline }) => ({ subjectId: row.id, events: timeline.alarmEvents })),
      );
    });
    return losers;
  }

  private async writeEntries(tx: Knex.Transaction, drafts: Draft[]): Promise<void> {
    const entriesOf = (id: string): Knex.QueryBuilder => tx('entries').where({ subject_id: id });
    for (const { row, timeline } of drafts) {
      const dropped = timeline.droppedSeqs();
      if (dropped.length > 0) await entriesOf(row.id).whereIn('seq', dropped).delete();
    }
    const rows = drafts.flatMap(({ row, timeline }) =>
      timeline.changedEntries().map(entry => toEntryRow(row.id, entry)),
    );
    for (const batch of batchesOf(rows)) {
      await tx('entries').insert(batch).onConflict(['subject_id', 'seq']).merge();
    }
    for (const { row, timeline } of drafts) {
      const surplus = timeline.state.seq - this.maxEntries;
      if (surplus > 0) await entriesOf(row.id).where('seq', '<=', surplus).delete();
    }
  }
}

async function writeHolders(tx: Knex.Transaction, drafts: Draft[]): Promise<void> {
  const changed = drafts.filter(({ holdersChanged }) => holdersChanged);
  if (changed.length === 0) return;
  const ids = changed.map(({ row }) => row.id);
  await tx('holders').whereIn('subject_id', ids).delete();
  const rows = changed.flatMap(({ row, timeline }) =>
    timeline.state.holders.map(holder => ({ subject_id: row.id, entity_ref: holder })),
  );
  for (const batch of batchesOf(rows)) await tx('holders').insert(batch);
}

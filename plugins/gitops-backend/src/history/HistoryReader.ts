import { setImmediate as nextTurn } from 'node:timers/promises';
import { bestCause } from './evidence';
import { batchesOf, type PluginDatabase } from '../database/PluginDatabase';
import { type EntryRow, fromEntryRow, stateOf, type SubjectRow } from './rows';
import type { StoredCause, Entry, Subject, SubjectState } from './records';
import { subjectId } from './records';

const PAGE_SIZE = 500;

export interface StoredSubject extends Subject {
  id: string;
  cluster: string;
  state: SubjectState;
}

/** A place in a timeline. A subject's entries differ in `at`, so `key` only has to tell subjects apart. */
export interface Position {
  at: number;
  key: string;
}

export function newestFirst(a: Position, b: Position): number {
  if (a.at !== b.at) return b.at - a.at;
  return Number(a.key < b.key) - Number(a.key > b.key);
}

/** Reads what has been recorded. It authorizes nothing. */
export class HistoryReader {
  constructor(private readonly database: PluginDatabase) {}

  async subjects(subjects: Subject[]): Promise<StoredSubject[]> {
    const knex = await this.database.client();
    const found: StoredSubject[] = [];
    for (const batch of batchesOf(subjects, PAGE_SIZE)) {
      if (found.length > 0) await nextTurn();
      const rows = await knex<SubjectRow>('subjects').whereIn('id', batch.map(subjectId));
      found.push(...rows.map(toSubject));
    }
    return found;
  }

  /** The release itself, and every slice of it. */
  async subjectsOfRelease(ref: string): Promise<StoredSubject[]> {
    const knex = await this.database.client();
    return (await knex<SubjectRow>('subjects').where({ release_ref: ref })).map(toSubject);
  }

  async subjectsLastHeldBy(entityRef: string): Promise<StoredSubject[]> {
    const knex = await this.database.client();
    const ids = knex('holders').select('subject_id').where({ entity_ref: entityRef });
    return (await knex<SubjectRow>('subjects').whereIn('id', ids)).map(toSubject);
  }

  /** Pages of the subjects that are recorded as present, and were last written before a time. */
  async *presentSubjects(before: number): AsyncGenerator<Omit<StoredSubject, 'state'>[]> {
    const knex = await this.database.client();
    for (let after = ''; ; await nextTurn()) {
      const rows = await knex<SubjectRow>('subjects')
        .select('id', 'release_ref', 'entity_ref', 'cluster')
        .where('id', '>', after)
        .where('updated_at', '<', before)
        .whereNull('removed_at')
        .orderBy('id')
        .limit(PAGE_SIZE);
      if (rows.length === 0) return;
      after = rows[rows.length - 1].id;
      yield rows.map(toIdentity);
    }
  }

  /** The newest entries of some subjects that come after a position. `key` is the subject's id. */
  async entries(ids: string[], limit: number, after?: Position): Promise<(Entry & Position)[]> {
    const knex = await this.database.client();
    let newest: (Position & { row: EntryRow })[] = [];
    for (const batch of batchesOf(ids)) {
      if (newest.length > 0) await nextTurn();
      const query = knex<EntryRow>('entries').whereIn('subject_id', batch);
      if (after) query.whereRaw('(at, subject_id) < (?, ?)', [after.at, after.key]);
      const rows = await query.orderBy('at', 'desc').orderBy('subject_id', 'desc').limit(limit);
      newest = [...newest, ...rows.map(row => ({ at: Number(row.at), key: row.subject_id, row }))]
        .sort(newestFirst)
        .slice(0, limit);
    }
    return newest.map(({ key, row }) => ({ key, ...fromEntryRow(row) }));
  }

  /** The deploys and incidents of some subjects since a time, without their causes. */
  async since(ids: string[], from: number): Promise<(Entry & Position)[]> {
    const knex = await this.database.client();
    const found: (Entry & Position)[] = [];
    for (const batch of batchesOf(ids, 20)) {
      if (found.length > 0) await nextTurn();
      const rows = await knex<EntryRow>('entries')
        .select('subject_id', 'seq', 'at', 'recorded_at', 'type', 'status', 'details')
        .whereIn('subject_id', batch)
        .whereIn('type', ['deploy', 'incident'])
        .where('at', '>=', from);
      for (const row of rows)
        found.push({ key: row.subject_id, ...fromEntryRow({ ...row, diagnosis: null }) });
    }
    return found.sort(newestFirst);
  }

  /** All of a subject's entries without their causes, newest first. */
  async outline(subject: Subject): Promise<Entry[]> {
    const knex = await this.database.client();
    const rows = await knex<EntryRow>('entries')
      .select('subject_id', 'seq', 'at', 'recorded_at', 'type', 'status', 'details')
      .where({ subject_id: subjectId(subject) })
      .orderBy('seq', 'desc');
    return rows.map(row => fromEntryRow({ ...row, diagnosis: null }));
  }

  /** The best evidence of the subject's last failed attempt. */
  async evidence(subject: Subject): Promise<StoredCause | undefined> {
    const [stored] = await this.subjects([subject]);
    if (!stored?.state.evidence) return undefined;
    const knex = await this.database.client();
    const row = await knex<EntryRow>('entries')
      .where({ subject_id: stored.id, seq: stored.state.evidence.seq })
      .first();
    return row && bestCause(fromEntryRow(row).causes);
  }
}

function toIdentity(
  row: Pick<SubjectRow, 'id' | 'release_ref' | 'entity_ref' | 'cluster'>,
): Omit<StoredSubject, 'state'> {
  const { id, cluster } = row;
  return { id, cluster, ref: row.release_ref, entityRef: row.entity_ref ?? undefined };
}

function toSubject(row: SubjectRow): StoredSubject {
  return { ...toIdentity(row), state: stateOf(row) };
}

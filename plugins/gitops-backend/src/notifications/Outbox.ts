import { batchesOf, type PluginDatabase } from '../database/PluginDatabase';
import { subjectId } from '../history/records';
import { readDocument } from '../history/rows';
import type { Alarm, AlarmEvent } from '../history/alarms';
import type { NoticeState } from './noticeState';

/** Longer than a send may take. A replica that dies in one delays the notice by this much. */
const LEASE_MS = 20_000;

const NAMED_ALARMS = 5;

/** The right to send one notice, for a while. */
export interface Lease {
  id: string;
  until: number;
  state?: NoticeState;
}

/** What has happened to a notice's alarms since it was last dealt with. */
export interface Backlog {
  rowIds: string[];
  last?: AlarmEvent;
  /** The alarms that are active now: how many, and the first few. */
  standing: { count: number; first: Alarm[] };
}

/** The tables from which any replica may send notices, one replica each notice at a time. */
export class Outbox {
  constructor(private readonly database: PluginDatabase) {}

  async dueNotices(now: number, limit: number): Promise<string[]> {
    const knex = await this.database.client();
    return knex('outbox')
      .where('due_at', '<=', now)
      .whereNotExists(
        knex('notices').whereRaw('notices.id = outbox.notice_id').where('leased_until', '>', now),
      )
      .groupBy('notice_id')
      .orderByRaw('min(due_at), min(id)')
      .limit(limit)
      .pluck('notice_id');
  }

  /** Undefined where another replica has it. */
  async lease(id: string, now: number): Promise<Lease | undefined> {
    const knex = await this.database.client();
    const until = now + LEASE_MS;
    const [row] = await knex('notices')
      .insert({ id, leased_until: until })
      .onConflict('id')
      .merge()
      .where('notices.leased_until', '<=', now)
      .returning('state');
    return row && { id, until, state: readDocument(row.state) };
  }

  async backlog({ id }: Lease): Promise<Backlog> {
    const knex = await this.database.client();
    // The outbox is read first, so that an alarm that changes meanwhile leaves a row behind.
    const rowIds = await knex('outbox').where({ notice_id: id }).orderBy('id').pluck('id');
    const last = await knex('outbox').whereIn('id', rowIds.slice(-1)).first();
    const rows = await knex('alarms')
      .select('alarm', knex.raw('count(*) over () as total'))
      .where({ notice_id: id })
      .orderBy(['raised_at', 'subject_id'])
      .limit(NAMED_ALARMS);
    const first = rows.flatMap(row => readDocument<Alarm>(row.alarm) ?? []);
    return {
      rowIds,
      last: readDocument(last?.event),
      standing: { count: Number(rows[0]?.total ?? 0), first },
    };
  }

  /** Whether the subject of an alarm has an alarm now, under any notice. */
  async isFailing({ ref, entityRef }: Alarm): Promise<boolean> {
    const knex = await this.database.client();
    const ids = [subjectId({ ref }), subjectId({ ref, entityRef })];
    const rows = await knex('alarms').whereIn('subject_id', ids).select('alarm');
    return rows.some(row => readDocument<Alarm>(row.alarm)?.entityRef === entityRef);
  }

  /** How many new notices an owner has been sent since a time. */
  async countOpened(owner: string, since: number): Promise<number> {
    const knex = await this.database.client();
    const [row] = await knex('notices')
      .where({ owner })
      .where('opened_at', '>', since)
      .count({ total: '*' });
    return Number(row.total);
  }

  /** Ends a lease. Its rows are deleted, or kept for `retryAt`. */
  async release(
    lease: Lease,
    outcome: {
      now: number;
      rowIds?: string[];
      retryAt?: number;
      state?: NoticeState;
      openedFor?: string;
    },
  ): Promise<void> {
    const { now, rowIds = [], retryAt, state, openedFor } = outcome;
    await this.database.transaction(async tx => {
      const held = await tx('notices')
        .where({ id: lease.id, leased_until: lease.until })
        .update({
          leased_until: now,
          ...(state && { state: JSON.stringify(state) }),
          ...(openedFor && { owner: openedFor, opened_at: now }),
        });
      if (held === 0) return;
      for (const batch of batchesOf(rowIds, 500)) {
        const rows = tx('outbox').whereIn('id', batch);
        await (retryAt === undefined ? rows.delete() : rows.update({ due_at: retryAt }));
      }
    });
  }
}

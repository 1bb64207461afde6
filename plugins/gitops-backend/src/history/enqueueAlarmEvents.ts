import type { Knex } from 'knex';
import { type AlarmEvent, noticeId } from './alarms';
import { batchesOf } from '../database/PluginDatabase';

/** Releases that fail together are seen over a few seconds. Their notice waits to name them all. */
export const GATHER_MS = 5_000;

/** Writes within the transaction of the transition, so that both happen or neither does. */
export async function enqueueAlarmEvents(
  tx: Knex.Transaction,
  subjects: { subjectId: string; events: AlarmEvent[] }[],
): Promise<void> {
  const touched = subjects.flatMap(({ subjectId, events }) =>
    events.map(event => ({
      key: { notice_id: noticeId(event.alarm), subject_id: subjectId },
      event,
    })),
  );
  const latest = new Map(touched.map(item => [item.key.notice_id + item.key.subject_id, item]));
  const raised = [];
  for (const { key, event } of latest.values()) {
    if (event.ending) await tx('alarms').where(key).delete();
    else raised.push({ ...key, raised_at: event.at, alarm: JSON.stringify(event.alarm) });
  }
  for (const batch of batchesOf(raised)) {
    await tx('alarms').insert(batch).onConflict(['notice_id', 'subject_id']).merge();
  }
  for (const batch of batchesOf(touched)) {
    await tx('outbox').insert(
      batch.map(({ key, event }) => ({
        notice_id: key.notice_id,
        created_at: event.at,
        due_at: event.at + GATHER_MS,
        event: JSON.stringify(event),
      })),
    );
  }
}

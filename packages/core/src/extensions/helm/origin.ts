import { named, type Deploy, type Release, type ToolOrigin, type View } from '../../extension';
import type { HelmRecord } from './kinds';
import { helmRecords, hookIds, locate, startedAt, type HelmPlace } from './members';
import { isRollback } from './release';

export function outcomeOf(record: HelmRecord): Deploy['outcome'] {
  if (record.data.status === 'failed') return 'failed';
  if (record.data.status.startsWith('pending')) return 'running';
  return isRollback(record) ? 'rolled-back' : 'succeeded';
}

export function hooksOf(view: View, place: HelmPlace, [newest]: HelmRecord[]): string[] {
  const ran = newest?.data.content?.hooks.filter(({ startedAt: at }) => at).map(({ name }) => name);
  return ran
    ? hookIds(view, place, newest)
        .filter(({ name }) => ran.includes(name))
        .map(named)
    : [];
}

export function deploysOf(view: View, place: HelmPlace, records: HelmRecord[]): Deploy[] {
  const deployed = records.findIndex(({ data }) => data.status === 'deployed');
  return records.map((record, index) => ({
    revision: String(record.data.version),
    // A rollback marks the revision that it leaves `superseded`, even one that failed.
    outcome:
      record.data.status === 'superseded' && (index < deployed || deployed < 0)
        ? 'failed'
        : outcomeOf(record),
    startedAt: record.createdAt ?? startedAt(record),
    chartVersion: record.data.content?.chart?.version,
    objects: record.data.content?.objects.map(object => locate(view, place, object)),
  }));
}

export function helmOrigin(view: View, { id }: Release): ToolOrigin {
  const records = helmRecords(view, id);
  return { sources: [], deploys: deploysOf(view, id, records), hooks: hooksOf(view, id, records) };
}

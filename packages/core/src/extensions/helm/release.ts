import {
  DELAYS_APPLY,
  isoTime,
  isWorkload,
  objectKey,
  present,
  removedConfig,
  uniqueBy,
  unseenProblem,
  type Attempt,
  type ControllerWord,
  type ObjectId,
  type ObjectName,
  type ObjectRecord,
  type Release,
  type ReleaseDescription,
  type View,
} from '../../extension';
import { HELM_RECORD, helmRecordsKey, type HelmRecord } from './kinds';
import {
  annotatedObjects,
  helmRecords,
  isKept,
  locate,
  memberOf,
  recordedMembers,
  startedAt,
  type HelmPlace,
} from './members';
import { MESSAGES } from './messages';
import { recordProblem } from './recordProblem';
import { lastDeployed } from './recovery';

const SAYS = new Map<string, ControllerWord['says']>([
  ['deployed', 'well'],
  ['failed', 'failed'],
]);

/** A Helm release that no controller manages. */
export function describePlainRelease(view: View, place: HelmPlace): ReleaseDescription | undefined {
  const { cluster, namespace, name } = place;
  const records = helmRecords(view, place);
  const objects = annotatedObjects(view, place);
  const hidden = view.unseen(cluster, HELM_RECORD, namespace);
  const lostRecords = hidden && view.list(helmRecordsKey(cluster, namespace, name)).length > 0;
  const [newest] = records;
  const exists = newest
    ? newest.data.status !== 'uninstalled'
    : lostRecords || objects.some(object => isWorkload(object) && !isKept(object));
  if (!exists) return undefined;

  const recorded = recordedMembers(view, place, records);
  const members = (recorded ?? objects.map(object => memberOf(object, true))).map(member => ({
    ...member,
    awaited: true,
  }));
  const lastGood = lastDeployed(records);
  return {
    destination: { cluster, namespace },
    members,
    discovered: !recorded,
    appliedAt: newest && startedAt(newest),
    controller: reportedStatus(newest),
    controllerNotVisible: !newest,
    attempt: attemptOf(newest),
    revision: {
      wanted: newest && String(newest.data.version),
      running: lastGood && String(lastGood.data.version),
    },
    chart: chartOf(newest, objects),
    problems: present([
      lostRecords && { ...unseenProblem(view, place, hidden), effect: DELAYS_APPLY },
      newest && recordProblem(view, place, records, members),
    ]),
    notes: present([
      !newest &&
        'Helm’s records of this release are not visible, so only its workloads are checked. Failed hooks and stuck upgrades are not detected.',
      newest?.data.unpackError &&
        `Helm’s newest record cannot be unpacked (${newest.data.unpackError}), so hooks are not checked.`,
      newest &&
        isRollback(newest) &&
        `Revision ${newest.data.version} is a rollback to revision ${rolledBackTo(newest)}.`,
    ]),
    removedConfig: removedBy(view, place, records),
    waits: [],
    edges: [],
    actions: [],
    deletion: 'together',
  };
}

function removedBy(view: View, place: HelmPlace, records: HelmRecord[]): Release['removedConfig'] {
  const [newest] = records;
  const former = [...records].reverse().flatMap(({ data }) => data.config ?? []);
  if (former.length === 0 || newest.data.status !== 'deployed') return undefined;
  const located = (objects: ObjectName[] = []): ObjectId[] =>
    uniqueBy(
      objects.map(object => locate(view, place, object)),
      objectKey,
    );
  return removedConfig(
    [],
    located(former),
    located(newest.data.content?.objects),
    startedAt(newest),
  );
}

export function isRollback(record: HelmRecord): boolean {
  return rolledBackTo(record) !== undefined;
}

function rolledBackTo({ data }: HelmRecord): string | undefined {
  return MESSAGES.rolledBack.exec(data.content?.description ?? '')?.[1];
}

function reportedStatus(record: HelmRecord | undefined): ControllerWord {
  if (!record) return { word: '(not seen)', says: 'waiting' };
  const { status, content } = record.data;
  return { word: status, says: SAYS.get(status) ?? 'waiting', message: content?.description };
}

function attemptOf(record: HelmRecord | undefined): Attempt {
  if (!record) return { phase: 'succeeded', revisions: [], applied: [] };
  const { status, version, content } = record.data;
  const revisions = present([String(version), content?.chart?.version]);
  const phases = new Map<string, Attempt['phase']>([
    ['deployed', isRollback(record) ? 'rolled-back' : 'succeeded'],
    ['superseded', 'succeeded'],
    ['failed', 'failed'],
    ['pending-rollback', 'rolled-back'],
    ['uninstalling', 'removed'],
  ]);
  return {
    phase: phases.get(status) ?? 'running',
    id: `${version}/${record.uid ?? ''}`,
    revisions,
    applied: status === 'deployed' ? revisions : [],
    startedAt: isoTime(record.createdAt ?? startedAt(record)),
  };
}

function chartOf(record: HelmRecord | undefined, objects: ObjectRecord[]): Release['chart'] {
  if (record?.data.content?.chart) return record.data.content.chart;
  const label = objects.map(object => object.labels['helm.sh/chart']).find(Boolean);
  const match = /^(.+?)-(v?\d+\.\d+.*)$/.exec(label ?? '');
  return match ? { name: match[1], version: match[2].replace('_', '+') } : undefined;
}

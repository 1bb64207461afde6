import type { ToolHistoryEntry } from '../../model';
import { isKind, refOf } from '../../store/record';
import { isoTime, named } from '../../util/words';
import { isWorkload } from '../../workloads';
import type { Tool } from '../Release';
import { helmCommand } from './commands';
import { HELM_KIND, HELM_RECORD, helmObjectsKey, type HelmRecord } from './kinds';
import { annotatedRelease, helmRecords, isKept, startedAt } from './members';
import { describePlainRelease, isRollback } from './release';
import { listedWorkloadKeys } from './takeover';

function outcome(record: HelmRecord): ToolHistoryEntry['outcome'] {
  if (record.data.status === 'failed') return 'failed';
  if (record.data.status.startsWith('pending')) return 'running';
  return isRollback(record) ? 'rolled-back' : 'succeeded';
}

export const helm: Tool = {
  name: 'helm',
  isRelease: () => false,
  releasesOf(record) {
    if (isKind(record, HELM_RECORD)) {
      return [refOf({ ...record, kind: HELM_KIND, name: (record as HelmRecord).data.release })];
    }
    const place = annotatedRelease(record);
    return place && isWorkload(record) ? [refOf({ ...place, kind: HELM_KIND })] : [];
  },
  indexKeys(record) {
    const place = annotatedRelease(record);
    const own = place ? [helmObjectsKey(place.cluster, place.namespace, place.name)] : [];
    return [...own, ...listedWorkloadKeys(record)];
  },
  describe: (view, id) => (id.kind === HELM_KIND ? describePlainRelease(view, id) : undefined),
  history: (view, { id }) =>
    helmRecords(view, id).map(record => ({
      revision: String(record.data.version),
      outcome: outcome(record),
      at: isoTime(record.createdAt ?? startedAt(record)),
      description: record.data.content?.description,
    })),
  spares: isKept,
  reapply: ({ id, revision }) => ({
    advice:
      'Helm never makes it again by itself: deploy again, or roll back to the present revision.',
    command: revision.running ? helmCommand('rollback', id, revision.running) : undefined,
  }),
  blindSpotAdvice: () =>
    'Deploy with "--wait", or better under "gitops wait", so that the pipeline fails with it.',
  deletionOrderAdvice: (first, last) =>
    `Remove ${named(first)} first, in a change of its own, and ${named(last)} only once that has gone. Helm does not wait for one object to go before it deletes the next.`,
  removeCommand: ({ id }) => helmCommand('uninstall', id, '--wait'),
};

/**
 * The Helm extension, and what a tool that runs Helm can use of it.
 *
 * @packageDocumentation
 */
import {
  DEPLOYMENT,
  isKind,
  isoTime,
  isWorkload,
  STATEFUL_SET,
  type Extension,
  type Tool,
} from '../../extension';
import { helmCommand } from './commands';
import { HELM_ANNOTATIONS, HELM_KIND, HELM_RECORD, helmObjectsKey, type HelmRecord } from './kinds';
import { differsFromChart } from './manualChanges';
import { annotatedRelease, helmRecords, isKept, startedAt } from './members';
import { helmOrigin, outcomeOf } from './origin';
import { HELM_REASONS } from './reasons';
import { describePlainRelease } from './release';
import { stuckPending } from './stuckPending';

export { helmFailure, type HelmFailure } from './failure';
export { mayDefine, remoteChart } from './knownCharts';
export { HELM_KIND, helmClaimKey, type HelmRecord } from './kinds';
export {
  annotatedObjects,
  helmRecords,
  hookInMessage,
  hookMembers,
  isKept,
  locate,
  recordedMembers,
  startedAt,
  type HelmPlace,
} from './members';
export { differsFromChart } from './manualChanges';
export { deploysOf, hooksOf } from './origin';
export { HELM_REASONS } from './reasons';
export { isRollback } from './release';

const HELM = { group: '', kind: HELM_KIND };

const tool: Tool = {
  name: 'helm',
  title: 'Helm',
  releases: [{ ...HELM, shownBy: [DEPLOYMENT, STATEFUL_SET], describe: describePlainRelease }],
  annotations: Object.values(HELM_ANNOTATIONS),
  managers: /^helm/,

  releasesShownBy(record) {
    if (isKind(record, HELM_RECORD)) {
      return [{ ...record, ...HELM, name: (record as HelmRecord).data.release }];
    }
    const place = annotatedRelease(record);
    return place && isWorkload(record) ? [{ ...place, ...HELM }] : [];
  },
  indexKeys(record) {
    const place = annotatedRelease(record);
    return place ? [helmObjectsKey(place.cluster, place.namespace, place.name)] : [];
  },
  history: (view, { id }) =>
    helmRecords(view, id).map(record => ({
      revision: String(record.data.version),
      outcome: outcomeOf(record),
      at: isoTime(record.createdAt ?? startedAt(record)),
      description: record.data.content?.description,
    })),
  origin: helmOrigin,
  rollback: ({ id }, revision) => helmCommand('rollback', id, revision),
  keepsOnDeletion: isKept,
  differsFromSource: (view, { id }, workload, change) =>
    differsFromChart(view, id, workload, change),
  reapply({ id, revision }, change) {
    const flags = change?.conflicts ? ['--force-conflicts'] : [];
    return {
      advice: `Deploy again, or roll back to the current revision${flags.map(flag => `, with ${flag}`).join('')}. Helm does not undo changes in the cluster by itself.`,
      command: revision.running
        ? helmCommand('rollback', id, revision.running, ...flags)
        : undefined,
    };
  },
  falseSuccessAdvice: () =>
    'Deploy with "--wait", or better under "gitops wait", so that the pipeline fails when the release does.',
  removeCommand: ({ id }) => helmCommand('uninstall', id, '--wait'),
};

const helm: Extension = {
  name: 'helm',
  tools: [tool],
  kinds: [HELM_RECORD],
  rules: [stuckPending],
  reasons: HELM_REASONS,
};

export default helm;

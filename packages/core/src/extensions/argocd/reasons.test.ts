import { judge } from '../../__testUtils__/judge';
import { application, OUT_OF_SYNC, resource } from '../../__testUtils__/releases';
import { ago } from '../../__testUtils__/time';
import { deployment, merge, object } from '../../__testUtils__/workloads';

const web = deployment('web');
const status = fields => ({ status: fields });
const error = (type, message) => status({ conditions: [{ type, message }] });
const ended = (phase, message, sync = {}) =>
  merge(
    OUT_OF_SYNC,
    status({
      operationState: {
        phase,
        message,
        startedAt: ago('3m'),
        finishedAt: ago('2m'),
        operation: { sync: { revision: 'b'.repeat(40), ...sync } },
      },
    }),
  );
const hydrating = phase => ({
  spec: { sourceHydrator: { syncSource: { path: 'web' } } },
  status: { sourceHydrator: { currentOperation: { phase, message: 'bad kustomization' } } },
});
const MANUAL = { spec: { syncPolicy: { automated: { enabled: false } } } };
const IN_SET = {
  metadata: {
    ownerReferences: [{ apiVersion: 'argoproj.io/v1alpha1', kind: 'ApplicationSet', name: 'all' }],
  },
};
const set = object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', {
  spec: { strategy: { type: 'RollingSync' } },
  status: { applicationStatus: [{ application: 'web', step: '2', status: 'Waiting' }] },
});

it.each([
  ['progressing Comparing', status({ sync: { status: 'Unknown' } })],
  ['progressing Syncing', OUT_OF_SYNC],
  ['progressing Hydrating', hydrating('Hydrating')],
  ['failing HydrationFailed', hydrating('Failed')],
  ['progressing AwaitingStep', merge(OUT_OF_SYNC, MANUAL, IN_SET)],
  ['failing InvalidSpecError', error('InvalidSpecError', 'application repo is not permitted')],
  [
    'failing ComparisonError',
    error('ComparisonError', 'Failed to compare desired state to live state: bad field'),
  ],
  ['failing UnknownError', error('UnknownError', 'failed to unmarshal live state')],
  [
    'failing DeletionError',
    merge({ metadata: { deletionTimestamp: ago('1m') } }, error('DeletionError', 'no project')),
  ],
  ['unknown HooksNeverRun', status({ sourceType: 'Helm', resources: [], history: [] })],
  ['unknown HooksNeverRun', status({ sourceType: 'Directory', resources: [], history: [] })],
  ['outdated SyncTerminated', ended('Failed', 'Operation terminated')],
  [
    'failing SyncTerminated',
    ended('Failed', 'Operation terminated, triggered by controller sync timeout'),
  ],
  ['outdated NeverSynced', merge(OUT_OF_SYNC, MANUAL, status({ history: [] }))],
  ['outdated AutoSyncStopped', ended('Succeeded', '', { dryRun: true })],
  ['outdated SyncLoop', ended('Succeeded', '', { autoHealAttemptsCount: 9 })],
  [
    'failing ReportedMissing',
    merge(
      { spec: { destination: { name: 'elsewhere' } } },
      status({
        health: { status: 'Missing' },
        resources: [resource(web[0], { health: { status: 'Missing' } })],
      }),
    ),
  ],
])('an Application is %s', async (expected, change) => {
  const { report } = await judge([application('web', web, change), ...web, set]);
  const { diagnosis } = report('Application/web');
  expect(`${diagnosis?.status} ${diagnosis?.reason}`).toBe(expected);
});

import { Registry } from '@gitops-health/core';
import { SyncSteps } from './SyncSteps';

const REF = 'local:Application/argocd/shop';
const [FIRST, SECOND] = ['a', 'b'].map(digit => digit.repeat(40));

let mockState: object;
jest.mock('@gitops-health/core', () => ({
  ...jest.requireActual('@gitops-health/core'),
  readSyncState: async () => mockState,
  planAction: async () => ({ token: 'token' }),
  runAction: async () => ({ outcome: 'started', message: 'Asked.' }),
}));

it('waits for the newer commit where an Application has synced by itself before its second round', async () => {
  let report: object;
  const moveTo = (revision: string, needsSync: boolean) => {
    mockState = { needsSync, revisions: [revision] };
    report = {
      ref: REF,
      revision: { wanted: revision },
      attempt: { phase: 'succeeded', revisions: [revision], applied: [revision] },
      controller: {},
      workloads: 'ready',
      notChecked: [],
    };
  };
  const fleet = {
    registry: new Registry(),
    report: () => report,
    clusters: () => [{ name: 'local', state: 'connected', kinds: [] }],
  };
  const steps = new SyncSteps({
    live: { fleet, isSettled: true, reread: async use => use(fleet) },
    options: { timeout: 0, stableFor: 0, failFast: true },
    progress: { say: () => {}, update: () => {} },
    show: (ref: string) => ref,
  } as any);
  const { signal } = new AbortController();

  moveTo(FIRST, true);
  await steps.begin(REF, signal);
  moveTo(SECOND, false);
  await steps.begin(REF, signal);

  expect(await steps.gate(REF, signal)).toMatchObject({
    outcome: 'succeeded',
    message: expect.stringContaining('bbbbbbb'),
  });
});

// What counts as a deploy, and when Argo CD will not try again.
import { judge } from '../../__testUtils__/judge';
import { application, OUT_OF_SYNC, resource, syncing } from '../../__testUtils__/releases';
import { ago } from '../../__testUtils__/time';
import { deployment, job, merge } from '../../__testUtils__/workloads';

const [OLD, NEW] = ['a'.repeat(40), 'b'.repeat(40)];
const SOURCE = { repoURL: 'https://git.example.com/fleet', path: 'web' };
const MANUAL = { spec: { syncPolicy: { automated: { enabled: false } } } };

const ended = (phase, sync = {}, result = {}) => ({
  status: {
    operationState: {
      phase,
      message: phase === 'Failed' ? 'quota exceeded' : 'successfully synced',
      startedAt: ago('3m'),
      finishedAt: ago('2m'),
      operation: { sync: { revision: NEW, ...sync } },
      syncResult: { revision: NEW, source: SOURCE, ...result },
    },
  },
});

async function reportOn(...changes) {
  const workload = deployment('web');
  const judged = await judge([application('web', workload, ...changes), ...workload]);
  return judged.report('Application/web');
}

describe('a dry run or a local sync', () => {
  const history = [{ revision: OLD, deployStartedAt: ago('1h'), deployedAt: ago('1h') }];
  const dryRun = phase => merge(ended(phase, { dryRun: true }), { status: { history } });
  const local = merge(ended('Succeeded', { manifests: ['{}'] }), {
    status: { history: [...history, { revision: NEW, deployedAt: ago('2m') }] },
  });

  it.each(['Succeeded', 'Failed'])('is no deploy: a dry run that has %s', async phase => {
    const manual = await reportOn(OUT_OF_SYNC, MANUAL, dryRun(phase));
    expect(manual.diagnosis?.reason).toBe('ManualSyncPending');
    expect(manual.revision).toEqual({ wanted: NEW, running: OLD });
    expect(manual.attempt).toMatchObject({ phase: 'pending', applied: [OLD] });
    const automated = await reportOn(OUT_OF_SYNC, dryRun(phase));
    expect(automated.diagnosis?.summary).toContain('counts a dry run as its one try');
  });

  it.each(['Synced', 'OutOfSync'])('is no deploy: a local sync that leaves it %s', async status => {
    const report = await reportOn(MANUAL, local, { status: { sync: { status, revision: NEW } } });
    expect(report.diagnosis).toMatchObject({ status: 'outdated', reason: 'LocalSync' });
    expect(report.revision).toEqual({ wanted: NEW });
    expect(report.attempt.applied).toEqual([]);
  });

  it('is no new attempt', async () => {
    const real = merge(ended('Succeeded', {}, { revision: OLD }), {
      status: { operationState: { startedAt: ago('1h') } },
    });
    expect((await reportOn(dryRun('Succeeded'))).attempt.id).toBe(
      (await reportOn(real)).attempt.id,
    );
  });

  it('is followed by a real sync under selfHeal', async () => {
    const selfHeal = { spec: { syncPolicy: { automated: { selfHeal: true } } } };
    expect((await reportOn(OUT_OF_SYNC, selfHeal, dryRun('Succeeded'))).status).toBe('progressing');
  });
});

describe('a failed sync', () => {
  const withHelm = (now, then) =>
    reportOn(
      OUT_OF_SYNC,
      { spec: { source: { helm: now } } },
      ended('Failed', {}, { source: { ...SOURCE, helm: then } }),
    );

  it.each([
    [{ skipCrds: false, valueFiles: [], values: '' }, undefined, 'failing'],
    [
      { parameters: [{ name: 'a', value: '', forceString: false }] },
      { parameters: [{ name: 'a' }] },
      'failing',
    ],
    [{ skipCrds: true }, undefined, 'progressing'],
    [{ valueFiles: ['a', 'b'] }, { valueFiles: ['b', 'a'] }, 'progressing'],
    [{ valuesObject: { debug: false } }, { valuesObject: {} }, 'progressing'],
  ])('with %j after %j is %s', async (now, then, status) => {
    expect((await withHelm(now, then)).status).toBe(status);
  });

  it('stands for a later commit only if Argo CD found no change in its folders', async () => {
    const conditions = [{ type: 'SyncError', message: `Failed last sync attempt to [${OLD}]: no` }];
    const failed = [
      OUT_OF_SYNC,
      ended('Failed', {}, { revision: OLD }),
      { status: { conditions } },
    ];
    const annotations = { 'argocd.argoproj.io/manifest-generate-paths': '.' };
    expect((await reportOn(...failed)).status).toBe('progressing');
    expect((await reportOn(...failed, { metadata: { annotations } })).attempt).toMatchObject({
      phase: 'failed',
      revisions: [OLD, NEW],
    });
  });
});

describe('a sync that retries a failing hook', () => {
  const [hook] = job('migrate', [], {
    metadata: { creationTimestamp: ago('1m') },
    status: {
      failed: 1,
      conditions: [{ type: 'Failed', status: 'True', reason: 'BackoffLimitExceeded' }],
    },
  });
  const retrying = retry =>
    merge(
      syncing(
        'Retrying attempt #2 at 9:00AM.',
        [resource(hook, { hookType: 'PreSync', hookPhase: 'Failed' })],
        '2m',
      ),
      { status: { operationState: { retryCount: 2, operation: { retry } } } },
    );

  it.each([
    ['a newer commit waits', [OUT_OF_SYNC, retrying({})], [hook], true],
    ['a newer commit waits, and the Job is gone', [OUT_OF_SYNC, retrying({})], [], true],
    ['nothing waits', [retrying({})], [hook], false],
    [
      'the next retry takes the newer commit',
      [OUT_OF_SYNC, retrying({ refresh: true })],
      [hook],
      false,
    ],
  ])('is to be terminated or not, when %s', async (_, changes, objects, advised) => {
    const { report, findings } = await judge([application('web', [], ...changes), ...objects]);
    const { status, diagnosis } = report('Application/web');
    expect(status).toBe('failing');
    expect(JSON.stringify(diagnosis).includes('argocd app terminate-op web')).toBe(advised);
    expect(findings('stuck-sync')).toHaveLength(advised ? 1 : 0);
  });
});

it('takes a snapshot that has only the address of what was compared for compared', async () => {
  const spec = { source: { directory: { recurse: true } } };
  const compared = { spec, status: { sync: { comparedTo: { source: SOURCE } } } };
  expect((await reportOn(OUT_OF_SYNC, MANUAL, compared)).status).toBe('outdated');
});

describe('the source hydrator', () => {
  const hydrator = currentOperation => ({
    spec: {
      sourceHydrator: { drySource: SOURCE, syncSource: { path: 'web', targetBranch: 'live' } },
    },
    status: { sourceHydrator: { currentOperation: { drySHA: NEW, ...currentOperation } } },
  });

  it.each([
    [
      { phase: 'Hydrated', hydratedSHA: OLD },
      'healthy',
      { phase: 'succeeded', applied: [OLD, NEW] },
    ],
    [{ phase: 'Hydrating' }, 'progressing', { phase: 'pending', applied: [OLD] }],
    [
      { phase: 'Failed', message: 'no such file' },
      'failing',
      { phase: 'failed', revisions: [NEW] },
    ],
  ])('%j is %s', async (run, status, attempt) => {
    expect(await reportOn(hydrator(run))).toMatchObject({
      status,
      attempt,
      source: { ref: 'live' },
    });
  });
});

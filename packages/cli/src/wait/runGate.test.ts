import { notVisible, type GateView, type Reading } from './GateView';
import { type GateRun, runGate } from './runGate';

const REF = 'local:Helm/shop/web';
const NOW = '2026-01-01T10:00:00Z';

function reading(phase: string, version: string, rest = {}): Reading {
  const attempt = { phase, id: version, revisions: [version], applied: [version], startedAt: NOW };
  const release = {
    ref: REF,
    attempt,
    revision: { wanted: version },
    controller: {},
    workloads: 'ready',
    ...rest,
  };
  return { releases: [release as any] };
}

function crashing(status: string) {
  const logs = [{ pod: 'local:Pod/shop/web-1', container: 'app', previous: true }];
  const diagnosis = {
    id: 'crash',
    podCreatedAt: NOW,
    status,
    release: REF,
    workload: 'web',
    chain: [],
    logs,
    others: [],
  };
  return { workloads: 'unready', diagnosis };
}

/** Shows each reading once, and the last for ever. */
function run(sights: Reading[], view: Partial<GateView> = {}, rest: Partial<GateRun> = {}) {
  const look = async () => (sights.length > 1 ? sights.shift()! : sights[0]);
  return runGate({
    goal: {
      wanted: { type: 'current' },
      failFast: true,
      trustController: false,
      graceMs: 0,
      stableMs: 0,
    },
    view: { pauseMs: 1, look, readAgain: look, withLogs: async diagnosis => diagnosis, ...view },
    timeoutMs: 3000,
    signal: new AbortController().signal,
    onProgress: () => {},
    ...rest,
  });
}

it.each([
  ['shows a rollout', reading('succeeded', '2', { workloads: 'unready' })],
  ['cannot reach the cluster', notVisible('Lost.')],
])('does not pass on a watch that is behind, where a fresh read %s', async (_, fresh) => {
  const result = await run(
    [reading('succeeded', '2')],
    { readAgain: async () => fresh },
    { timeoutMs: 50 },
  );
  expect(result.outcome).toBe('timed-out');
});

it('passes a release that is ready at the time limit', async () => {
  const goal = { wanted: { type: 'current' }, failFast: true, stableMs: 60_000 } as GateRun['goal'];
  expect((await run([reading('succeeded', '2')], {}, { goal, timeoutMs: 20 })).outcome).toBe(
    'succeeded',
  );
});

it('keeps the hash of environment values out of its result', async () => {
  const { releases } = await run([reading('succeeded', '2', { fingerprint: 'f00d' })]);
  expect(releases).toMatchObject([{ ref: REF, fingerprint: undefined }]);
});

it('starts the deploy only once it has seen the cluster', async () => {
  const deploy = { start: jest.fn() };
  const result = await run([notVisible('Lost.')], {}, { deploy, timeoutMs: 20 });
  expect(result).toMatchObject({ outcome: 'timed-out', message: expect.stringContaining('Lost.') });
  expect(deploy.start).not.toHaveBeenCalled();
});

it('explains a rollback by the log that it saved while the Pod was there', async () => {
  const sights = [
    reading('running', '2', crashing('progressing')),
    reading('running', '2'),
    reading('rolled-back', '3'),
  ];
  const withLogs = async diagnosis => ({ ...diagnosis, logs: [{ lines: ['FATAL'] }] });
  expect(await run(sights, { withLogs })).toMatchObject({
    reason: 'RolledBack',
    diagnosis: { logs: [{ lines: ['FATAL'] }] },
    revisionsSeen: ['2', '3'],
  });
});

it('ends on an interrupt, though a look hangs', async () => {
  const interrupt = new AbortController();
  const result = run([], { look: () => new Promise(() => {}) }, { signal: interrupt.signal });
  interrupt.abort();
  expect((await result).outcome).toBe('interrupted');
});

import { judgeApplied } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import { condition, deployment, object, pod, states } from '../__testUtils__/workloads';
import { at, cause, gate, NEW, OLD, REF, release } from './__testUtils__/gate';

describe('a pause of a canary', () => {
  const pause = { status: 'suspended', reason: 'RolloutPaused', grace: undefined } as const;

  it.each(['suspended', 'blocked'] as const)('that is timed is waited for, as %s', status => {
    const causes = [cause({ ...pause, status, until: at(60) })];
    expect(gate()(release('succeeded', NEW, { causes })).outcome).toBe('waiting');
  });

  it('that needs a person fails the gate, as does a window that opens by itself', () => {
    for (const held of [cause(pause), cause({ ...pause, workload: undefined, until: at(60) })]) {
      const phase = held.workload ? 'succeeded' : 'pending';
      expect(gate()(release(phase, NEW, { causes: [held] })).outcome).toBe('failed');
    }
  });
});

describe('a commit that started no sync', () => {
  const skippedSync = { command: 'argocd app sync shop', folders: [] };
  const synced = release('succeeded', NEW, { attempt: { skippedSync } });
  const hooks = (...files: string[]) => ({ changedHooks: new Map([[REF, files]]) });

  it('passes only once the checkout shows that no hook changed', () => {
    expect(gate()(synced, { changedHooks: new Map() }).outcome).toBe('waiting');
    expect(gate()(synced, hooks()).outcome).toBe('succeeded');
    expect(gate()(synced, hooks('hook.yaml'))).toMatchObject({
      outcome: 'failed',
      message: expect.stringMatching(/hook.yaml.*argocd app sync shop$/),
    });
  });

  it('is left to a command that may sync it', () => {
    const see = gate();
    see(release('succeeded', OLD), { command: 'running' });
    expect(see(synced, { ...hooks('hook.yaml'), command: 'running' }).outcome).toBe('waiting');
  });
});

describe('a source that cannot be rendered', () => {
  const failure = cause({
    reason: 'RenderFailed',
    chain: [REF],
    workload: undefined,
    grace: undefined,
  });
  const broken = (branch = 'main') =>
    release('pending', branch, { revision: {}, causes: [failure] });

  it.each([
    ['on a branch with a digit in its name', release('succeeded', OLD), 'release-2'],
    ['in a new release', [], 'main'],
  ])('fails the gate %s', (_, before, branch) => {
    const see = gate();
    see(before);
    expect(see(broken(branch))).toMatchObject({ outcome: 'failed', reason: 'RenderFailed' });
  });

  it("from before the gate counts only where the checkout shows that it is the wanted commit's", () => {
    const see = gate();
    expect(see(broken())).toMatchObject({
      outcome: 'waiting',
      hint: expect.stringContaining('fix'),
    });
    expect(see(broken(), { unrenderable: new Set([REF]) }).outcome).toBe('failed');
  });
});

it('gives an operator time to act on the fix for a resource that was unhealthy', () => {
  const state = (since: number, finishedAt: number) =>
    release('succeeded', NEW, {
      causes: [cause({ reason: 'ReportedDegraded', grace: 'startup', since: at(since) })],
      attempt: { startedAt: at(finishedAt - 1), finishedAt: at(finishedAt) },
    });
  const see = gate();
  expect(see(state(-600, 0)).outcome).toBe('waiting');
  expect(see(state(-600, 0), { now: Date.parse(at(30)) }).outcome).toBe('failed');
  expect(gate()(state(-600, -60)).outcome).toBe('failed');
  expect(gate()(state(0, 0)).outcome).toBe('failed');
});

describe('a failing backup', () => {
  const database = object('postgresql.cnpg.io/v1', 'Cluster', 'db', {
    status: {
      conditions: [
        condition('Ready', 'True'),
        condition('LastBackupSucceeded', 'False', 'LastBackupFailed', 'denied', '10m'),
      ],
    },
  });
  const deployed = async (startedAgo: string, others: any[] = []) => {
    const { diagnosis, workloads } = await judgeApplied([database, ...others]);
    const causes = [diagnosis!, ...diagnosis!.others];
    return release('succeeded', NEW, {
      causes,
      workloads,
      attempt: { startedAt: ago(startedAgo) },
    });
  };
  const outcomeAfter = (before, after) => {
    const see = gate();
    see(before);
    return see(after).outcome;
  };

  it.each([
    ['passes a later deploy', '1m', [], 'succeeded'],
    ['fails the deploy with which it began', '11m', [], 'failed'],
    ['hides no other fault', '1m', deployment('web', [pod('a', states.crashing())]), 'failed'],
  ])('%s', async (_, startedAgo, others, outcome) => {
    expect(outcomeAfter(release('succeeded', OLD), await deployed(startedAgo, others))).toBe(
      outcome,
    );
  });

  it('passes a wait for what was deployed long before', async () => {
    const state = await deployed('48h');
    expect(outcomeAfter(state, state)).toBe('succeeded');
  });
});

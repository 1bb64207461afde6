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

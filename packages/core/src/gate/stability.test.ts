import { at, gate, NEW, release } from './__testUtils__/gate';

const GOAL = { stableMs: 2000, unprobedMs: 30_000 };
const second = (count: number) => ({ now: Date.parse(at(count)) });
const started = (count: number, restarted = false) =>
  release('succeeded', NEW, {
    unprobed: { pod: 'prod:Pod/shop/web-1', runningSince: at(count), restarted },
  });

it('waits until a Pod with no probe has run for long enough, and says why', () => {
  const see = gate(GOAL);
  see(started(-10));
  expect(see(started(-10), second(19))).toMatchObject({
    outcome: 'waiting',
    message: expect.stringMatching(/Pod shop\/web-1 has no readiness probe.* 30s/),
  });
  expect(see(started(-10)).outcome).toBe('succeeded');
});

it("is not held longer by a node's clock that is ahead", () => {
  const see = gate(GOAL);
  see(started(600));
  expect(see(started(600), second(30)).outcome).toBe('succeeded');
});

it.each([
  ['by default', GOAL, 40],
  ['with a time of its own', { stableMs: 15_000 }, 25],
])('starts over %s after a restart that left no gap', (_, goal, passesAt) => {
  const see = gate(goal);
  see(started(0));
  see(started(10, true), second(10));
  expect(see(started(10, true), second(passesAt - 1)).message).toContain('has restarted');
  expect(see(started(10, true)).outcome).toBe('succeeded');
});

it('passes at the time limit and says so, unless a container has just restarted', () => {
  const last = { atTimeLimit: true };
  expect(gate(GOAL)(started(0), last)).toMatchObject({
    outcome: 'succeeded',
    message: expect.stringContaining('the timeout expired before'),
  });
  expect(gate(GOAL)(started(0, true), last).outcome).toBe('waiting');
});

it('is not held by a release that the deploy does not concern', () => {
  const other = {
    ...release('succeeded', '1.0.0'),
    unprobed: started(0).unprobed,
    ref: 'prod:Helm/a/b',
  };
  expect(gate({ unprobedMs: 30_000 })([release('succeeded', NEW), other]).outcome).toBe(
    'succeeded',
  );
});

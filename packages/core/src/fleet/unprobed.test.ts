import { judgeApplied } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import { deployment, job, owner, pod, states } from '../__testUtils__/workloads';

const running = since => ({ ready: true, state: { running: { startedAt: ago(since) } } });
const podWith = (name, state, ...containers) =>
  pod(name, state, { spec: { containers: [{ name: 'app' }, ...containers] } });

async function unprobedOf([top, ...owned]: any[]) {
  return (await judgeApplied([top], owned)).unprobed;
}

it('names the Pod with no probe that started last', async () => {
  const pods = [podWith('a', running('1h')), podWith('b', running('5s')), pod('c', running('1s'))];
  const { pod: name, runningSince, restarted } = (await unprobedOf(deployment('web', pods)))!;
  expect([name, Date.parse(runningSince), restarted]).toEqual([
    'c:Pod/shop/b',
    Date.parse(ago('5s')),
    false,
  ]);
});

it('tells a restart from a first start', async () => {
  const pods = [podWith('db-0', states.restarted(1, '2s', '12s'))];
  expect(await unprobedOf(owner('apps/v1', 'StatefulSet', 'db', pods))).toMatchObject({
    restarted: true,
  });
});

it.each([
  ['a startup probe', deployment('web', [podWith('a', running('5s'), { startupProbe: {} })])],
  ['a readiness probe', deployment('web', [podWith('a', running('5s'), { readinessProbe: {} })])],
  ['a Job for its owner', job('run', [podWith('a', running('5s'))])],
])('leaves out a Pod that has %s', async (_, objects) => {
  expect(await unprobedOf(objects)).toBeUndefined();
});

import { judgeApplied } from '../__testUtils__/judge';
import { ago } from '../__testUtils__/time';
import { condition, deployment, pod, states } from '../__testUtils__/workloads';

const crashing = (age: string) => pod('web-new-b', states.crashing(), { age });

function rolledOut(since: string, pods: object[]) {
  const progressing = condition('Progressing', 'True', 'NewReplicaSetAvailable');
  return deployment('web', pods, {
    set: { metadata: { creationTimestamp: ago(since) } },
    status: { conditions: [{ ...progressing, lastUpdateTime: ago(since) }] },
  });
}

it.each([
  ['came with it', rolledOut('10m', [crashing('10m')]), true],
  ['began a day later', rolledOut('24h', [crashing('10m')]), false],
  ['is in a Pod that scaling added', rolledOut('10m', [pod('web-new-a'), crashing('5m')]), false],
  ['keeps it from finishing', deployment('web', [crashing('10m')]), true],
])(
  'a diagnosis names the last rollout, or not, where the fault %s',
  async (_, objects, isNamed) => {
    const { status, diagnosis, lastChange } = await judgeApplied(objects);
    expect([status, lastChange?.description]).toEqual([
      'failing',
      expect.stringContaining('web:2'),
    ]);
    expect(diagnosis!.lastChange).toEqual(isNamed ? lastChange : undefined);
  },
);

import { REGISTRY } from '../__testUtils__/judge';
import { toRecord } from '../kinds/toRecord';

it('keeps both ends of a very long word, name, label or message', () => {
  const long = `start${' '.repeat(100_000)}end`;
  const record = toRecord(
    { name: 'c', kinds: REGISTRY.kinds },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: long, labels: { app: long, [long]: 'a' }, finalizers: [long] },
      spec: { containers: [{ name: 'web', image: long }] },
      status: { reason: long, conditions: [{ type: 'Ready', reason: long, message: long }] },
    },
  );

  expect(record?.conditions[0].reason).toMatch(/^start +… +end$/);
  expect(JSON.stringify(record)).not.toContain(' '.repeat(1000));
});

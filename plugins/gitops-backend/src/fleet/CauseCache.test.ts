import { CauseCache } from './CauseCache';

function start(dependsOnOthers: boolean) {
  let count = 0;
  const onChange = jest.fn();
  const fleet: any = { overviews: async () => [{ overview: { count: ++count }, dependsOnOthers }] };
  const cache = new CauseCache(fleet, { onChange });
  return {
    change: (causeId: string) => onChange.mock.calls[0][0]([], [causeId]),
    count: async () => (await cache.overviews(['crash']))[0]!.count,
  };
}

it('does not keep an answer that was under way when its cause changed', async () => {
  const { change, count } = start(false);
  const first = count();
  change('crash');
  expect([await first, await count()]).toEqual([1, 2]);
  change('other');
  expect(await count()).toBe(2);
});

it('does not keep an overview that any release can change', async () => {
  const { count } = start(true);
  expect([await count(), await count()]).toEqual([1, 2]);
});

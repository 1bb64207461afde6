import { serialize } from 'node:v8';
import { REGISTRY } from '../../__testUtils__/judge';
import { RowCache } from './RowCache';
import { rowId } from './rows';

function cacheOf(rows, whileLoading = () => {}) {
  const queries = [];
  const values = async ids => {
    const keys = ids.map(id => Object.keys(rows).find(key => rowId(key) === id));
    const found = keys.map(key => (key ? serialize(rows[key]) : null));
    queries.push(keys);
    whileLoading();
    return found;
  };
  return { queries, cache: new RowCache({ values }, REGISTRY) };
}

it('loads in rounds, ignores the errors of a partial round, and remembers also what is absent', async () => {
  const { cache, queries } = cacheOf({ oa: ['ob', 'oc', 'gone'], ob: 1, oc: 2 });
  const read = ({ row }) => row('oa').map(row);
  expect(await cache.answer(read)).toEqual([1, 2, undefined]);
  expect(await cache.answer(read)).toEqual([1, 2, undefined]);
  expect(queries).toEqual([['oa'], ['ob', 'oc', undefined]]);
  await expect(cache.answer(({ row }) => row('gone').length)).rejects.toThrow(TypeError);
});

it('does not keep a row that changed while it was loaded', async () => {
  const rows = { oa: 0 };
  const { cache } = cacheOf(rows, () => {
    rows.oa++;
    cache.forget([rowId('oa')]);
  });
  expect(await cache.answer(({ row }) => row('oa'))).toBe(0);
  expect(await cache.answer(({ row }) => row('oa'))).toBe(1);
});

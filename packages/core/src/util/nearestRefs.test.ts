import { nearestRefs } from './nearestRefs';

const REFS = ['shop', 'web', 'checkout', 'checkout-db'].map(name => `c:Helm/apps/${name}`);

it.each([
  ['chekout', ['checkout', 'checkout-db']],
  ['Checkout-DB', ['checkout-db', 'checkout']],
  ['shpo', ['shop']],
  ['wbe', ['web']],
  ['billing', []],
])('takes %s for %j', async (typed, names) => {
  expect(await nearestRefs([typed], REFS)).toEqual(names.map(name => `c:Helm/apps/${name}`));
});

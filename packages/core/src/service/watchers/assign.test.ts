import fc from 'fast-check';
import { nextMoves } from './assign';

const lease = (cluster, watcher = null, destinations = []) => ({
  cluster,
  watcher,
  destinations,
  epoch: 0,
  seq: 0,
});
const watchersOf = (ids, leases) =>
  ids.map(id => ({
    id,
    isAlive: true,
    unusable: [],
    clusters: leases.map(({ cluster }) => cluster),
  }));

/** Lets the living watchers take turns until none has a move. */
function settle(watchers, leases) {
  for (let round = 0; round < 100; round++) {
    let count = 0;
    for (const { id } of watchers.filter(({ isAlive }) => isAlive)) {
      for (const { lease: moved, to } of nextMoves({ watchers, leases }, id)) {
        leases.find(({ cluster }) => cluster === moved.cluster).watcher = to;
        count++;
      }
    }
    if (count === 0) return Object.fromEntries(leases.map(each => [each.cluster, each.watcher]));
  }
  throw new Error('The clusters keep moving');
}

it('ends with each hub beside its destinations, and an even share, from any start', () => {
  const cluster = fc.record({
    watcher: fc.constantFrom(null, 'x', 'y', 'z', 'dead'),
    destination: fc.option(fc.nat(29), { freq: 2 }),
  });
  const property = fc.property(
    fc.array(cluster, { maxLength: 30 }),
    fc.boolean(),
    (given, hasHubs) => {
      const leases = given.map(({ watcher, destination }, at) =>
        lease(`c${at}`, watcher, hasHubs && destination !== null ? [`c${destination}`] : []),
      );
      const dead = { ...watchersOf(['dead'], leases)[0], isAlive: false };
      const owners = settle([...watchersOf(['x', 'y', 'z'], leases), dead], leases);

      expect(Object.values(owners).filter(id => !['x', 'y', 'z'].includes(id))).toEqual([]);
      const apart = leases.filter(
        ({ watcher, destinations: [to] }) => (owners[to] ?? watcher) !== watcher,
      );
      expect(apart).toEqual([]);
      const loads = ['x', 'y', 'z'].map(
        id => leases.filter(({ watcher }) => watcher === id).length,
      );
      expect(hasHubs ? 0 : Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
    },
  );
  fc.assert(property, { seed: 18, numRuns: 300 });
});

it('takes nothing from a living watcher, and moves no more than it must', () => {
  const leases = ['a', 'b', 'c', 'd'].map(name => lease(name, 'x'));
  const watchers = watchersOf(['x', 'y'], leases);
  expect(nextMoves({ watchers, leases }, 'y')).toEqual([]);
  expect(nextMoves({ watchers, leases }, 'x').map(({ to }) => to)).toEqual(['y', 'y']);
});

it('gives a cluster only to a watcher whose settings have it', () => {
  const leases = [lease('hub', 'x', ['new']), lease('new'), lease('removed', 'y')];
  const watchers = [
    { id: 'x', isAlive: true, unusable: [], clusters: ['hub'] },
    { id: 'y', isAlive: true, unusable: [], clusters: ['new'] },
  ];
  expect(settle(watchers, leases)).toMatchObject({ hub: 'x', new: 'y' });
  watchers[1].clusters.push('hub');
  expect(settle(watchers, leases)).toMatchObject({ hub: 'y', new: 'y' });
});

it('gives a cluster to a watcher that cannot use it only if no other can', () => {
  const leases = [lease('a', 'x'), lease('b', 'y'), lease('c', 'y'), lease('broken')];
  const [x, y] = watchersOf(['x', 'y'], leases);
  const watchers = [
    { ...x, unusable: ['a', 'broken'] },
    { ...y, unusable: ['broken'] },
  ];
  expect(settle(watchers, leases)).toMatchObject({ a: 'y', broken: 'x' });
});

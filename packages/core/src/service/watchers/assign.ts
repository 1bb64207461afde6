import { compareText, groupBy, maxBy } from '../../util/collections';
import type { Assignments, Lease, Watcher } from './FleetTables';

type Assigned = Assignments['leases'][number];

/** Each move is a full list of a cluster, and watchers that are just starting should get their share. */
const MOVES_AT_ONCE = { atLeast: 5, share: 0.1 };

export interface Move {
  lease: Lease;
  to: string;
}

/**
 * The next moves that one watcher makes. Any watcher gives a cluster that has none to the one with
 * the fewest, and only its own watcher gives away one that is watched.
 */
export function nextMoves({ watchers, leases }: Assignments, self: string): Move[] {
  const alive = watchers.filter(({ isAlive }) => isAlive).sort((a, b) => compareText(a.id, b.id));
  const able = ({ cluster }: Lease): string[] =>
    alive.filter(({ clusters }) => clusters.includes(cluster)).map(({ id }) => id);
  const known = leases
    .filter(lease => able(lease).length > 0)
    .map(lease => (able(lease).includes(lease.watcher ?? '') ? lease : { ...lease, watcher: null }))
    .sort((a, b) => compareText(a.cluster, b.cluster));
  const load = (id: string): number => known.filter(({ watcher }) => watcher === id).length;

  const moves: Move[] = [];
  const isWatched = (group: Assigned[]): number => Number(group.some(({ watcher }) => watcher));
  for (const group of groupsOf(known).sort((a, b) => isWatched(a) - isWatched(b))) {
    if (moves.length >= Math.max(MOVES_AT_ONCE.atLeast, MOVES_AT_ONCE.share * known.length)) break;
    const ableForAll = bestFor(group, alive);
    const idlest = maxBy(ableForAll, id => -load(id));
    const holders = groupBy(
      group.filter(({ watcher }) => ableForAll.includes(watcher ?? '')),
      ({ watcher }) => watcher!,
    );
    const holder = maxBy(holders, ([, held]) => held.length)?.[0];
    const evensOut = holder === self && idlest && load(idlest) + group.length < load(self);
    const target = evensOut ? idlest : (holder ?? idlest);
    for (const [at, lease] of group.entries()) {
      // While the watchers' settings differ, no one of them may know the whole group.
      const to = target ?? lease.watcher ?? maxBy(able(lease), id => -load(id))!;
      if (to === lease.watcher || (lease.watcher && lease.watcher !== self)) continue;
      moves.push({ lease, to });
      known[known.indexOf(group[at])] = { ...lease, watcher: to };
    }
  }
  return moves;
}

/** Of the watchers that know all these clusters, those that can use the most. */
function bestFor(group: Lease[], watchers: Watcher[]): string[] {
  const knowing = watchers.filter(({ clusters }) =>
    group.every(({ cluster }) => clusters.includes(cluster)),
  );
  const lacking = ({ unusable }: Watcher): number =>
    group.filter(({ cluster }) => unusable.includes(cluster)).length;
  const least = Math.min(...knowing.map(lacking));
  return knowing.filter(each => lacking(each) === least).map(({ id }) => id);
}

/** A hub's verdicts read the objects of its destinations, so they need one watcher. */
function groupsOf(leases: Assigned[]): Assigned[][] {
  const groups = new Map(leases.map(lease => [lease.cluster, [lease]]));
  for (const { cluster, destinations } of leases) {
    for (const destination of destinations) {
      const [own, other] = [groups.get(cluster)!, groups.get(destination)];
      if (!other || other === own) continue;
      own.push(...other);
      for (const lease of other) groups.set(lease.cluster, own);
    }
  }
  return [...new Set(groups.values())];
}

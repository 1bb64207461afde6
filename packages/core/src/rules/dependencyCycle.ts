import { isBarrier } from '../release/barrier';
import { parseRef } from '../model';
import { compareText, memoize } from '../util/collections';
import { listed, named } from '../util/words';
import type { Rule } from './Rule';

const MAX_RELATED = 50;

// Each member of a cycle of a thousand asks for the same.
const describe = memoize((cycle: string[]) => {
  const refs = cycle.filter(node => !isBarrier(node)).sort(compareText);
  return {
    refs: refs.slice(0, MAX_RELATED),
    names: listed(
      refs.map(ref => parseRef(ref)?.name ?? ref),
      4,
    ),
  };
});

export const dependencyCycle: Rule = {
  name: 'dependency-cycle',
  needs: 'declared',
  onRelease({ release, verdict }, { cycleOf }) {
    const cycle = cycleOf(release.ref);
    if (cycle) {
      const { refs, names } = describe(cycle);
      return {
        severity: verdict?.inCycle ? 'error' : 'warning',
        message: `${named(release.id)} is one of the releases ${names}, which form a dependency cycle. ${verdict?.inCycle ? 'All of them are blocked.' : 'They will all stop as soon as one is not ready.'}`,
        fix: 'Remove one entry from dependsOn. If two releases need parts of each other, move the shared part into a third release.',
        related: refs.filter(ref => ref !== release.ref),
      };
    }
    if (!verdict?.inCycle) return undefined;
    return {
      severity: 'error',
      message: `${named(release.id)} is in a deadlock: a parent waits for the health of a child that depends on it.`,
      fix: 'Remove the parent from the child’s dependsOn: the parent applies the child, so it comes first anyway. Or stop the parent from waiting for the child’s health.',
      related: release.waits?.map(({ ref }) => ref).slice(0, MAX_RELATED),
    };
  },
};

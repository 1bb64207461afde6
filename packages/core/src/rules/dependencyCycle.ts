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
        message: `${named(release.id)} is one of the releases ${names}, which depend on each other in a ring. ${verdict?.inCycle ? 'None of them can go on.' : 'They will all stop as soon as one is not ready.'}`,
        fix: 'Take one entry out of dependsOn. If two releases need parts of each other, split off the shared part as a third.',
        related: refs.filter(ref => ref !== release.ref),
      };
    }
    if (!verdict?.inCycle) return undefined;
    return {
      severity: 'error',
      message: `${named(release.id)} is in a deadlock: a parent waits for the health of a child that depends on it.`,
      fix: 'Take the parent out of the child’s dependsOn, since being applied by it is order enough, or stop the parent’s wait.',
      related: release.waits?.map(({ ref }) => ref).slice(0, MAX_RELATED),
    };
  },
};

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
  onRelease({ release, verdict }, { cycleOf, precedence, releases, checkout }) {
    const cycle = cycleOf(release.ref);
    const deadlock = cycle ? undefined : precedence.deadlockOf(release.ref);
    // A cluster that was built before the cycle was closed keeps running.
    const isStuck = checkout !== undefined || verdict?.inCycle;
    const severity = isStuck ? 'error' : 'warning';
    const near = ['dependsOn'];
    if (cycle) {
      const { refs, names } = describe(cycle);
      return {
        severity,
        message: `${named(release.id)} is one of the releases ${names}, which form a dependency cycle. ${isStuck ? 'All of them are blocked.' : 'They will all stop as soon as one is not ready.'}`,
        fix: 'Remove one entry from dependsOn. If two releases need parts of each other, move the shared part into a third release.',
        related: refs.filter(ref => ref !== release.ref),
        near,
      };
    }
    const others = deadlock && describe(deadlock.releases).refs.filter(ref => ref !== release.ref);
    if (deadlock?.through) {
      const { source, ...through } = deadlock.through;
      const [user, holder] = [through.user, through.holder].map(ref =>
        named(releases.get(ref)?.release.id ?? release.id),
      );
      return {
        severity,
        message: `${named(release.id)} is in a dependency cycle: ${user} needs its source ${named(source)} from ${holder}, which waits for it. On a new cluster none of them can be deployed.`,
        fix: `Remove the entry in dependsOn that makes ${holder} wait for ${user}, or move ${named(source)} to a release that waits for neither.`,
        related: others,
        near,
      };
    }
    if (!deadlock && (checkout || !verdict?.inCycle)) return undefined;
    return {
      severity,
      message: `${named(release.id)} ${isStuck ? 'is' : 'would, on a new cluster, be'} in a deadlock: a parent and a release that it applies wait for each other.`,
      fix: 'Remove the dependsOn between the parent and the child: the parent applies the child, so it comes first anyway. Or stop the parent from waiting for the child’s health.',
      related: others ?? release.waits?.map(({ ref }) => ref).slice(0, MAX_RELATED),
      near,
    };
  },
};

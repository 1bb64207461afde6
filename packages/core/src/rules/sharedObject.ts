import { ownMembers } from '../diagnosis/changes';
import { objectKey, refOf } from '../store/record';
import { maxBy, unique } from '../util/collections';
import { gist, listed, named } from '../util/words';
import type { Rule } from './Rule';

const EFFECT =
  'Each release overwrites the other’s changes, and pruning the object from one release deletes it for all.';
const FIX =
  'Keep the object in one release only. Protect it from pruning before you remove it from the others.';
/** Of other releases, and of objects. Thousands of releases may share one Namespace. */
const MAX_RELATED = 10;

export const sharedObject: Rule = {
  name: 'shared-object',
  needs: 'declared',
  onRelease({ release }, { releases }) {
    const shared = ownMembers(release.members).filter(
      member => member.cluster && releases.holdersOf(objectKey(member)).length > 1,
    );
    if (shared.length === 0) {
      // The tool's own report matters where the other release is not seen.
      if (!release.sharingWarning) return undefined;
      return {
        severity: 'warning',
        message: `${gist(release.sharingWarning)}. ${EFFECT}`,
        fix: FIX,
      };
    }
    const holders = shared.map(member => releases.holdersOf(objectKey(member)));
    const others = unique(holders.flatMap(refs => refs.slice(0, MAX_RELATED + 1))).filter(
      ref => ref !== release.ref,
    );
    // An exact count would take a pass over all holders for each of them. This one is never too high.
    const count = Math.max(others.length, maxBy(holders, refs => refs.length)!.length - 1);
    const related = others.slice(0, MAX_RELATED);
    const names = related.flatMap(ref => releases.get(ref)?.release.id ?? []).map(named);
    return {
      severity: 'warning',
      message: `${named(release.id)} and ${listed(names, 3, count)} apply the same ${listed(shared.map(named))}. ${EFFECT}`,
      fix: FIX,
      related: [...related, ...shared.slice(0, MAX_RELATED).map(refOf)],
    };
  },
};

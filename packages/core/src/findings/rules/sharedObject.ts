import { ownMembers } from '../../diagnosis/changes';
import { objectKey, refOf } from '../../store/record';
import { unique } from '../../util/collections';
import { gist, listed, named } from '../../util/words';
import type { Rule } from '../Rule';

const HURTS = 'Each undoes the other’s changes, and pruning it from one deletes it for all.';
const FIX =
  'Keep it in one release only. Protect it from pruning before you take it out of the others.';

export const sharedObject: Rule = {
  name: 'shared-object',
  onRelease({ release }, { releases }) {
    const othersOf = (key: string): string[] =>
      releases.holdersOf(key).filter(ref => ref !== release.ref);
    const shared = ownMembers(release.members).filter(
      member => member.cluster && othersOf(objectKey(member)).length > 0,
    );
    if (shared.length === 0) {
      // The tool's own report matters where the other release is not seen.
      if (!release.sharingWarning) return undefined;
      return {
        severity: 'warning',
        message: `${gist(release.sharingWarning)}. ${HURTS}`,
        fix: FIX,
      };
    }
    const others = unique(shared.flatMap(member => othersOf(objectKey(member)))).slice(0, 50);
    const names = others.flatMap(ref => releases.get(ref)?.release.id ?? []).map(named);
    return {
      severity: 'warning',
      message: `${named(release.id)} and ${listed(names)} apply the same ${listed(shared.map(named))}. ${HURTS}`,
      fix: FIX,
      related: [...others, ...shared.slice(0, 50).map(refOf)],
    };
  },
};

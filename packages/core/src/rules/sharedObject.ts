import { ownMembers } from '../diagnosis/changes';
import { hasUnknown } from '../release/manifests';
import type { Member } from '../release/Release';
import { objectKey, parseObjectKey, refOf } from '../store/record';
import { maxBy, present, unique } from '../util/collections';
import { gist, listed, named } from '../util/words';
import type { Declared, DeclaredContext, Draft, Rule } from './Rule';

const EFFECT =
  'Each release overwrites the other’s changes, and pruning the object from one release deletes it for all.';
const FIX =
  'Keep the object in one release only. Protect it from pruning before you remove it from the others.';
/** Of other releases, and of objects. Thousands of releases may share one Namespace. */
const MAX_RELATED = 10;

/** A release that a template makes too, or that one parent has twice. No two parents show that. */
function madeTwice(
  { release }: Declared,
  { releases, checkout }: DeclaredContext,
): Draft | undefined {
  const { ref, id, record } = release;
  const holders = releases.holdersOf(objectKey(id));
  const declarations = checkout?.declarationsOf(ref) ?? [];
  const owner = record?.owner === undefined ? undefined : parseObjectKey(record.owner);
  const makers = checkout
    ? declarations.map(({ madeBy, file }) => (madeBy ? named(madeBy) : file))
    : present([owner, releases.get(holders[0])?.release.id]).map(named);
  const isShownByParents =
    checkout && holders.length > 1 && !declarations.some(({ madeBy }) => madeBy);
  if (makers.length < 2 || isShownByParents || hasUnknown(ref)) return undefined;
  return {
    severity: 'warning',
    message: `${named(id)} is made ${makers.length === 2 ? 'twice' : `${makers.length} times`}, by ${listed(unique(makers))}. Each overwrites the other.`,
    fix: 'Remove one of them, or give it another name.',
  };
}

export const sharedObject: Rule = {
  name: 'shared-object',
  needs: 'declared',
  onRelease: (declared, context) =>
    present([madeTwice(declared, context), appliedTwice(declared, context)]),
};

function appliedTwice(
  { release }: Declared,
  { view, releases, checkout }: DeclaredContext,
): Draft | undefined {
  const isGenerated = (member: Member): boolean =>
    checkout?.declarationsOf(view.kinds.releaseRef(member)).some(({ madeBy }) => madeBy) ?? false;
  const shared = ownMembers(release.members)
    .filter(member => member.cluster && releases.holdersOf(objectKey(member)).length > 1)
    .filter(member => !hasUnknown(objectKey(member)) && !isGenerated(member));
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
}

import {
  conditionIs,
  CRD,
  isKind,
  named,
  objectKey,
  present,
  uniqueBy,
  type Member,
  type ObjectName,
  type View,
} from '../../extension';
import {
  annotatedObjects,
  hookInMessage,
  hookMembers,
  isKept,
  locate,
  recordedMembers,
  type HelmPlace,
  type HelmRecord,
} from '../helm';
import type { HelmRelease } from './kinds';
import { fluxMember } from './release';

interface HelmState {
  place: HelmPlace;
  records: HelmRecord[];
  /** Its last install or upgrade has succeeded. */
  settled: boolean;
  /** What is deployed is not Flux's revision, so Flux's inventory does not describe it. */
  manual: boolean;
}

export function membersOf(
  view: View,
  release: HelmRelease,
  state: HelmState,
): { members: Member[]; discovered: boolean } {
  const { place, records, settled, manual } = state;
  const { waits } = release.data;
  // The inventory keeps a namespace that the chart wrote on a cluster-scoped object.
  const inventory = manual
    ? undefined
    : release.data.inventory?.map(object => locate(view, place, object));
  const rolledBack = conditionIs(release, 'Ready', 'False')?.reason === 'RollbackSucceeded';
  const listed = inventory ?? recordedMembers(view, place, records)?.filter(member => !member.hook);
  // The inventory is that of the last release, so what an unfinished one added is found by annotation.
  const found =
    listed && settled
      ? []
      : annotatedObjects(view, place).filter(object => !listed || !isKept(object));
  const failedHook = settled
    ? undefined
    : hookInMessage(place, conditionIs(release, 'Released', 'False')?.message ?? '');
  const hooks: Member[] = present([
    ...(records[0] ? hookMembers(view, place, records[0]) : []),
    failedHook && { ...failedHook, expected: false, hook: `The hook ${named(failedHook)}` },
  ]);
  const members = [...(listed ?? []), ...found].map(object =>
    fluxMember(release, place.cluster, object, {
      expected:
        (settled || (rolledBack && inventory?.includes(object) === true)) &&
        !mayBeSkipped(view, release, state, object),
      awaited: waits && !settled,
    }),
  );
  return {
    members: uniqueBy([...hooks.map(hook => ({ ...hook, awaited: true })), ...members], objectKey),
    discovered: !listed,
  };
}

/** The inventory lists the chart's `crds/` folder even where that was skipped. A template is always applied. */
function mayBeSkipped(
  view: View,
  release: HelmRelease,
  { place, records }: HelmState,
  object: ObjectName,
): boolean {
  if (!release.data.skipsCrds || !isKind(object, CRD)) return false;
  const templates = records[0]?.data.content?.objects ?? [];
  if (templates.some(each => isKind(each, CRD) && each.name === object.name)) return false;
  const lookup = view.find(locate(view, place, object));
  return lookup.state === 'missing' && lookup.deletedAt === undefined;
}

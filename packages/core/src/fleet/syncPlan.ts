import { copyable } from '../diagnosis/copyable';
import type { Judged, Releases } from '../diagnosis/Releases';
import { bareRef, type SyncPlan } from '../model';
import type { View } from '../store/View';
import { groupBy } from '../util/collections';
import { shellCommand } from '../util/shell';

/** Undefined for a release that has no children in waves. */
export function syncPlanOf(
  view: View,
  releases: Releases,
  { release }: Judged,
): SyncPlan | undefined {
  const children = release.members.filter(
    member =>
      member.wave !== undefined &&
      member.cluster &&
      view.kinds.isRelease(member) &&
      view.kinds.releaseRef(member) !== release.ref,
  );
  if (children.length === 0) return undefined;
  const stateOf = (ref: string): SyncPlan['waves'][number]['releases'][number]['state'] => {
    const child = releases.get(ref);
    if (!child) return 'not-created';
    return child.verdict.status === 'healthy' && child.release.attempt.phase === 'succeeded'
      ? 'done'
      : 'to-sync';
  };
  return {
    parent: release.ref,
    waves: [...groupBy(children, ({ wave = 0 }) => wave)]
      .sort(([a], [b]) => a - b)
      .map(([wave, members]) => ({
        wave,
        releases: members
          .map(member => view.kinds.releaseRef(member))
          .map(ref => ({ ref, state: stateOf(ref) })),
      })),
    ...copyable(view, {
      line: shellCommand('gitops', 'sync', bareRef(release.ref)),
      cluster: release.id.cluster,
      contextFlag: '--context',
    }),
  };
}

// A tool's bad verdict is overruled only if every object that could be behind it has a status that we can read.
import { hasReadableStatus, type Custom } from '../health/conventions';
import { afterGrace, type Judging } from '../health/Judging';
import type { Problem } from '../health/Problem';
import { isWorkload } from '../kinds/workloads';
import { BLOCKS_APPLY, type Effect, type ReleaseProblem } from '../release/Effect';
import type { Member, Release } from '../release/Release';
import { isCustomGroup, objectKey } from '../store/record';
import type { View } from '../store/View';
import { listed, named } from '../util/words';

const WHY_UNREADABLE = {
  hidden: 'not visible from here',
  customCheck: 'only the controller runs its custom health check',
  noStatus: 'its status does not say whether it is healthy',
};

/** Gives the verdict as a problem if it stands, or a note on why it does not. `seen` are the members' own problems. */
export function weighReportedHealth(
  judging: Judging,
  release: Release,
  seen: Problem[],
): { problem?: ReleaseProblem; note?: string } {
  const { view } = judging;
  const { cluster } = release.destination;
  // An old verdict is worth nothing once a watched cluster has stopped answering.
  if (!release.reportedHealth || (cluster && view.isUnreachable(cluster))) return {};
  const { problem, suspects, harmless } = release.reportedHealth;
  const failing = problem.status === 'failing';
  if (seen.some(({ status }) => status === 'failing' || (!failing && status !== 'healthy')))
    return {};
  // Where nothing can be seen, the release is unknown, and "progressing" adds nothing to that.
  if (!cluster && !failing) return {};

  const unreadable = suspects.flatMap(member => {
    const why = whyUnreadable(view, member);
    return why ? [{ member, why }] : [];
  });
  if (unreadable.length === 0) {
    if (seen.some(({ status }) => status !== 'healthy') || (!failing && harmless.length === 0))
      return {};
    // The diagnosis says it better where a child release is the cause.
    if (release.waits.length > 0 && harmless.some(member => view.kinds.isRelease(member)))
      return {};
    const because =
      harmless.length > 0
        ? `That is probably because of ${listed(harmless.map(named))}, which does not count against this release`
        : 'Every object that could cause that was checked, and none shows a fault';
    return { note: `${problem.summary} ${because}.` };
  }

  const [{ member, why }] = unreadable;
  const alike = unreadable.filter(each => each.why === why).map(each => named(each.member));
  const alone = unreadable.length === 1 && cluster !== undefined;
  const stopsApply = !alone || why === 'hidden';
  // It must not take the place of the tool's report of a failed hook, which says more.
  const from = release.problems.some(({ effect }) => effect?.from === 'symptom')
    ? 'tool'
    : 'members';
  const unwatched: Effect =
    from === 'tool' ? BLOCKS_APPLY : { from, stopsApply: true, blocks: true };
  const standing: ReleaseProblem = {
    ...problem,
    summary: `${problem.summary} ${listed(alike)} cannot be checked: ${WHY_UNREADABLE[why]}.`,
    path: alone && why !== 'hidden' ? [member] : [],
    effect: cluster ? { from, member: objectKey(member), stopsApply, blocks: true } : unwatched,
  };
  if (!failing) return { problem: standing };
  // A custom health check has its own answer for an object that is still starting.
  const isCertain = harmless.length === 0 && unreadable.every(each => each.member.toolJudges);
  return {
    problem: isCertain
      ? { ...standing, grace: 'startup' }
      : afterGrace(judging, { ...standing, grace: 'startup' }),
  };
}

function whyUnreadable(view: View, member: Member): keyof typeof WHY_UNREADABLE | undefined {
  if (!view.kinds.isReadWhole(member)) return undefined;
  if (!member.cluster) return 'hidden';
  if (!isWorkload(member) && !isCustomGroup(member.group)) return undefined;
  const lookup = view.find(member);
  if (lookup.state !== 'found') return lookup.state === 'unseen' ? 'hidden' : undefined;
  if (member.toolJudges) return 'customCheck';
  return view.kinds.isCustom(member) &&
    view.kinds.spec(member).byConvention &&
    !hasReadableStatus(lookup.record as Custom)
    ? 'noStatus'
    : undefined;
}

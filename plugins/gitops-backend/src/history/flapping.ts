import { compareStatus, type Status } from '@gitops-health/plugin-gitops-common';
import { mergeCauses, weightOf } from './evidence';
import type { Sight } from './Observation';
import type { StoredEntry, SubjectState } from './stored';
import type { Timeline } from './Timeline';

/** Trouble that returns within this time has never been over. */
export const FLAP_WINDOW_MS = 15 * 60_000;

const TROUBLE: Status[] = ['failing', 'blocked', 'outdated'];

function recentTrouble({ trouble }: SubjectState, at: number): SubjectState['trouble'] {
  return trouble && at - (trouble.leftAt ?? at) < FLAP_WINDOW_MS ? trouble : undefined;
}

/** If the same trouble is back, makes its entry the newest again and counts the return there. */
export function foldReturn(timeline: Timeline, sight: Sight, at: number): StoredEntry | undefined {
  const trouble = recentTrouble(timeline.state, at);
  const entry = timeline.entry(trouble?.seq);
  if (!entry || trouble?.leftAt === undefined) return undefined;
  if (sight.status !== trouble.status || sight.fingerprint !== trouble.fingerprint)
    return undefined;

  timeline.cutBackTo(entry);
  trouble.leftAt = undefined;
  entry.recordedAt = at;
  entry.details.secondsToRecover = undefined;
  entry.details.flaps = {
    count: (entry.details.flaps?.count ?? 1) + 1,
    lastAt: new Date(at).toISOString(),
  };
  const outweighs = (old: StoredEntry['causes'][number]): boolean =>
    sight.causes.every(cause => weightOf(old) > weightOf(cause));
  entry.causes = mergeCauses(sight.causes, entry.causes.filter(outweighs));
  return entry;
}

/** After a new entry: decides which entry, if any, a return would be folded into. */
export function trackTrouble(state: SubjectState, sight: Sight, at: number): void {
  const trouble = recentTrouble(state, at);
  if (trouble && isInterlude(state, trouble, sight)) {
    state.trouble = { ...trouble, leftAt: trouble.leftAt ?? at };
  } else if (TROUBLE.includes(sight.status)) {
    state.trouble = { seq: state.seq, status: sight.status, fingerprint: sight.fingerprint };
  } else {
    state.trouble = undefined;
  }
}

// What a fold may erase: a recovery, a rollback and a retry, but nothing that a person did.
function isInterlude(
  state: SubjectState,
  trouble: NonNullable<SubjectState['trouble']>,
  { status, fingerprint }: Sight,
): boolean {
  if (status === 'progressing') return true;
  if (status === 'suspended') return false;
  if (fingerprint === trouble.fingerprint) return compareStatus(status, trouble.status) > 0;
  return fingerprint !== undefined && fingerprint === state.lastGood?.fingerprint;
}

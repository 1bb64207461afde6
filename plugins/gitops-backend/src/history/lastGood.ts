import { FLAP_WINDOW_MS } from './flapping';
import type { Sight } from './Observation';
import type { SubjectState } from './stored';

/** Keeps the revision to go back to. Call it with each entry, before the state has moved on. */
export function trackLastGood(state: SubjectState, sight: Sight, at: number): void {
  const { status, revision, fingerprint } = sight;
  // Commits that changed nothing were not recorded, but the newest of them is the one to name.
  if (state.status === 'healthy' && state.lastGood && sight.healthyRevision) {
    state.lastGood.revision = sight.healthyRevision;
  }
  const { lastGood, goodBefore } = state;
  const runsLastGood = lastGood !== undefined && lastGood.fingerprint === fingerprint;

  if (status === 'healthy' && revision) {
    state.goodBefore = runsLastGood ? undefined : lastGood;
    state.lastGood = { revision, fingerprint, at };
  } else if (status === 'failing' && runsLastGood && goodBefore) {
    if (at - lastGood.at >= FLAP_WINDOW_MS) return;
    state.lastGood = goodBefore;
    state.goodBefore = undefined;
  }
}

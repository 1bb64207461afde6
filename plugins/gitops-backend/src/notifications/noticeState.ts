import type { AlarmEvent } from '../history/alarms';
import { FLAP_WINDOW_MS } from '../history/incidents';

/** A recovery has to last this long before the notice says so. */
const RECOVERY_HOLD_MS = 30_000;

/** The `state` of a row in `notices`. */
export interface NoticeState {
  phase: 'open' | 'resolved';
  /** Part of the scope: the same cause next week is a new notice, at the top of the list. */
  episode: number;
  at: number;
  /** It came back after it was called resolved. */
  flapping?: boolean;
  /** It was counted in a digest, and nothing is sent for it. */
  digested?: boolean;
}

export type Step =
  | { action: 'none' }
  | { action: 'wait'; until: number }
  | { action: 'send'; next: NoticeState; isNew: boolean };

/**
 * What to do to keep a notice up to date. A resent notice is marked unread and mailed again,
 * so it is sent only where it would otherwise be wrong.
 */
export function nextStep(
  state: NoticeState | undefined,
  facts: { standing: boolean; last: AlarmEvent; now: number },
): Step {
  const { standing, last, now } = facts;
  if (state?.phase === 'open') {
    if (standing) return { action: 'none' };
    const until = last.at + (state.flapping && !last.isFixed ? FLAP_WINDOW_MS : RECOVERY_HOLD_MS);
    if (now < until) return { action: 'wait', until };
    return { action: 'send', next: { ...state, phase: 'resolved', at: now }, isNew: false };
  }
  if (state && now - state.at < FLAP_WINDOW_MS) {
    if (!standing) return { action: 'none' };
    const next: NoticeState = { ...state, phase: 'open', at: now, flapping: true };
    return { action: 'send', next, isNew: false };
  }
  // A failure that is over already, as after a quick rollback, is still reported.
  const phase = standing ? 'open' : 'resolved';
  const episode = (state?.episode ?? 0) + 1;
  return { action: 'send', next: { phase, episode, at: now }, isNew: true };
}

import type { Observation } from './Observation';
import { digest, type SubjectState } from './records';

/**
 * A replica that lags further than this has lost its watches, and records nothing. Past it, lower
 * versions mean that the cluster was restored or rebuilt.
 */
export const MAX_LAG_MS = 5 * 60_000;

export function toView(versions: [key: string, version: number][]): SubjectState['view'] {
  return Object.fromEntries(versions.map(([key, version]) => [digest(key).slice(0, 10), version]));
}

/**
 * Whether an observation shows the cluster as it was before the recorded state. Clocks can't tell
 * that, since a slow replica sees an old state late. They decide only where the versions don't.
 */
export function isOlder({ view, at }: Observation, state: SubjectState): boolean {
  if (at - state.observedAt > MAX_LAG_MS) return false;
  const shared = Object.keys(view).filter(key => key in state.view);
  if (shared.some(key => view[key] < state.view[key])) return true;
  if (shared.some(key => view[key] > state.view[key])) return false;
  const seesWhatWasRemoved = state.removedAt !== undefined && shared.length > 0;
  return seesWhatWasRemoved || at < state.observedAt;
}

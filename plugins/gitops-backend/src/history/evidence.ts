import type { Cause, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { StoredCause } from './stored';

const MAX_CAUSES = 5;
const MAX_EVENTS = 10;
const MAX_CONDITIONS = 10;
const MAX_LOGS = 2;
const MAX_HELD_UP = 10;

const EVENTS_WEIGHT = 1;
export const LOG_LINES_WEIGHT = 2;

/** The causes of a report, cut down to what is worth keeping. Their logs are named, not yet read. */
export function causesToStore(
  report: ReleaseReport,
  at: number,
  readersOf: (cause: Cause) => Pick<StoredCause, 'logReaders' | 'confirmation'>,
): StoredCause[] {
  if (!report.diagnosis) return [];
  const { others, lastChange: _lastChange, ...first } = report.diagnosis;
  return [first, ...others].slice(0, MAX_CAUSES).map(({ action: _action, ...cause }) => {
    // Another release's evidence is kept once, in that release's history.
    const own = cause.release === report.ref;
    const logs = own ? cause.logs.slice(0, MAX_LOGS) : [];
    return {
      ...cause,
      conditions: own ? cause.conditions.slice(0, MAX_CONDITIONS) : [],
      events: own ? cause.events.slice(0, MAX_EVENTS) : [],
      logs,
      holdsUp: { ...cause.holdsUp, releases: cause.holdsUp.releases.slice(0, MAX_HELD_UP) },
      capturedAt: new Date(at).toISOString(),
      ...(own ? readersOf(cause) : { logReaders: [] }),
    };
  });
}

/** How much a cause holds of what will soon be gone from the cluster. */
export function weightOf(cause: Cause): number {
  return (
    (cause.logs.some(log => log.lines?.length) ? LOG_LINES_WEIGHT : 0) +
    (cause.events.length > 0 ? EVENTS_WEIGHT : 0)
  );
}

/** The first of the causes with the most evidence. */
export function bestCause(causes: StoredCause[]): StoredCause | undefined {
  return [...causes].sort((a, b) => weightOf(b) - weightOf(a))[0];
}

/** Adds new causes to those of an entry, and takes better evidence for the ones that it has. */
export function mergeCauses(kept: StoredCause[], seen: StoredCause[]): StoredCause[] {
  const improved = kept.map(old => {
    const again = seen.find(cause => cause.id === old.id);
    return again && weightOf(again) > weightOf(old) ? again : old;
  });
  const added = seen.filter(cause => !kept.some(old => old.id === cause.id));
  return [...improved, ...added].slice(0, MAX_CAUSES);
}

import type { Cause, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { StoredCause } from './records';

const MAX_CAUSES = 5;
const MAX_EVENTS = 10;
const MAX_CONDITIONS = 10;
const MAX_LOGS = 2;
const MAX_BLOCKED = 10;

/** The causes of a report, cut down to what is worth keeping. Their logs are named, not yet read. */
export function causesToStore(
  report: ReleaseReport,
  readersOf: (cause: Cause) => Pick<StoredCause, 'logReaders' | 'confirmation'>,
): StoredCause[] {
  if (!report.diagnosis) return [];
  const { others, lastChange: _lastChange, change: _change, ...first } = report.diagnosis;
  return [first, ...others].slice(0, MAX_CAUSES).map(({ action: _action, ...cause }) => {
    // Another release's evidence is kept once, in that release's history.
    const own = cause.release === report.ref;
    const logs = own ? cause.logs.slice(0, MAX_LOGS) : [];
    return {
      ...cause,
      rootSummary: undefined,
      conditions: own ? cause.conditions.slice(0, MAX_CONDITIONS) : [],
      events: own ? cause.events.slice(0, MAX_EVENTS) : [],
      logs,
      holdsUp: { ...cause.holdsUp, releases: cause.holdsUp.releases.slice(0, MAX_BLOCKED) },
      capturedAt: new Date().toISOString(),
      ...(own ? readersOf(cause) : { logReaders: [] }),
    };
  });
}

export function hasLogLines(cause: Cause): boolean {
  return cause.logs.some(log => log.lines?.length);
}

/** The first cause with the most of what will soon be gone from the cluster. */
export function bestCause(causes: StoredCause[]): StoredCause | undefined {
  return causes.find(hasLogLines) ?? causes.find(({ events }) => events.length > 0) ?? causes[0];
}

/** Adds new causes, and what a kept one still lacks of its own Pod. Nothing is replaced. */
export function mergeCauses(kept: StoredCause[], seen: StoredCause[]): StoredCause[] {
  const completed = kept.map(old => {
    const again = seen.find(cause => cause.id === old.id);
    if (
      !again ||
      again.chain.at(-1) !== old.chain.at(-1) ||
      again.podCreatedAt !== old.podCreatedAt
    )
      return old;
    const logs = hasLogLines(old) || !hasLogLines(again) ? old.logs : again.logs;
    return { ...old, logs, events: old.events.length > 0 ? old.events : again.events };
  });
  const added = seen.filter(cause => !kept.some(old => old.id === cause.id));
  return [...completed, ...added].slice(0, MAX_CAUSES);
}

import { Cron } from 'croner';
import { earliest, latest, memoize } from '../../util/collections';
import { matchesGlob } from './glob';
import type { Application, SyncWindow } from './kinds';

/** Windows that follow each other are looked through this far for the next opening. */
const MAX_STEPS = 50;

export interface WindowState {
  closed: boolean;
  /** While closed: when it opens, if it ever does. */
  opensAt?: number;
  /** When the answer may next be another. */
  changesAt?: number;
}

const scheduleOf = memoize((window: SyncWindow): Cron | undefined => {
  try {
    const cron = new Cron(window.schedule, { timezone: window.timeZone ?? 'UTC' });
    cron.nextRun();
    return cron;
  } catch {
    // Argo CD cannot use such a window either.
    return undefined;
  }
});

function nextStart(window: SyncWindow, after: number): number | undefined {
  return scheduleOf(window)?.nextRun(new Date(after))?.getTime();
}

/** When the spell that is active at `time` ends. */
function activeUntil(window: SyncWindow, time: number): number | undefined {
  const start = nextStart(window, time - window.duration);
  return start !== undefined && start <= time ? start + window.duration : undefined;
}

function applies(window: SyncWindow, { name, data: { destination } }: Application): boolean {
  const tests: [string[], (string | undefined)[]][] = [
    [window.applications, [name]],
    [window.namespaces, [destination.namespace]],
    [window.clusters, [destination.server, destination.name]],
  ];
  const results = tests
    .filter(([patterns]) => patterns.length > 0)
    .map(([patterns, names]) =>
      patterns.some(pattern => names.some(each => each && matchesGlob(pattern, each))),
    );
  return results.includes(true) && !(window.matchAll && results.includes(false));
}

/** The windows that keep it from syncing at `time`: active deny windows, or else all the allow windows. */
function closers(windows: SyncWindow[], time: number): SyncWindow[] {
  const active = windows.filter(window => activeUntil(window, time) !== undefined);
  const denying = active.filter(({ kind }) => kind === 'deny');
  if (denying.length > 0 || active.length > 0) return denying;
  return windows.filter(({ kind }) => kind === 'allow');
}

/** Whether a project's windows let an Application sync. With `manual`, a window that allows that is no bar. */
export function windowState(
  all: readonly SyncWindow[],
  app: Application,
  now: number,
  { manual = false } = {},
): WindowState {
  const windows = all.filter(window => applies(window, app) && scheduleOf(window));
  const barring = (time: number): SyncWindow[] => {
    const closing = closers(windows, time);
    return manual && closing.every(window => window.manualSync) ? [] : closing;
  };
  const changesAt = earliest(
    windows.flatMap(window => [activeUntil(window, now), nextStart(window, now)]),
  );
  if (barring(now).length === 0) return { closed: false, changesAt };

  let time: number | undefined = now;
  for (let step = 0; step < MAX_STEPS && time !== undefined; step++) {
    const from: number = time;
    const closing = barring(from);
    if (closing.length === 0) return { closed: true, opensAt: from, changesAt };
    time =
      closing[0].kind === 'deny'
        ? latest(closing.map(window => activeUntil(window, from)))
        : earliest(closing.map(window => nextStart(window, from)));
  }
  return { closed: true, changesAt };
}

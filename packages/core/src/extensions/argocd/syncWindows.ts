import { Cron } from 'croner';
import { earliest, gist, latest, memoize } from '../../extension';
import { matchesGlob } from './glob';
import type { Application, AppProject, SyncWindow } from './kinds';

/** Windows that follow each other are looked through this far for the next opening. */
const MAX_STEPS = 50;

export interface WindowState {
  /** The project whose window is closed. Absent while the Application may sync. */
  closedBy?: AppProject;
  /** What is wrong with a window that Argo CD cannot parse, which stops every sync. */
  invalid?: string;
  /** While closed: when it opens, if it ever does. */
  opensAt?: number;
  /** When this state may next change. */
  changesAt?: number;
}

// Argo CD takes five plain fields: no seconds, `@daily`, `L` or `#`, and Sunday is 0 and not 7.
// https://github.com/robfig/cron/blob/master/parser.go
const TERM = /^(\*|(\d+|[a-z]{3})(-(\d+|[a-z]{3}))?)(\/\d+)?$/i;
const LAST_VALUES = [59, 23, 31, 12, 6];

const scheduleOf = memoize((window: SyncWindow): Cron | undefined => {
  const [, zone = window.timeZone, schedule] = /^(?:(?:CRON_)?TZ=(\S+) )?(.*)$/s.exec(
    window.schedule,
  )!;
  const fields = schedule
    .replaceAll('?', '*')
    .trim()
    .split(/\s+/)
    .map(field => field.split(','));
  const isValid =
    fields.length === 5 &&
    fields.flat().every(term => TERM.test(term)) &&
    !fields[4].some(term => /^[^/]*7/.test(term));
  if (!isValid) return undefined;
  // `5/15` is short for `5-59/15`.
  const pattern = fields.map((terms, index) =>
    terms.map(term => term.replace(/^(\w+)\//, `$1-${LAST_VALUES[index]}/`)).join(),
  );
  try {
    return new Cron(pattern.join(' '), { timezone: knownZone(zone) });
  } catch {
    return undefined;
  }
});

/** Argo CD takes UTC for a time zone that it does not know, and letter case counts. */
function knownZone(timeZone = 'UTC'): string {
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    const misspelt = known !== timeZone && known.toLowerCase() === timeZone.toLowerCase();
    return misspelt || /^[+-]/.test(timeZone) ? 'UTC' : timeZone;
  } catch {
    return 'UTC';
  }
}

function whyInvalid(window: SyncWindow): string | undefined {
  if (!scheduleOf(window)) return `its schedule "${gist(window.schedule)}" cannot be parsed`;
  return window.duration === undefined ? 'its duration cannot be parsed' : undefined;
}

function nextStart(window: SyncWindow, after: number): number | undefined {
  return scheduleOf(window)?.nextRun(new Date(after))?.getTime();
}

/** When the period that is active at `time` ends. */
function activeUntil(window: SyncWindow, time: number): number | undefined {
  const { duration = 0 } = window;
  const start = nextStart(window, time - duration);
  return start !== undefined && start <= time ? start + duration : undefined;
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
      patterns.some(pattern =>
        names.some(each => each !== undefined && matchesGlob(pattern, each)),
      ),
    );
  return results.includes(true) && !(window.matchAll && results.includes(false));
}

/** The windows that keep it from syncing at `time`: active deny windows, or else all the allow windows. */
function closedWindows(windows: SyncWindow[], time: number): SyncWindow[] {
  const active = windows.filter(window => activeUntil(window, time) !== undefined);
  const denying = active.filter(({ kind }) => kind === 'deny');
  if (denying.length > 0 || active.length > 0) return denying;
  return windows.filter(({ kind }) => kind === 'allow');
}

/** Whether the windows of its project, and of the global ones, let an Application sync. With `manual`, a window that allows manual syncs does not block. */
export function windowState(
  projects: readonly AppProject[],
  app: Application,
  now: number,
  { manual = false } = {},
): WindowState {
  const windows = projects
    .flatMap(({ data }) => data.windows)
    .filter(window => applies(window, app));
  const projectOf = (window: SyncWindow): AppProject | undefined =>
    projects.find(({ data }) => data.windows.includes(window));
  const broken = windows.find(whyInvalid);
  if (broken) return { closedBy: projectOf(broken), invalid: whyInvalid(broken) };

  const blocking = (time: number): SyncWindow[] => {
    const closing = closedWindows(windows, time);
    return manual && closing.every(window => window.manualSync) ? [] : closing;
  };
  const changesAt = earliest(
    windows.flatMap(window => [activeUntil(window, now), nextStart(window, now)]),
  );
  const [closed] = blocking(now);
  if (!closed) return { changesAt };
  const closedBy = projectOf(closed);

  let time: number | undefined = now;
  for (let step = 0; step < MAX_STEPS && time !== undefined; step++) {
    const from: number = time;
    const closing = blocking(from);
    if (closing.length === 0) return { closedBy, opensAt: from, changesAt };
    time =
      closing[0].kind === 'deny'
        ? latest(closing.map(window => activeUntil(window, from)))
        : earliest(closing.map(window => nextStart(window, from)));
  }
  return { closedBy, changesAt };
}

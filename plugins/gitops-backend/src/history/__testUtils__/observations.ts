export const REF = 'prod:Helm/shop/web';
export const START = Date.parse('2026-03-01T10:00:00Z');
export const MINUTE = 60_000;

export const iso = (time: number) => new Date(time).toISOString();

export function cause(overrides = {}) {
  return {
    id: 'crash',
    status: 'failing',
    reason: 'CrashLoopBackOff',
    summary: 'Container app keeps crashing.',
    chain: [REF, 'prod:Pod/shop/web-1'],
    release: REF,
    conditions: [],
    events: [],
    logs: [],
    holdsUp: { count: 0, releases: [] },
    capturedAt: iso(START),
    logReaders: [],
    ...overrides,
  };
}

export const logOf = (...lines: string[]) => [
  { pod: 'prod:Pod/shop/web-1', container: 'app', previous: true, lines },
];

export function alarm(overrides = {}) {
  return {
    owner: 'group:default/shop',
    causeId: 'crash',
    relation: 'own',
    status: 'failing',
    summary: 'Container app keeps crashing.',
    ref: REF,
    entityRef: 'component:default/web',
    environment: 'production',
    ...overrides,
  };
}

/**
 * A release at revision `v`, as it was at `minute`. A slow replica sees it at `seenAt`.
 * Unless told otherwise, a failing one has one cause and one owner.
 */
export function seen(minute: number, status: string, v = 1, overrides: any = {}): any {
  const { ref = REF, entityRef, seenAt = minute, view, ...sight } = overrides;
  const causes = sight.causes ?? (status === 'failing' ? [cause({ release: ref })] : []);
  return {
    ref,
    entityRef,
    cluster: 'prod',
    at: START + seenAt * MINUTE,
    watchedSince: START,
    view: view ?? { deployment: Math.round(minute * 1000) },
    sight: {
      status,
      fingerprint: `fingerprint-${v}`,
      revision: `v${v}`,
      images: [`web:${v}`],
      rolledBack: false,
      attemptFailed: false,
      holders: ['component:default/web'],
      causes,
      alarms: status === 'failing' ? causes.map(({ id }) => alarm({ ref, causeId: id })) : [],
      ...sight,
    },
  };
}

export function gone(minute: number, ref = REF): any {
  return { ref, cluster: 'prod', at: START + minute * MINUTE, watchedSince: START, view: {} };
}

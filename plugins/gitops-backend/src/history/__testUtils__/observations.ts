export const REF = 'prod:Helm/shop/web';
export const START = Date.parse('2026-03-01T10:00:00Z');
export const MINUTE = 60_000;

export const iso = (time: number) => new Date(time).toISOString();

export function cause({ v = 1, ...overrides }: any = {}) {
  return {
    id: 'crash',
    status: 'failing',
    reason: 'CrashLoopBackOff',
    summary: 'Container app keeps crashing.',
    chain: [REF, `prod:ReplicaSet/shop/web-${v}`, `prod:Pod/shop/web-${v}`],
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
  const { ref = REF, entityRef, seenAt = minute, view, rolledBack, phase, ...facts } = overrides;
  const causes = facts.causes ?? (status === 'failing' ? [cause({ release: ref, v })] : []);
  const { owner, entityRef: holder, environment } = alarm();
  const usualPhase = status === 'progressing' ? 'running' : 'succeeded';
  return {
    ref,
    entityRef,
    cluster: 'prod',
    at: START + seenAt * MINUTE,
    watchedSince: START,
    view: view ?? { deployment: Math.round(minute * 1000) },
    facts: {
      status,
      fingerprint: `fingerprint-${v}`,
      revision: `v${v}`,
      running: `v${v}`,
      images: [`web:${v}`],
      workloads: status === 'failing' || status === 'progressing' ? 'unready' : 'ready',
      attempt: {
        id: `v${v}`,
        phase: phase ?? (rolledBack ? 'rolled-back' : usualPhase),
        applied: [],
      },
      toolHistory: [],
      hooks: [],
      appliedObjectCauses: causes.map(({ id }) => id).filter(id => id !== 'hook'),
      holders: [holder],
      causes,
      owners: [{ owner, ref, entityRef: holder, environment }],
      alarms:
        status === 'failing'
          ? causes.map(({ id, summary }) => alarm({ ref, causeId: id, summary }))
          : [],
      ...facts,
    },
  };
}

export function gone(minute: number, ref = REF): any {
  return { ref, cluster: 'prod', at: START + minute * MINUTE, watchedSince: START, view: {} };
}

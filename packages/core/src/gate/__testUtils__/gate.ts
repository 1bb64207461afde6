import { REASONS } from '../../health/reasons';
import type { Cause, ReleaseReport } from '../../model';
import { decideGate } from '../decide';
import { NO_GATE_MEMORY, type GateGoal, type GateObservation } from '../types';

export const REF = 'prod:Kustomization/flux/shop';
export const [OLD, NEW, LATER, LATEST] = ['a', 'b', 'c', 'd'].map(digit => digit.repeat(40));

const START = Date.parse('2026-01-01T10:00:00Z');

/** The time this many seconds after the gate's first look. */
export const at = (seconds: number) => new Date(START + seconds * 1000).toISOString();

export function cause(fields: Partial<Cause> = {}): Cause {
  return {
    category: REASONS[fields.reason ?? '']?.category,
    id: 'crash',
    status: 'failing',
    reason: 'CrashLoopBackOff',
    summary: 'It crashes.',
    chain: [REF, 'prod:Deployment/shop/web', 'prod:Pod/shop/web-1'],
    release: REF,
    workload: 'prod:Deployment/shop/web',
    grace: 'crashLoop',
    conditions: [],
    events: [],
    logs: [],
    holdsUp: { count: 0, releases: [] },
    ...fields,
  };
}

type Fields = Partial<Omit<ReleaseReport, 'attempt'>> & {
  attempt?: Partial<ReleaseReport['attempt']>;
  causes?: Cause[];
};

/** A release whose tool is in `phase` for `revision`. It is ready if that has succeeded and nothing is wrong. */
export function release(
  phase: ReleaseReport['attempt']['phase'],
  revision: string,
  { attempt, causes = [], ...fields }: Fields = {},
): ReleaseReport {
  const applied = phase === 'succeeded' ? revision : OLD;
  const isHealthy = phase === 'succeeded' && causes.length === 0;
  return {
    ref: REF,
    cluster: 'prod',
    tool: 'flux',
    toolTitle: 'Flux',
    kind: 'Kustomization',
    namespace: 'flux',
    name: 'shop',
    status: causes[0]?.status ?? (isHealthy ? 'healthy' : 'progressing'),
    controller: { word: 'Ready', agrees: true, says: isHealthy ? 'well' : 'waiting' },
    revision: { wanted: revision, running: applied },
    images: [],
    attempt: {
      phase,
      id: revision,
      revisions: [revision],
      applied: [applied],
      startedAt: at(0),
      ...attempt,
    },
    workloads: isHealthy ? 'ready' : 'unready',
    diagnosis: causes[0] && { ...causes[0], others: causes.slice(1) },
    notes: [],
    notChecked: [],
    actions: [],
    ...fields,
  };
}

/** A gate to which each call shows one more state, a second after the last. */
export function gate(goal: Partial<GateGoal> = {}, ancestry: Record<string, string> = {}) {
  const whole: GateGoal = {
    wanted: { type: 'revision', names: [NEW] },
    failFast: true,
    trustController: false,
    graceMs: 0,
    stableMs: 0,
    ...goal,
  };
  const unknown = [OLD, NEW, LATER, LATEST].map(commit => [commit, 'unknown']);
  let memory = NO_GATE_MEMORY;
  let now = START - 1000;
  return (releases: ReleaseReport | ReleaseReport[], rest: Partial<GateObservation> = {}) => {
    now = rest.now ?? now + 1000;
    const step = decideGate(whole, memory, {
      now,
      releases: [releases].flat(),
      ancestry: new Map([...unknown, ...Object.entries(ancestry)] as any),
      ...rest,
    });
    memory = step.memory;
    return step.decision;
  };
}

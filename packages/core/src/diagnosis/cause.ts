import type { Replicas, Reported } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { parseRef, type Cause, type ConditionEvidence, type EventEvidence } from '../model';
import type { Effect } from '../release/Effect';
import type { EventRecord } from '../store/events';
import { parseObjectKey, refOf } from '../store/record';
import { present, uniqueBy } from '../util/collections';
import { isoTime, named } from '../util/words';
import { CHAIN_END, impactOf, MAX_CHAIN, type Link } from './verdict';

const MAX_EVENTS = 5;
const MAX_BLOCKED = 50;

export interface CauseContext {
  /** Of the release or slice that is reported. */
  replicas?: Replicas;
  /** How many objects of the release have this cause. */
  affected?: number;
  /** The releases that the cause blocks, sorted. */
  blocked: readonly string[];
  isBlocked: boolean;
  /** A sentence on what other releases suggest. */
  likelyCause?: string;
  docs?: string;
  command?: Pick<Cause, 'command' | 'commandCluster'>;
}

export function toCause(
  link: Link,
  { replicas, affected, blocked, isBlocked, likelyCause, docs, command }: CauseContext,
): Cause {
  const { problem, status, root, next, inCycle } = link;
  const { effect } = problem;

  return {
    id: link.id,
    status,
    reason: problem.reason.code,
    docs,
    category: problem.reason.category,
    summary: summaryOf(link),
    rootSummary: next && !inCycle ? problem.summary : undefined,
    ...chainOf(link),
    release: root,
    workload: effect.member && refOf(parseObjectKey(effect.member)),
    shared: problem.shared,
    affected: affected ?? problem.affected,
    impact: impactOf(link),
    replicas: next || !effect.member ? replicas : memberReplicas(effect),
    since: isoTime(problem.since),
    countsAt: isoTime(problem.countsAt),
    grace: problem.grace,
    until: isoTime(problem.until),
    advice: present([likelyCause, problem.advice, problem.followUp]).join(' ') || undefined,
    ...command,
    action: problem.action && { name: problem.action, release: root },
    exitCode: problem.exitCode,
    podCreatedAt: isoTime(problem.podCreatedAt),
    conditions: (problem.conditions ?? []).map(toCondition),
    events: uniqueBy(problem.events ?? [], ({ data }) => data.message)
      .slice(0, MAX_EVENTS)
      .map(toEvent),
    logs: (problem.logs ?? []).map(log => ({ ...log, pod: refOf(log.pod) })),
    holdsUp: {
      count: blocked.length - Number(isBlocked),
      releases: blocked
        .slice(0, MAX_BLOCKED + 1)
        .filter(ref => ref !== link.ref)
        .slice(0, MAX_BLOCKED),
    },
  };
}

function nameOf(ref: string): string {
  const parts = parseRef(ref);
  return parts ? named(parts) : ref;
}

function summaryOf({ next, via, root, problem, inCycle }: Link): string {
  if (!next) return problem.summary;
  if (problem.reason === REASONS.DependencyCycle)
    return inCycle ? problem.summary : `Blocked by a dependency cycle: ${problem.summary}`;

  if (via === 'child-health')
    return `Its child ${nameOf(next.ref)} is ${next.status}: ${problem.summary}`;
  if (via === 'step' || via === 'wave') {
    return `Waiting for an earlier ${via}, which is blocked by ${nameOf(root)}: ${problem.summary}`;
  }
  if (next.ref === root) return `Waiting for ${nameOf(root)}: ${problem.summary}`;
  return `Waiting for ${nameOf(next.ref)}, which is blocked by ${nameOf(root)}: ${problem.summary}`;
}

function walk(from: Link | undefined, most: number): string[] {
  const refs: string[] = [];
  for (let link = from; link && refs.length < most; link = link.next) refs.push(link.ref);
  return refs;
}

function chainOf(link: Link): Pick<Cause, 'chain' | 'chainOmitted'> {
  const below = link.problem.path.map(refOf).filter((ref, index) => index > 0 || ref !== link.root);
  const length = link.depth + 1 + below.length;
  if (length <= MAX_CHAIN) return { chain: [...walk(link, MAX_CHAIN), ...below] };
  const chain = [...walk(link, CHAIN_END), ...walk(link.tail, CHAIN_END), ...below];
  return { chain, chainOmitted: length - chain.length };
}

function toCondition({ object, condition }: Reported): ConditionEvidence {
  const { type, status, reason, message, at } = condition;
  return { ref: refOf(object), type, status, reason, message, at: isoTime(at) };
}

function toEvent({ cluster, data }: EventRecord): EventEvidence {
  const { target, reason, message, count, lastAt } = data;
  return { ref: refOf({ ...target, cluster }), reason, message, count, at: isoTime(lastAt) };
}

function memberReplicas(effect: Effect): Replicas | undefined {
  return 'replicas' in effect ? effect.replicas : undefined;
}

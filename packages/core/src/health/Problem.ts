import type { ActionName, GraceName, Impact, SharedCause, Status } from '../model';
import type { EventRecord } from '../store/events';
import type { Condition, ObjectId, ObjectRecord } from '../store/record';
import type { Command } from '../util/shell';
import type { Reason } from './Reason';

export interface Replicas {
  ready: number;
  wanted: number;
}

export function sumReplicas(all: Replicas[]): Replicas | undefined {
  if (all.length === 0) return undefined;
  return all.reduce((sum, { ready, wanted }) => ({
    ready: sum.ready + ready,
    wanted: sum.wanted + wanted,
  }));
}

export interface Reported {
  object: ObjectId;
  condition: Condition;
}

/** What a release applies, and the cluster does not serve. */
export interface LackedKind {
  group: string;
  /** Empty where the error names only the group. */
  kind: string;
  version?: string;
}

/** What to do about a problem. */
export interface Remedy {
  advice?: string;
  /** What the tool needs once the cause is fixed. It stays when a deeper fault takes this one's place. */
  followUp?: string;
  command?: Command;
  action?: ActionName;
}

export interface Evidence {
  conditions?: Reported[];
  events?: EventRecord[];
  logs?: { pod: ObjectId; container: string; previous: boolean }[];
  exitCode?: number;
  /** When the Pod or Job at the root was created. */
  podCreatedAt?: number;
  lacksKind?: LackedKind;
}

/** What a health check finds. How that affects a release is an `Effect`. */
export interface Problem extends Remedy, Evidence {
  reason: Reason;
  status: Status;
  /** One sentence, about the root cause. */
  summary: string;
  /** The objects below the release, down to the root cause. Empty where that is the release itself. */
  path: ObjectId[];
  impact?: Impact;
  since?: number;
  until?: number;
  grace?: GraceName;
  /** When the grace period ends. */
  countsAt?: number;
  shared?: SharedCause;
  /** Problems of one release with the same text here are one cause, whatever object each is about. */
  sameAs?: string;
  affected?: number;
  /** The key of the applied workload that requests fail to reach. Its slice has the problem. */
  workload?: string;
}

export type ProblemFacts = Pick<Problem, 'summary'> & Partial<Omit<Problem, 'reason'>>;

/** The reason gives the status, grace period, impact and advice, unless `facts` has them. */
export function problemOf(reason: Reason, facts: ProblemFacts): Problem {
  // An extension without types may give a code, or a key that its table lacks.
  if (!reason?.status)
    throw new Error('problemOf needs a reason from defineReasons, with a status');
  const { status, grace, impact, advice } = reason;
  return { reason, status, grace, impact, advice, path: [], ...facts };
}

/** Ordinary progress, with nothing to warn of. */
export function isRoutine({ reason }: Problem): boolean {
  return reason.category === 'progress';
}

/** How an object is doing. No problem means that it is ready. */
export interface Health {
  problems: Problem[];
  replicas?: Replicas;
  /** The problems are those of a CronJob's runs. */
  scheduled?: boolean;
  /** The kinds of objects below this one that are not visible. */
  notChecked?: string[];
}

export const NO_PROBLEMS: Health = { problems: [] };

export function reported(object: ObjectId, ...conditions: (Condition | undefined)[]): Reported[] {
  return conditions.flatMap(condition => (condition ? [{ object, condition }] : []));
}

/** Puts an object at the head of each problem's path. */
export function under(owner: ObjectRecord, problems: Problem[]): Problem[] {
  return problems.map(problem => ({ ...problem, path: [owner, ...problem.path] }));
}

export function inProgress(reason: Reason, summary: string, path: ObjectId[] = []): Problem {
  return problemOf(reason, { summary, path });
}

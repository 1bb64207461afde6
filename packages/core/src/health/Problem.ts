import type { ActionName, GraceName, Impact, SharedCause, Status } from '../model';
import type { EventRecord } from '../store/events';
import type { Condition, ObjectId, ObjectRecord } from '../store/record';
import type { Command } from '../util/shell';

export interface Replicas {
  ready: number;
  wanted: number;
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

/** One reason for a release not to be healthy, with its evidence. It becomes a `Cause` in a report. */
export interface Problem {
  status: Status;
  reason: string;
  /** One sentence, about the root cause. */
  summary: string;
  /** The objects below the release, down to the root cause. Empty where that is the release itself. */
  path: ObjectId[];
  advice?: string;
  /** What the tool needs once the cause is mended. It stays when a deeper fault takes this one's place. */
  followUp?: string;
  command?: Command;
  action?: ActionName;
  since?: number;
  until?: number;
  grace?: GraceName;
  countsAt?: number;
  shared?: SharedCause;
  /** Problems of one release with the same text here are one cause, whatever object each is about. */
  sameAs?: string;
  affected?: number;
  impact?: Impact;
  replicas?: Replicas;
  exitCode?: number;
  podCreatedAt?: number;
  conditions?: Reported[];
  events?: EventRecord[];
  logs?: { pod: ObjectId; container: string; previous: boolean }[];
  lacksKind?: LackedKind;

  /** The key of the applied object that it is about. A slice keeps those of its own objects. */
  member?: string;
  /** It comes from looking at the applied objects, and not from the tool's own. */
  ofMembers?: boolean;
  /** It touches all that the release applies, and so every slice. */
  stopsApply?: boolean;
  /** It keeps the tool from reporting success, and so holds up what waits for the release. */
  holds?: boolean;
  /** The tool's report of a fault that lies deeper. It gives way where that fault is seen. */
  symptom?: boolean;
  /** Ordinary progress, with nothing to warn of. */
  routine?: boolean;
  /** It is about a run of a CronJob. */
  scheduled?: boolean;
}

/** How an object is doing. No problem means that it is ready. */
export interface Health {
  problems: Problem[];
  replicas?: Replicas;
}

export const WELL: Health = { problems: [] };

export function reported(object: ObjectId, ...conditions: (Condition | undefined)[]): Reported[] {
  return conditions.flatMap(condition => (condition ? [{ object, condition }] : []));
}

/** Puts an object at the head of each problem's path. */
export function under(owner: ObjectRecord, problems: Problem[]): Problem[] {
  return problems.map(problem => ({ ...problem, path: [owner, ...problem.path] }));
}

export function inProgress(reason: string, summary: string, path: ObjectId[] = []): Problem {
  return { status: 'progressing', reason, summary, path, routine: true };
}

import type { Impact, Status } from './status';

/** What a person can ask a controller to do. @public */
export type ActionName = 'reconcile' | 'retry' | 'sync' | 'terminate' | 'suspend' | 'resume';

/** A grace period, by the name that it has in the settings. @public */
export type GraceName = 'crashLoop' | 'creation' | 'startup' | 'scheduling' | 'source' | 'deletion';

/** @public */
export interface ConditionEvidence {
  /** The object that reports it. */
  ref: string;
  type: string;
  status: string;
  reason?: string;
  message?: string;
  at?: string;
}

/** @public */
export interface EventEvidence {
  ref: string;
  reason: string;
  message: string;
  count: number;
  at?: string;
}

/** Names a container's log. A verdict never depends on it: `lines` are fetched in a later step. @public */
export interface LogEvidence {
  /** The Pod's ref. */
  pod: string;
  container: string;
  /** The run before the last restart. */
  previous: boolean;
  lines?: string[];
  /** Why there are no lines. */
  error?: string;
}

/** Something that many releases share, and that has failed them together. @public */
export interface SharedCause {
  type: 'node' | 'registry' | 'webhook' | 'host' | 'controller' | 'cluster';
  name: string;
}

/** One root cause, as one release meets it. @public */
export interface Cause {
  /** Equal for all releases with this cause, and stable while its Pods are replaced. */
  id: string;
  /** The status that this cause alone would give. */
  status: Status;
  /** A stable code for programs, such as `CrashLoopBackOff` or `DependencyMissing`. */
  reason: string;
  summary: string;
  /** Refs from this release to the root cause. Past 50, both ends are kept. */
  chain: string[];
  /** How many refs are left out of the middle of `chain`. */
  chainOmitted?: number;
  /** The release that the root cause belongs to. Evidence is that release's to show. */
  release: string;
  /** The object of that release, such as a Deployment, under which the root cause lies. */
  workload?: string;
  shared?: SharedCause;
  /** How many objects, usually Pods, have this same fault. */
  affected?: number;
  impact?: Impact;
  replicas?: { ready: number; wanted: number };
  since?: string;
  /** Within a grace period: when the warning will count as a failure. */
  countsAt?: string;
  /** The grace period that applies to this fault, running or over. */
  grace?: GraceName;
  /** When a pause or a hold ends by itself. */
  until?: string;
  advice?: string;
  /** A shell command to copy. Text from the cluster is quoted in it. */
  command?: string;
  /** The action that carries out the advice, and the release to run it on. */
  action?: { name: ActionName; release: string };
  exitCode?: number;
  /** When the Pod or Job at the root was made, which tells a new fault from an old one. */
  podCreatedAt?: string;
  conditions: ConditionEvidence[];
  events: EventEvidence[];
  logs: LogEvidence[];
  /** The other releases that wait behind this cause: how many, and the first 50. */
  holdsUp: { count: number; releases: string[] };
}

/** The last time that a workload's template, the chart or the inventory changed. @public */
export interface Change {
  at: string;
  description: string;
}

/** The worst cause, with any independent ones after it. @public */
export interface Diagnosis extends Cause {
  lastChange?: Change;
  others: Cause[];
}

/** A set-up or a controller's state that will hurt, whatever the status is now. @public */
export interface Finding {
  rule: string;
  subject: string;
  severity: 'error' | 'warning' | 'info';
  /** What is so, and why it hurts. */
  message: string;
  /** The change that mends it. */
  fix: string;
  command?: string;
  action?: { name: ActionName; release: string };
  /** Other objects that it speaks of. */
  related: string[];
  /** The releases that it concerns. */
  releases: string[];
}

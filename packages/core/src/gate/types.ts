import type { Diagnosis, ReleaseReport } from '../model';

/** What a gate waits for. `change` is whatever its command deploys. @public */
export type Wanted =
  | { type: 'revision'; /** Any one of these names counts. */ names: string[] }
  | { type: 'image'; image: string }
  | { type: 'current' }
  | { type: 'change' };

/** @public */
export interface GateGoal {
  wanted: Wanted;
  /** False waits for the tool's own verdict. */
  failFast: boolean;
  /** Where workloads are not visible, trust the status that the controller reports. */
  trustController: boolean;
  /** No fault that has a grace period counts sooner than this. */
  graceMs: number;
  /** How long success must last. */
  stableMs: number;
  /** How long a Pod with no probe must have run. It is ready from its start until it crashes. */
  unprobedMs?: number;
  /** The command is itself a rollback, so a rollback is no failure. */
  rollsBack?: boolean;
}

/** How a commit relates to the wanted one, according to the local checkout. @public */
export type Ancestry = 'contains' | 'precedes' | 'diverged' | 'unknown';

/** The files that the wanted commit changed, by what a later commit has left of that change. @public */
export interface UndoneFiles {
  undone: string[];
  kept: string[];
}

/** What the gate sees at one moment. @public */
export interface GateObservation {
  now: number;
  /** Why nothing can be seen now. The rest is then ignored. */
  notVisible?: string;
  /** What is waited on: one release or an entity's, with child releases. */
  releases: ReleaseReport[];
  /** Other releases, in which the root causes of these lie. */
  related?: ReleaseReport[];
  /** By commit hash. A commit is absent while it is being looked up. */
  ancestry?: ReadonlyMap<string, Ancestry>;
  /** By the hash of a commit that contains the wanted one. */
  undone?: ReadonlyMap<string, UndoneFiles>;
  /** By ref: the files with a hook that has changed since its last sync. Absent while it is being looked up. */
  changedHooks?: ReadonlyMap<string, string[]>;
  /** The refs of the releases whose failure to render is the wanted commit's. */
  unrenderable?: ReadonlySet<string>;
  /** Where there are no releases: what may have been meant. */
  hint?: string;
  /** This is the last look. */
  atTimeLimit?: boolean;
  command?: 'running' | 'succeeded' | 'failed';
}

/** @public */
export interface GateDecision {
  outcome: 'waiting' | 'succeeded' | 'failed' | 'superseded';
  /** A stable code for programs. */
  reason: string;
  message: string;
  /** What the user can do about a wait that may not end by itself. */
  hint?: string;
  /** The release that it is about. */
  release?: string;
  diagnosis?: Diagnosis;
  /** The diagnosis is of this deploy, and not left over from before it. */
  ofThisDeploy?: boolean;
  /**
   * Each kind has its own watch, so the tool's report can arrive ahead of the workloads'.
   * This outcome holds only if a fresh read gives it too.
   */
  needsConfirmation?: boolean;
}

/** What a gate carries from one observation to the next. Start with `NO_GATE_MEMORY`. @public */
export interface GateMemory {
  /** The releases as first seen, by ref: the state before the deploy. */
  before?: Readonly<Record<string, ReleaseReport>>;
  firstSeenAt?: number;
  releases: Readonly<Record<string, ReleaseMemory>>;
  /** Since when everything has passed without a break. */
  passingSince?: number;
  /** When the Pods with no probe started, by the gate's clock. */
  podStarts?: Readonly<Record<string, number>>;
}

/** @public */
export interface ReleaseMemory {
  /** It has been seen with what is wanted. */
  arrived?: boolean;
  /** It passed at the last observation. */
  passed?: boolean;
  /** When the tool first began on what is wanted. */
  startedAt?: number;
  /** The revisions that its tool has been seen to want or to run, oldest first. */
  revisionsSeen: readonly string[];
  /** Those that its tool has been seen to work on. */
  attempted: readonly string[];
  /** When each fault of this deploy was first seen, by the id of its cause. */
  faultSince: Readonly<Record<string, number>>;
}

/** @public */
export const NO_GATE_MEMORY: GateMemory = { releases: {} };

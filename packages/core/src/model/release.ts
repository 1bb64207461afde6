import type { ActionName, Change, Diagnosis } from './diagnosis';
import type { Status } from './status';

/** How far the tool itself has come. It says nothing of the workloads. @public */
export interface Attempt {
  /** `pending`: something is wanted that the tool has not begun. `succeeded` includes hooks. */
  phase: 'pending' | 'running' | 'succeeded' | 'failed' | 'rolled-back' | 'removed';
  /** It is running, but all is applied and the tool only waits for health. */
  checking?: boolean;
  /** Why the tool would not begin on a new revision now, as a sentence, even where none is known yet. */
  heldBy?: string;
  /**
   * What the tool must get before it can begin on anything new, as a sentence. While the attempt is
   * `pending` for this, the release's own faults are those of an earlier attempt.
   */
  waitingFor?: string;
  /** Differs from one attempt to the next, as far as the tool tells them apart. */
  id?: string;
  /** Every name of what the current or last attempt is for: commits, chart versions, digests. */
  revisions: string[];
  /** Every name of what the tool has finished with, or has found the cluster to match. */
  applied: string[];
  startedAt?: string;
  finishedAt?: string;
  /** Present where the tool found nothing to apply for these revisions, and so ran no hook. */
  skippedSync?: SkippedSync;
}

/** @public */
export interface SkippedSync {
  /** The shell command that runs the hooks. */
  command: string;
  /** The folders in Git that it renders, each with the commit of its last sync. */
  folders: { path: string; recurse: boolean; lastSynced?: string }[];
}

/** A Pod with no readiness or startup probe, which is ready from its start until it crashes. @public */
export interface UnprobedPod {
  pod: string;
  /** The last start of one of its containers. */
  runningSince: string;
  /** That start was a restart. */
  restarted: boolean;
}

/** @public */
export interface ControllerWord {
  word: string;
  says: 'well' | 'waiting' | 'failed';
  message?: string;
}

/** Whether the objects that a release runs are ready, CronJob runs aside. @public */
export type WorkloadsState = 'ready' | 'unready' | 'unseen';

/** A release, or an entity's slice of one. @public */
export interface ReleaseReport {
  ref: string;
  /** Where the release's own object is. */
  cluster: string;
  /** Where its workloads are, if that is another watched cluster. */
  destination?: string;
  /** The environment of the cluster that it deploys into. */
  environment?: string;
  /** `flux`, `argocd` or `helm`. */
  tool: string;
  kind: string;
  namespace: string;
  name: string;
  status: Status;
  /** The tool's own word, such as `Ready` or `Synced, Healthy`, and whether it fits our status. */
  controller: ControllerWord & { agrees: boolean };
  revision: { wanted?: string; running?: string };
  /** Credentials are removed from `url`. It may have any scheme: check before linking. */
  source?: { url?: string; path?: string; ref?: string };
  chart?: { name: string; version?: string };
  /** The images in its workloads' current templates. */
  images: string[];
  /** Since when it has had this status, as far as the cluster tells. */
  since?: string;
  lastChange?: Change;
  /** Changes only with a workload's template, the chart or the inventory. Absent while they are unseen. */
  fingerprint?: string;
  attempt: Attempt;
  workloads: WorkloadsState;
  /** Of its ready Pods with no probe, the last to start. */
  unprobed?: UnprobedPod;
  /** The release that applies this one. */
  parent?: string;
  /** Present on a slice: the workloads that it holds. */
  slice?: string[];
  /** Absent where there is nothing to say. */
  diagnosis?: Diagnosis;
  /** Things to know that change no status: a neighbour's fault, what is unseen. */
  notes: string[];
  /** Kinds that it applies and that could not be looked at. */
  notChecked: string[];
  /** The actions that fit its present state. Whether a caller may run them is another matter. */
  actions: ActionName[];
}

/** An object of a release, with what it owns beneath it. @public */
export interface ResourceNode {
  ref: string;
  kind: string;
  namespace?: string;
  name: string;
  state: 'ready' | 'starting' | 'failing' | 'suspended' | 'missing' | 'not-checked';
  /** A few words, such as `2 of 3 ready` or `CrashLoopBackOff`. */
  detail?: string;
  hook?: boolean;
  /** It is a release of its own. */
  release?: boolean;
  /** Of a Pod. */
  containers?: string[];
  children: ResourceNode[];
}

/** One entry of the history that a tool keeps itself. @public */
export interface ToolHistoryEntry {
  revision: string;
  outcome: 'succeeded' | 'failed' | 'rolled-back' | 'running';
  at?: string;
  description?: string;
}

// The JSON documents in the database. Users keep them across upgrades, and replicas of two
// versions share them: add optional fields only, and change anything else by a migration.
import { createHash } from 'node:crypto';
import type { Cause, Change, HistoryEntry, Status } from '@gitops-health/plugin-gitops-common';
import type { Confirmation } from '../claims/confirmation';
import type { Alarm, AlarmState } from './alarms';
import type { Recipients } from './recipients';

/** What has a history: a release, or the slice of it that one entity holds. */
export interface Subject {
  ref: string;
  entityRef?: string;
}

export interface StoredCause extends Cause {
  capturedAt: string;
  /** The entities whose claim to these logs the cluster confirmed at that time. */
  logReaders: string[] | 'unclaimed';
  /** Whom the cluster named then. Version 0.1.0 did not store it, and took a label for confirmation. */
  confirmation?: Confirmation;
}

/** What all rows of `entries` have. The fields of `HistoryEntry` are served as they are. */
interface Common extends Pick<
  HistoryEntry,
  'status' | 'previousStatus' | 'environment' | 'revision' | 'images' | 'description' | 'changed'
> {
  /** Counts a subject's entries from 1. */
  seq: number;
  at: number;
  endedAt?: number;
  recordedAt: number;
  fingerprint?: string;
  /** The root causes, the first one found first. */
  causes: StoredCause[];
}

/** One change of the workloads, or one attempt that ran hooks or failed before it changed any. */
export interface Deploy
  extends Common, Pick<HistoryEntry, 'outcome' | 'startedBy' | 'secondsToReady' | 'fields'> {
  type: 'deploy';
  isRollback?: boolean;
  /** The revision of the deploy before it, good or not. */
  revisionBefore?: string;
  /** The last good revision when it began, which is so again if it fails. */
  goodBefore?: GoodRevision;
}

/** A time in which the subject was failing, blocked or outdated. */
export interface Incident extends Common, Pick<HistoryEntry, 'secondsToRecover' | 'flaps'> {
  type: 'incident';
  /** The deploy that caused it. */
  deploySeq?: number;
  failedDeploy?: Alarm['deploy'];
}

/** An action from the portal, or a status that no deploy or incident tells of. */
export interface Note extends Common, Pick<HistoryEntry, 'outcome' | 'startedBy' | 'action'> {
  type: 'action' | 'status';
}

export type Entry = Deploy | Incident | Note;

export interface GoodRevision {
  revision: string;
  fingerprint?: string;
  at: number;
  /** Set where its deploy had failed: this one counts until it has stayed healthy for a while. */
  meanwhile?: GoodRevision;
}

/** The `state` of a row in `subjects`. Numbers named `seq` point to its entries. */
export interface SubjectState extends AlarmState {
  /** `unknown` before the first entry, and after a removal. */
  status: Status;
  removedAt?: number;
  holders: string[];
  /** The resource versions that the replica that wrote this had seen, and when. */
  view: Record<string, number>;
  observedAt: number;
  /** The newest entry. */
  seq: number;
  lastEntryAt: number;

  fingerprint?: string;
  chartVersion?: string;
  /** The newest rollout that has been seen. */
  lastChange?: Change;
  /** The id of the last deploy's attempt, and whether the tool was still at it. */
  attempt?: string;
  attemptRunning?: boolean;
  rolledBack?: boolean;
  /** The last deploy, and the last one that changed something. */
  deploySeq?: number;
  changeSeq?: number;
  /** What the running deploy waits for, and whom to tell if the tool gives up on it. */
  waitingFor?: StoredCause[];
  owners?: Recipients['owners'];
  lastGood?: GoodRevision;

  /** The incident that is open, and the last one that ended. */
  incidentSeq?: number;
  endedSeq?: number;
  /** The incidents that have not been followed by `healthy` yet. */
  unrecoveredSeqs: number[];
  /** The incident whose evidence explains a rollback. */
  evidence?: { seq: number };
  /** The last few, so that a write that is repeated adds none. */
  actions?: string[];
  /** The last action, until the deploy that it starts is seen. */
  asked?: { at: number; startedBy: string };
}

/** A key of fixed length for any texts. */
export function digest(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest().toString('hex', 0, 16);
}

export function subjectId({ ref, entityRef }: Subject): string {
  return digest(ref, entityRef ?? '');
}

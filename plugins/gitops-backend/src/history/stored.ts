// The JSON documents in the database. Users keep them across upgrades, and replicas of two
// versions share them: add optional fields only, and change anything else by a migration.
import { createHash } from 'node:crypto';
import type { Cause, HistoryEntry, Status } from '@gitops-health/plugin-gitops-common';
import type { AlarmState } from './alarms';
import type { Confirmation } from '../claims/confirmation';

/** What has a history: a release, or the slice of it that one entity holds. */
export interface Subject {
  ref: string;
  entityRef?: string;
}

/** The resource versions of a release's most recently changed objects, by a hash of their keys. */
export type View = Record<string, number>;

export interface StoredCause extends Cause {
  capturedAt: string;
  /** The entities whose claim to these logs the cluster confirmed at that time. */
  logReaders: string[] | 'unclaimed';
  /** Whom the cluster named then. Version 0.1.0 did not store it, and took a label for confirmation. */
  confirmation?: Confirmation;
}

/** The `details` of a row in `entries`. */
export type EntryDetails = Pick<
  HistoryEntry,
  | 'environment'
  | 'previousStatus'
  | 'revision'
  | 'changed'
  | 'outcome'
  | 'description'
  | 'images'
  | 'secondsToReady'
  | 'secondsToRecover'
  | 'flaps'
>;

export interface StoredEntry {
  /** Counts a subject's entries from 1. */
  seq: number;
  at: number;
  recordedAt: number;
  status: Status;
  details: EntryDetails;
  /** The root causes, the first one found first. */
  causes: StoredCause[];
}

export interface GoodRevision {
  revision: string;
  fingerprint?: string;
  at: number;
}

/** The `state` of a row in `subjects`. Numbers named `seq` point to its entries. */
export interface SubjectState extends AlarmState {
  status: Status;
  fingerprint?: string;
  rolledBack?: boolean;
  removedAt?: number;
  holders: string[];
  /** What the replica that wrote this had seen, and when. */
  view: View;
  observedAt: number;
  /** The newest entry. */
  seq: number;
  lastEntryAt: number;
  /** The change that has not been healthy yet. */
  changeSeq?: number;
  /** The failures that have not been followed by `healthy` yet. */
  unrecoveredSeqs: number[];
  /** The entry that the same trouble is folded into, if it returns soon after `leftAt`. */
  trouble?: { seq: number; status: Status; fingerprint?: string; leftAt?: number };
  /** The entry with the best evidence of the last failed attempt. */
  evidence?: { seq: number; weight: number };
  lastGood?: GoodRevision;
  /** Takes the place of `lastGood`, should that fail right after it came up. */
  goodBefore?: GoodRevision;
}

/** A key of fixed length for any texts. */
export function digest(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

export function subjectId({ ref, entityRef }: Subject): string {
  return digest(ref, entityRef ?? '');
}

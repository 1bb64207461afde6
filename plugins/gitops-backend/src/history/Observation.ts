import type { Change, Status } from '@gitops-health/plugin-gitops-common';
import type { Alarm } from './alarms';
import type { StoredCause, Subject, View } from './stored';

/** A subject as one replica saw it. */
export interface Sight {
  status: Status;
  environment?: string;
  fingerprint?: string;
  revision?: string;
  images: string[];
  rolledBack: boolean;
  attemptFailed: boolean;
  lastChange?: Change;
  /** When it came to be so, where the replica was not watching at that time. */
  since?: number;
  /** The revision at which the replica last saw it healthy before. */
  healthyRevision?: string;
  causes: StoredCause[];
  /** Who would be told of these causes, if they are news. */
  alarms: Alarm[];
  holders: string[];
}

/** What a replica proposes to record. The stored state decides what comes of it. */
export interface Observation extends Subject {
  cluster: string;
  at: number;
  /** Since when the replica has watched the cluster. */
  watchedSince: number;
  view: View;
  /** Absent where the subject is gone. */
  sight?: Sight;
}

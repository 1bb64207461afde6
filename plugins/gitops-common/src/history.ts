import type { Status, ToolHistoryEntry } from '@gitops-health/core/model';
import type { PortalDiagnosis } from './api';

/** A change of status or a real change of revision. @public */
export interface HistoryEntry {
  id: string;
  ref: string;
  /** On an entry of a slice: the entity that holds it. */
  slice?: string;
  cluster: string;
  environment?: string;
  at: string;
  /** `portal`: recorded by us. `tool`: from the history that the tool keeps itself. */
  origin: 'portal' | 'tool';
  status: Status;
  previousStatus?: Status;
  revision?: string;
  /** The workloads' templates, the chart or the inventory changed here. */
  changed: boolean;
  /** With `removed`, the release is gone and `status` is `unknown`. */
  outcome?: ToolHistoryEntry['outcome'] | 'removed';
  description?: string;
  images?: string[];
  /** As captured then, with log lines for those who may read logs. */
  diagnosis?: PortalDiagnosis;
  /** From the change to the first `healthy`. */
  secondsToReady?: number;
  /** From the failure to the first `healthy`. */
  secondsToRecover?: number;
  /** A release that kept failing and recovering is one entry. `count` includes the first time. */
  flaps?: { count: number; lastAt: string };
}

/** `GET /v1/history?ref=`, `?entity=` or both, with `limit` and `cursor`. Newest first. @public */
export interface HistoryResponse {
  entries: HistoryEntry[];
  nextCursor?: string;
  /** The last revision at which each release was healthy, by its ref. */
  lastGood: Record<string, { revision: string; at: string }>;
}

import { maskSecrets } from '@gitops-health/core';
import type { Status } from '@gitops-health/plugin-gitops-common';
import type { Entry, SubjectState } from './records';
import { emptyState } from './Timeline';

/** PostgreSQL's driver gives a 64-bit integer as text. */
export type BigInteger = number | string;

export interface SubjectRow {
  id: string;
  release_ref: string;
  entity_ref: string | null;
  cluster: string;
  version: number;
  updated_at: BigInteger;
  removed_at: BigInteger | null;
  state: string;
}

export interface EntryRow {
  subject_id: string;
  seq: number;
  at: BigInteger;
  recorded_at: BigInteger;
  type: Entry['type'];
  status: Status;
  details: string;
  diagnosis: string | null;
}

export function toEntryRow(subjectId: string, entry: Entry): EntryRow {
  const { seq, at, recordedAt, type, status, causes, ...details } = entry;
  return {
    ...{ subject_id: subjectId, seq, at, recorded_at: recordedAt, type, status },
    details: JSON.stringify(details),
    diagnosis: causes.length > 0 ? JSON.stringify({ causes }) : null,
  };
}

export function fromEntryRow({ seq, type, status, ...row }: EntryRow): Entry {
  return {
    ...{
      seq,
      type,
      status,
      at: Number(row.at),
      recordedAt: Number(row.recorded_at),
      changed: false,
    },
    ...readDocument(row.details),
    causes: readDocument<Pick<Entry, 'causes'>>(row.diagnosis, maskAgain)?.causes ?? [],
  };
}

export function stateOf(row: SubjectRow): SubjectState {
  return { ...emptyState(), ...readDocument(row.state) };
}

/** Evidence outlives the version that masked it, and a later one knows more secrets. */
function maskAgain(key: string, value: unknown): unknown {
  if (key === 'lines' && Array.isArray(value) && value.length > 0) {
    return maskSecrets(value.join('\n')).split('\n');
  }
  return (key === 'message' || key === 'summary' || key === 'logLine') && typeof value === 'string'
    ? maskSecrets(value)
    : value;
}

/** A damaged document reads as an absent one, so that it costs only itself. */
export function readDocument<T extends object>(
  text: string | null | undefined,
  revive?: (key: string, value: unknown) => unknown,
): T | undefined {
  try {
    const document: unknown = JSON.parse(text ?? 'null', revive);
    return typeof document === 'object' && document !== null ? (document as T) : undefined;
  } catch {
    return undefined;
  }
}

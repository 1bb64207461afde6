import {
  type HistoryEntry,
  parseRevision,
  type ReleaseReport,
  type Status,
  type ToolHistoryEntry,
} from '@gitops-health/plugin-gitops-common';
import type { Position } from './HistoryReader';
import { digest, type Entry } from './records';

/** A tool may note a deploy when it starts or when it ends. */
export const SAME_DEPLOY_MS = 15 * 60_000;

const STATUS_BY_OUTCOME: Record<ToolHistoryEntry['outcome'], Status> = {
  succeeded: 'healthy',
  failed: 'failing',
  'rolled-back': 'healthy',
  running: 'progressing',
};

export interface ToolEntry extends Position {
  ref: string;
  reported: ToolHistoryEntry;
}

/** Those that have a time. Their keys sort after any subject's, so ours come first in a tie. */
export function placeToolEntries(ref: string, history: ToolHistoryEntry[]): ToolEntry[] {
  return history.flatMap((reported, index) => {
    const at = Date.parse(reported.at ?? '');
    if (Number.isNaN(at)) return [];
    // Helm's times are in seconds, and two of its records may share one.
    const tied = history.slice(index + 1).filter(older => older.at === reported.at).length;
    const key = `${'0'.repeat(32)}${digest(ref).slice(0, 12)}${tied.toString(16).padStart(4, '0')}`;
    return [{ at, key, ref, reported }];
  });
}

/** Leaves out what the portal has recorded itself. Each of its entries stands for one of the tool's. */
export function withoutRecorded(entries: ToolEntry[], recorded: Entry[]): ToolEntry[] {
  const left = new Set(entries);
  for (const { at, endedAt = at, revision, type, changed, previousStatus } of recorded) {
    if (previousStatus !== undefined && type !== 'deploy' && !changed) continue;
    const [nearest] = [...left]
      .filter(entry => entry.at > at - SAME_DEPLOY_MS && entry.at < endedAt + SAME_DEPLOY_MS)
      .filter(({ reported }) => isSameRevision(reported.revision, revision))
      .sort((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at));
    left.delete(nearest);
  }
  return [...left];
}

export function isSameRevision(a: string, b: string | undefined): boolean {
  const { hash } = parseRevision(a);
  return a === b || (hash !== undefined && b !== undefined && hash === parseRevision(b).hash);
}

/** For a release that has not been healthy since the portal first saw it. */
export function lastGoodByTool(
  { ref, status, attempt, revision }: ReleaseReport,
  history: ToolHistoryEntry[],
  recorded: Entry[] = [],
): { revision: string; at: number } | undefined {
  // What is being tried, or was applied and is unhealthy, may count as a success for the tool.
  const isInDoubt = ({ reported }: ToolEntry, index: number): boolean =>
    (status === 'failing' || status === 'progressing') &&
    index === 0 &&
    (attempt.phase === 'succeeded' || isSameRevision(reported.revision, revision.wanted));
  const hasFailed = ({ reported }: ToolEntry): boolean =>
    recorded.some(
      entry =>
        entry.type === 'deploy' &&
        entry.outcome === 'failed' &&
        isSameRevision(reported.revision, entry.revision),
    );
  const good = placeToolEntries(ref, history).find(
    (entry, index) =>
      entry.reported.outcome === 'succeeded' && !isInDoubt(entry, index) && !hasFailed(entry),
  );
  return good && { revision: good.reported.revision, at: good.at };
}

/**
 * @param recorded - The release's own entries, newest first.
 * @param isUnknown - The release's workloads can't be seen now.
 */
export function presentToolEntry(
  { at, key, reported }: ToolEntry,
  recorded: Entry[],
  isUnknown: boolean,
): Omit<HistoryEntry, 'ref' | 'cluster'> {
  const { revision, outcome, description } = reported;
  // A tool may report success for a release that fails. Where the portal was watching, it knows.
  const before = recorded.find(entry => entry.at <= at && entry.status !== 'unknown');
  const neverSeen = isUnknown && recorded.length === 0;
  const claimed = STATUS_BY_OUTCOME[outcome];
  const known = neverSeen ? 'unknown' : before?.status;
  return {
    id: `tool-${key.slice(32)}-${at}`,
    at: new Date(at).toISOString(),
    type: 'deploy',
    origin: 'tool',
    status: claimed === 'healthy' ? (known ?? claimed) : claimed,
    revision,
    changed: false,
    outcome,
    description,
  };
}

// What Argo CD itself says of an Application, and how far its sync has come.
import type { Attempt, ControllerWord } from '../../model';
import type { View } from '../../store/View';
import { unique } from '../../util/collections';
import { isoTime } from '../../util/words';
import { argocdCommand } from './commands';
import type { Application } from './kinds';
import { closedWindowProblem, hasOnlyLeftovers } from './outOfSync';
import { isForWanted, isSyncing, runningOperation, standingFailure } from './revisions';

export function wordOf(app: Application): ControllerWord {
  const { sync = 'Unknown', health = 'Unknown', operation } = app.data;
  const word = `${sync}, ${health}`;
  const error = app.conditions.find(({ type }) => /^(Comparison|InvalidSpec)Error$/.test(type));
  const failed = standingFailure(app);
  if (isSyncing(app))
    return { word: `${word}, syncing`, says: 'waiting', message: runningOperation(app)?.message };
  if (failed) return { word: `${word}, sync failed`, says: 'failed', message: operation?.message };
  if (error || health === 'Degraded') return { word, says: 'failed', message: error?.message };
  return { word, says: sync === 'Synced' && health === 'Healthy' ? 'well' : 'waiting' };
}

/** An Application can stay OutOfSync for good: by an object that nothing prunes, or a field that something changes back. */
function hasNothingToApply(app: Application): boolean {
  const { sync, operation, specChanged } = app.data;
  if (sync !== 'OutOfSync') return sync === 'Synced';
  if (hasOnlyLeftovers(app)) return true;
  return (
    !specChanged &&
    operation?.phase === 'Succeeded' &&
    !operation.partial &&
    isForWanted(app, operation)
  );
}

export function attemptOf(view: View, app: Application): Attempt {
  const { revisions, history, uncompared, operation } = app.data;
  const current = runningOperation(app) ?? standingFailure(app);
  const synced = hasNothingToApply(app) && !uncompared;
  let phase: Attempt['phase'] = synced ? 'succeeded' : 'pending';
  if (standingFailure(app)) phase = 'failed';
  if (isSyncing(app)) phase = runningOperation(app) ? 'running' : 'pending';
  if (app.deletedAt !== undefined) phase = 'removed';
  const last = phase === 'pending' ? undefined : operation;
  return {
    phase,
    heldBy: isSyncing(app) ? undefined : closedWindowProblem(view, app)?.summary,
    id: operation && `${operation.startedAt}/${operation.revisions.join()}`,
    revisions: unique(current?.revisions.length ? current.revisions : revisions),
    applied: unique([
      ...(phase === 'succeeded' ? revisions : []),
      ...(history.at(-1)?.revisions ?? []),
    ]),
    startedAt: isoTime(last?.startedAt),
    finishedAt: isoTime(phase === 'running' ? undefined : last?.finishedAt),
    skippedSync: phase === 'succeeded' ? skippedSync(app) : undefined,
  };
}

/** Argo CD leaves hooks out of its comparison, so a commit that changes nothing else starts no sync. */
function skippedSync(app: Application): Attempt['skippedSync'] {
  const { sources, revisions, history } = app.data;
  const synced = history.at(-1)?.revisions ?? [];
  const folders = sources.flatMap(({ path, recurse = false }, index) =>
    path === undefined || synced[index] === revisions[index]
      ? []
      : { path, recurse, lastSynced: synced[index] },
  );
  return folders.length > 0 ? { command: argocdCommand('sync', app), folders } : undefined;
}

import { findCondition, shortRevision, type GroupKind } from '../../extension';
import type { Application, Operation, SyncedResource } from './kinds';
import { MESSAGES } from './messages';

/** ` at 78b3ba1`, or nothing. */
export function atRevision(revisions: readonly string[]): string {
  return revisions.length > 0 ? ` at ${[...new Set(revisions.map(shortRevision))].join(', ')}` : '';
}

/** The revision of each source whose manifests are in the cluster. */
export function runningRevisions({ data }: Application): string[] | undefined {
  const isCurrent = data.sync === 'Synced' && !data.comparesWithLocalFiles;
  return isCurrent ? data.revisions : data.history.at(-1)?.revisions;
}

/** Whether the operation is for what Git has now. Under a comparison error that is not known. */
export function isForWanted({ data }: Application, operation: Operation): boolean {
  const known =
    data.sync !== 'Unknown' && data.revisions.length > 0 && operation.revisions.length > 0;
  return !known || data.revisions.join() === operation.revisions.join();
}

export function isUnderWay(operation: Operation | undefined): boolean {
  return operation?.phase === 'Running' || operation?.phase === 'Terminating';
}

export function isFailed(operation: Operation): boolean {
  return operation.phase === 'Failed' || operation.phase === 'Error';
}

export function unfinishedHooks(operation: Operation | undefined): SyncedResource[] {
  return (
    operation?.resources.filter(({ hookType, phase }) => hookType && phase !== 'Succeeded') ?? []
  );
}

/** The operation that is under way. A new request may still stand beside the record of the last one. */
export function runningOperation({ data }: Application): Operation | undefined {
  return isUnderWay(data.operation) ? data.operation : undefined;
}

/** The first object that a running sync says it is waiting for. */
export function awaitedBy(
  operation: Operation | undefined,
): (GroupKind & { name: string; until: string }) | undefined {
  const [, until, group, kind, name] =
    MESSAGES.waitingForObject.exec(operation?.message ?? '') ?? [];
  return until ? { until, group, kind, name } : undefined;
}

export function isSyncing(app: Application): boolean {
  return app.data.requested;
}

/** The last operation, unless it was a dry run or a local sync. */
export function lastDeploy({ data: { operation } }: Application): Operation | undefined {
  return operation?.notFromGit ? undefined : operation;
}

/** Whether the last operation was for the spec and the commit that Argo CD has now. Automated sync tries those once. */
export function hasTriedWanted(app: Application): boolean {
  const { operation, specChanged, watchesPaths } = app.data;
  if (!operation || specChanged) return false;
  // After a commit in other folders, Argo CD shows the new revision and keeps this condition.
  const refusal = findCondition(app, 'SyncError')?.message ?? '';
  return isForWanted(app, operation) || (watchesPaths && MESSAGES.willNotRetry.test(refusal));
}

/** The last operation, if it failed and nothing has taken its place. */
export function standingFailure(app: Application): Operation | undefined {
  const { sync, uncompared } = app.data;
  const operation = lastDeploy(app);
  if (!operation || !isFailed(operation) || isSyncing(app)) return undefined;
  if (uncompared || app.data.specChanged) return undefined;
  const unfinished = unfinishedHooks(operation);
  // A later commit that changes nothing leaves it Synced, and so never runs a failed PostSync hook again.
  if (sync === 'Synced' && unfinished.some(({ hookType }) => hookType === 'PostSync'))
    return operation;
  if (!hasTriedWanted(app)) return undefined;
  return sync !== 'Synced' || unfinished.length > 0 ? operation : undefined;
}

/** Whether a running sync is for an older commit, which its retries will use too. */
export function blocksNewerCommit(app: Application): boolean {
  const running = runningOperation(app);
  return running?.phase === 'Running' && !running.retriesNewest && !isForWanted(app, running);
}

/** All that Git has now was once applied in full. */
export function wasSynced({ data }: Application): boolean {
  return (
    !data.specChanged &&
    !data.uncompared &&
    data.history.at(-1)?.revisions.join() === data.revisions.join()
  );
}

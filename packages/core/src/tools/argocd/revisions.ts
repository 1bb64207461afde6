import { shortRevision } from '../../model';
import type { Application, Operation } from './kinds';

/** ` at 78b3ba1`, or nothing. */
export function atRevision(revisions: readonly string[]): string {
  return revisions.length > 0 ? ` at ${[...new Set(revisions.map(shortRevision))].join(', ')}` : '';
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

/** The operation that is under way. A new request may still stand beside the record of the last one. */
export function runningOperation({ data }: Application): Operation | undefined {
  return isUnderWay(data.operation) ? data.operation : undefined;
}

export function isSyncing(app: Application): boolean {
  return app.data.requested || runningOperation(app) !== undefined;
}

/** The last operation, if it failed and nothing has taken its place. */
export function standingFailure(app: Application): Operation | undefined {
  const { operation, sync, uncompared } = app.data;
  if (!operation || !/^(Failed|Error)$/.test(operation.phase ?? '') || isSyncing(app))
    return undefined;
  if (uncompared || app.data.specChanged) return undefined;
  const undone = operation.resources.filter(
    ({ hookType, phase }) => hookType && phase !== 'Succeeded',
  );
  // A later commit that changes nothing leaves it Synced, and so never runs a failed PostSync hook again.
  if (sync === 'Synced' && undone.some(({ hookType }) => hookType === 'PostSync')) return operation;
  if (!isForWanted(app, operation)) return undefined;
  return sync !== 'Synced' || undone.length > 0 ? operation : undefined;
}

/** All that Git has now was once applied in full. */
export function wasSynced({ data }: Application): boolean {
  return (
    !data.specChanged &&
    !data.uncompared &&
    data.history.at(-1)?.revisions.join() === data.revisions.join()
  );
}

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

/** The operation that is under way. A new request may still stand beside the record of the last one. */
export function runningOperation({ data }: Application): Operation | undefined {
  return /^(Running|Terminating)$/.test(data.operation?.phase ?? '') ? data.operation : undefined;
}

export function isSyncing(app: Application): boolean {
  return app.data.requested || runningOperation(app) !== undefined;
}

/** The last operation, if it failed and nothing has taken its place. */
export function standingFailure(app: Application): Operation | undefined {
  const { operation, sync, uncompared } = app.data;
  if (!operation || !/^(Failed|Error)$/.test(operation.phase ?? '') || isSyncing(app))
    return undefined;
  if (uncompared || !isForWanted(app, operation)) return undefined;
  // Once all is Synced, only a hook can be left undone.
  const hookUndone = operation.resources.some(
    ({ hookType, phase }) => hookType && phase !== 'Succeeded',
  );
  return sync !== 'Synced' || hookUndone ? operation : undefined;
}

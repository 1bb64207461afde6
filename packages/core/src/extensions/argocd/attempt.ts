// The status that Argo CD reports for an Application, and the progress of its sync.
import {
  isoTime,
  present,
  unique,
  type Attempt,
  type ControllerWord,
  type View,
} from '../../extension';
import { argocdCommand } from './commands';
import type { Application } from './kinds';
import { closedWindowProblem, hasOnlyLeftovers } from './outOfSync';
import { isForWanted, isSyncing, lastDeploy, runningOperation, standingFailure } from './revisions';

export function reportedStatus(app: Application): ControllerWord {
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

/** An Application can stay OutOfSync permanently, because of an object that is not pruned or a field that something changes back. */
function hasNothingToApply(app: Application): boolean {
  const { sync, specChanged } = app.data;
  const operation = lastDeploy(app);
  if (sync !== 'OutOfSync') return sync === 'Synced';
  if (hasOnlyLeftovers(app)) return true;
  return (
    !specChanged &&
    operation?.phase === 'Succeeded' &&
    !operation.partial &&
    isForWanted(app, operation)
  );
}

function phaseOf(app: Application): Attempt['phase'] {
  const { uncompared, hydration } = app.data;
  if (app.deletedAt !== undefined) return 'removed';
  if (isSyncing(app)) return runningOperation(app) && lastDeploy(app) ? 'running' : 'pending';
  if (standingFailure(app) || hydration?.phase === 'Failed') return 'failed';
  if (app.data.comparesWithLocalFiles) return 'pending';
  const synced = hasNothingToApply(app) && !uncompared && hydration?.phase !== 'Hydrating';
  return synced ? 'succeeded' : 'pending';
}

export function attemptOf(view: View, app: Application): Attempt {
  const { revisions, history, operation, hydration } = app.data;
  const phase = phaseOf(app);
  const recorded = history.at(-1);
  // A dry run or a local sync has overwritten the record of the last deploy, and is no new attempt.
  const deploy = operation?.notFromGit
    ? history
        .filter(entry => entry.revisions.length > 0)
        .map(({ at, ...entry }) => ({ ...entry, finishedAt: at }))
        .at(-1)
    : operation;
  const last = phase === 'pending' ? undefined : deploy;
  // People know a hydrated commit by the dry one that they pushed.
  const withDry = (names: string[]): string[] =>
    unique(present([...names, names.includes(hydration?.hydratedSha ?? '') && hydration?.drySha]));
  return {
    phase,
    heldBy: isSyncing(app) ? undefined : closedWindowProblem(view, app)?.summary,
    id: deploy && `${deploy.startedAt}/${deploy.revisions.join()}`,
    revisions:
      hydration?.drySha && hydration.phase === 'Failed' && !isSyncing(app)
        ? [hydration.drySha]
        : withDry(attempted(app)),
    applied: withDry([...(phase === 'succeeded' ? revisions : []), ...(recorded?.revisions ?? [])]),
    startedAt: isoTime(last?.startedAt),
    finishedAt: isoTime(phase === 'running' ? undefined : last?.finishedAt),
    skippedSync: phase === 'succeeded' && !hydration ? skippedSync(app) : undefined,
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
  return folders.length > 0 ? { command: argocdCommand('sync', app).line, folders } : undefined;
}

function attempted(app: Application): string[] {
  const { revisions } = app.data;
  const current = lastDeploy(app) && (runningOperation(app) ?? standingFailure(app));
  if (!current?.revisions.length) return revisions;
  // The failure also stands for later commits that Argo CD will not try.
  const standsForLater = !isSyncing(app) && app.data.sync === 'OutOfSync';
  return [...current.revisions, ...(standsForLater ? revisions : [])];
}

import type { Fields, ObjectName } from '../../../extension';
import { readRevisions, resourceName } from './common';

export interface SyncedResource extends ObjectName {
  status?: string;
  phase?: string;
  hookType?: string;
  message?: string;
}

export interface Operation {
  /** Argo CD's phase, or `Abandoned` if somebody removed `.operation` while it ran. */
  phase?: string;
  message?: string;
  startedAt?: number;
  finishedAt?: number;
  retries: number;
  selfHeals: number;
  /** It synced chosen resources only, and ran no hooks. */
  partial: boolean;
  prunes: boolean;
  /** It applied nothing, or files from somebody's disk. It names a revision all the same. */
  notFromGit?: 'dry run' | 'local sync';
  /** Each retry takes the newest revision. */
  retriesNewest: boolean;
  revisions: string[];
  resources: SyncedResource[];
}

function notFromGit(sync: Fields): Operation['notFromGit'] {
  if (sync.isTrue('dryRun')) return 'dry run';
  return sync.list('manifests').length > 0 ? 'local sync' : undefined;
}

export function readOperation(state: Fields, requested: boolean): Operation | undefined {
  if (!state.has()) return undefined;
  const sync = state.at('operation', 'sync');
  const resolved = readRevisions(state.at('syncResult'));
  const phase = state.word('phase');
  return {
    phase: !requested && (phase === 'Running' || phase === 'Terminating') ? 'Abandoned' : phase,
    message: state.message('message'),
    startedAt: state.time('startedAt'),
    finishedAt: state.time('finishedAt'),
    retries: state.number('retryCount') ?? 0,
    selfHeals: sync.number('autoHealAttemptsCount') ?? 0,
    partial: sync.list('resources').length > 0,
    prunes: sync.isTrue('prune'),
    notFromGit: notFromGit(sync),
    retriesNewest: state.isTrue('operation', 'retry', 'refresh'),
    revisions: resolved.length > 0 ? resolved : readRevisions(sync),
    resources: state.list('syncResult', 'resources').map(resource => ({
      ...resourceName(resource),
      status: resource.word('status'),
      phase: resource.word('hookPhase'),
      hookType: resource.word('hookType'),
      message: phase === 'Succeeded' ? undefined : resource.message('message'),
    })),
  };
}

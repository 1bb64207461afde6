import type { ToolActions } from '../actions/types';
import { ARGOCD_ACTIONS } from './argocd/actions';
import { FLUX_ACTIONS } from './flux/actions';

/** Plain Helm has no controller to ask. */
export const TOOL_ACTIONS: readonly ToolActions[] = [FLUX_ACTIONS, ARGOCD_ACTIONS];

export { readSyncState, type SyncState } from './argocd/syncState';

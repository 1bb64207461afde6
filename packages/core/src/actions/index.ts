export { planAction, runAction } from './actions';
export type { ActionClient, ActionRequest, ClientOf } from './types';
export { readSyncState, type SyncState } from '../tools/actions';

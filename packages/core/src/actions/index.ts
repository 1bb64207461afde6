export type { ActionRequest } from './ActionRequest';
export { planAction, runAction } from './actions';

export { decideGate } from './decide';
export { commitsOf } from './matching';
export * from './types';
export { renderFailureOf } from './unrendered';

export { decideGate } from './decide';
export { commitsOf, describeWanted } from './matching';
export * from './types';

export { createOperationsRouter } from './router';

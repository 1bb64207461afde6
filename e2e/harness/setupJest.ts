import { stopAll } from './lifetime';

// Jest runs this even after a failed test or a failed `beforeAll`.
afterAll(stopAll);

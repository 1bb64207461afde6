import { KINDS as TABLE } from './kinds';
import type { KindInfo } from './store/KindSpec';

/** Every kind that is always read, the most important first. How each is trimmed is no part of the API. @public */
export const KINDS: readonly KindInfo[] = TABLE;

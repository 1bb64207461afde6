import type { Rule } from './Rule';
export const RULES: Rule[] = [];

import type { Rule } from './Rule';

/** It takes two states of a checkout to raise it, which no rule is given. This reserves its name. */
export const riskyPrune: Rule = { name: 'risky-prune', needs: 'declared' };

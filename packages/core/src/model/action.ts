import type { ActionName } from './diagnosis';

/** What an action would do, or why it is refused. @public */
export interface ActionPlan {
  action: ActionName;
  release: string;
  /** What will happen, a sentence a step. */
  steps: string[];
  refusal?: string;
  /** Names the state that the plan was made for. Of two requests with one token, one writes. */
  token: string;
}

/** @public */
export interface ActionResult {
  /** `already-started`: somebody else asked for the same just before. */
  outcome: 'started' | 'already-started' | 'refused';
  message: string;
}

/** The waves in which `gitops sync` would sync a parent's children. @public */
export interface SyncPlan {
  parent: string;
  waves: {
    wave: number;
    releases: { ref: string; state: 'done' | 'to-sync' | 'not-created' }[];
  }[];
  command: string;
}

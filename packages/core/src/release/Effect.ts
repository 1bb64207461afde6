import type { Problem, Replicas } from '../health/Problem';
import { objectKey, type ObjectId } from '../store/record';

/**
 * How a problem affects its release. `member` is the key of the applied object that it is about.
 * With `stopsApply` it touches every slice. With `blocks` it keeps the tool from reporting success,
 * and so blocks what waits for the release.
 */
export type Effect =
  /** It shows in one applied object. A hook stops the apply. */
  | { from: 'members'; member: string; stopsApply: boolean; blocks: boolean; replicas?: Replicas }
  /** It is about all the applied objects, as when they are not visible. */
  | { from: 'members'; member?: undefined; stopsApply: true; blocks: boolean }
  /** A run of a CronJob has failed, which says nothing of a deploy. */
  | { from: 'scheduled-run'; member: string; stopsApply: false; blocks: false }
  /** It shows in the tool's own objects. */
  | { from: 'tool'; member?: string; stopsApply: boolean; blocks: boolean }
  /** The tool reports a fault that lies deeper. This gives way where that fault is seen. */
  | { from: 'symptom'; member?: string; stopsApply: boolean; blocks: true };

export interface ReleaseProblem extends Problem {
  effect: Effect;
}

/** What a tool reports. The default effect is `BLOCKS_APPLY`. */
export interface ToolProblem extends Problem {
  effect?: Effect;
}

/** Nothing new is applied, and the tool reports no success. */
export const BLOCKS_APPLY: Effect = { from: 'tool', stopsApply: true, blocks: true };
/** Nothing new is applied, but the tool still reports success. */
export const DELAYS_APPLY: Effect = { from: 'tool', stopsApply: true, blocks: false };
/** All is applied, but the tool reports no success. */
export const BLOCKS_DEPENDANTS: Effect = { from: 'tool', stopsApply: false, blocks: true };
/** It concerns the release as a whole, and neither a slice nor a dependant. */
export const RELEASE_ONLY: Effect = { from: 'tool', stopsApply: false, blocks: false };
export const NOT_VISIBLE: Effect = { from: 'members', stopsApply: true, blocks: false };

/** Without a member, the whole apply has failed. */
export function symptomOf(member?: ObjectId): Effect {
  return {
    from: 'symptom',
    member: member && objectKey(member),
    stopsApply: !member,
    blocks: true,
  };
}

export function withEffect(problem: ToolProblem): ReleaseProblem {
  return { ...problem, effect: problem.effect ?? BLOCKS_APPLY };
}

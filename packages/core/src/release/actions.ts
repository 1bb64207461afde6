import type { Fields } from '../store/Fields';
import type { Kinds } from '../store/Kinds';
import type { ObjectName, RawObject } from '../store/record';

/** The part of a cluster's client that actions use. @public */
export interface ActionClient {
  get(object: ObjectName): Promise<RawObject | undefined>;
  /** Throws an error with `status` 409 if the patch names a `resourceVersion` that is past. */
  mergePatch(object: ObjectName, patch: object): Promise<RawObject>;
}

/** Gives the client of the cluster with this name. @public */
export type ClientOf = (cluster: string) => ActionClient | undefined;

/** What a tool's planner is given. `object` was read just now, and is not trimmed. */
export interface ActionContext {
  /** Who asks, for the tool's own record. */
  user: string;
  client: ActionClient;
  kinds: Kinds;
  name: ObjectName;
  object: Fields;
  now: number;
}

interface ProposalBase {
  /** The state that the action itself changes. If it differs from the plan's, somebody else was first. */
  mark: unknown;
}

export interface Refusal extends ProposalBase {
  refusal: string;
}

export interface Write extends ProposalBase {
  steps: string[];
  /** What the user agreed to. If it differs from the plan's, they must look again. */
  basis?: unknown;
  /** Work to do before the patch, which is harmless if two do it. Gives a sentence for each result. */
  prepare?(): Promise<string[]>;
  /** A merge patch for the release. */
  patch: { metadata?: object; [field: string]: unknown };
  /** What to say once it is written. */
  done: string;
}

export type Proposal = Refusal | Write;

export type ActionPlanner = (context: ActionContext) => Proposal | Promise<Proposal>;

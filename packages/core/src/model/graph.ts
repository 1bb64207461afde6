import type { Status } from './status';

/** @public */
export interface GraphNode {
  /** A release's ref, or an opaque id for a barrier. */
  id: string;
  /** A barrier stands between two waves or steps. `missing` is depended on, but does not exist, or with the status `unknown` cannot be seen. */
  type: 'release' | 'barrier' | 'missing';
  label: string;
  status?: Status;
  inCycle: boolean;
}

/** `from` comes before `to`. @public */
export interface GraphEdge {
  from: string;
  to: string;
  origin: 'depends-on' | 'wave' | 'step' | 'parent' | 'controller';
  /** Whether a controller makes `to` wait. */
  enforced: boolean;
  /** Why the edge exists, as a sentence. */
  why: string;
}

/** Stages of releases: `order` to bring them up, `teardown` to remove them safely. @public */
export interface Stages {
  order: string[][];
  teardown: string[][];
}

/** The releases around some chosen ones, nearest first. @public */
export interface ReleaseGraph extends Stages {
  nodes: GraphNode[];
  edges: GraphEdge[];
  /** A command that removes each release, by its ref. */
  teardownCommands: Record<string, string>;
  /** More nodes lie beyond the depth or the limit that was asked for. */
  truncated: boolean;
}

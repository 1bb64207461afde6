import type { Finding, Stages } from '../model';
import type { Manifest, Place, Rendering } from '../release/checkout';
import type { Tool } from '../release/Tool';

/** The name of a root's own cluster in refs, until the report replaces it. */
export const HOME = 'checkout';

export interface RenderedRelease {
  ref: string;
  tool: Tool;
  /** Each manifest of its own object. The first is the one that is rendered. */
  declarations: Manifest[];
  /** Where its own object is, and where its manifests go. */
  cluster: string;
  destination: string;
  rendering: Rendering;
  /** It stands for the root, and is in no file. */
  isStandIn?: boolean;
}

export interface RenderedRoot {
  path: string;
  releases: RenderedRelease[];
  /** The name in refs of each other cluster that releases deploy to, by the name that they give it. */
  clusters: Map<string, string>;
  /** See `CheckoutReader.implied`. */
  implied: Record<string, unknown>[];
  /** Releases outside it may belong to its cluster. */
  mayBePartial?: boolean;
  placeOf(manifest: Manifest, words: string[]): Place;
}

/** @public */
export interface CheckFinding
  extends
    Pick<Finding, 'rule' | 'subject' | 'severity' | 'message' | 'fix' | 'related'>,
    Required<Place> {}

/** What a change does. @public */
export interface ChangeReport {
  releases: { ref: string; change: 'added' | 'changed' | 'removed' }[];
  /** The stages in which those that stay roll out. */
  order: Stages['order'];
  /** The objects that are deleted from the cluster, each with the release that had it. */
  pruned: { object: string; release: string }[];
}

/** With several roots, every ref starts with its root and a colon. @public */
export interface CheckReport extends Stages {
  roots: string[];
  releases: { ref: string; tool: string; file: string }[];
  notChecked: { what: string; why: string; release?: string }[];
  findings: CheckFinding[];
  /** How many findings the settings file accepts. */
  ignored: number;
  /** Only against a base. */
  change?: ChangeReport & { /** The findings that the base has too. */ olderFindings: number };
}

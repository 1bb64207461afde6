import type { Judged, Releases } from '../diagnosis/Releases';
import type { Verdict } from '../diagnosis/verdict';
import type { Graph } from '../graph/Graph';
import type { Precedence } from '../graph/Precedence';
import type { ActionName, Finding } from '../model';
import type { CheckoutFacts, Place } from '../release/checkout';
import type { DeclaredRelease, ObservedRelease } from '../release/Release';
import type { KindSpec } from '../store/KindSpec';
import { isKind, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import type { Command } from '../util/shell';

/** A release as a rule sees it that must work without a cluster too. */
export interface Declared {
  release: DeclaredRelease & Partial<ObservedRelease>;
  verdict?: Verdict;
}

export interface DeclaredContext {
  view: View;
  releases: Pick<Releases, 'holdersOf' | 'parentOf'> & {
    get(ref: string): Declared | undefined;
    all(): Iterable<Declared>;
    inCluster(cluster: string): Declared[];
  };
  /** The cycle of declared dependencies that a release is in. */
  cycleOf(ref: string): string[] | undefined;
  precedence: Precedence;
  ruleNames: readonly string[];
  /** Only in `gitops check`. */
  checkout?: CheckoutFacts;
}

export interface RuleContext extends DeclaredContext {
  releases: Releases;
  graph: Graph;
}

export interface Draft extends Pick<Finding, 'severity' | 'message' | 'fix'> {
  command?: Command;
  /** Absent where it is the release or object that was looked at. */
  subject?: ObjectId;
  /** To run on the release that the finding concerns. */
  action?: ActionName;
  related?: string[];
  /** For a checkout. The default is the subject's manifest, at the line that `near` leads to. */
  place?: Place;
  /** Words in that manifest, each after the one before. */
  near?: string[];
}

/** A rule that needs only what the manifests say. */
export interface DeclaredRule {
  name: string;
  needs: 'declared';
  onRelease?(declared: Declared, context: DeclaredContext): Draft[] | Draft | undefined;
  onObject?(record: ObjectRecord, context: DeclaredContext): Draft | undefined;
}

/** A rule that needs the state of a cluster. */
export interface ObservedRule {
  name: string;
  needs: 'observed';
  onRelease?(judged: Judged, context: RuleContext): Draft[] | Draft | undefined;
  onObject?(record: ObjectRecord, context: RuleContext): Draft | undefined;
  /** In place of `onRelease`, where the manifests show the same. */
  inCheckout?: DeclaredRule['onRelease'];
}

/** A rule looks at a release, or at an object that releases apply or fetch from. */
export type Rule = DeclaredRule | ObservedRule;

/** The release's own object, if it is of this kind. */
export function recordAs<Data>(
  { release }: Declared,
  kind: KindSpec<Data>,
): ObjectRecord<Data> | undefined {
  return release.record && isKind(release.record, kind)
    ? (release.record as ObjectRecord<Data>)
    : undefined;
}

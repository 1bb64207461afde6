import type { Judged, Releases } from '../fleet/Releases';
import type { Graph } from '../graph/Graph';
import type { ActionName, Finding } from '../model';
import type { KindSpec } from '../store/KindSpec';
import { isKind, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import type { Command } from '../util/shell';

export interface RuleContext {
  view: View;
  releases: Releases;
  graph: Graph;
  /** The cycle of declared dependencies that a release is in. */
  cycleOf(ref: string): string[] | undefined;
}

export interface Draft extends Pick<Finding, 'severity' | 'message' | 'fix'> {
  command?: Command;
  /** Absent where it is the release or object that was looked at. */
  subject?: ObjectId;
  /** To run on the release that the finding concerns. */
  action?: ActionName;
  related?: string[];
}

/** A rule looks at a release, or at an object that releases apply or draw on. */
export interface Rule {
  name: string;
  onRelease?(judged: Judged, context: RuleContext): Draft[] | Draft | undefined;
  onObject?(record: ObjectRecord, context: RuleContext): Draft | undefined;
}

/** The release's own object, if it is of this kind. */
export function recordAs<Data>(
  { release }: Judged,
  kind: KindSpec<Data>,
): ObjectRecord<Data> | undefined {
  return release.record && isKind(release.record, kind)
    ? (release.record as ObjectRecord<Data>)
    : undefined;
}

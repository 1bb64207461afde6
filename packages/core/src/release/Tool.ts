import type { Remedy } from '../health/Problem';
import type { ManualChange } from '../kinds/manualChanges';
import type { ActionName, ToolHistoryEntry } from '../model';
import type { ToolMarks } from '../store/Kinds';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, ObjectId, ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import type { Command } from '../util/shell';
import type { ActionPlanner } from './actions';
import type { CheckoutReader } from './checkout';
import type { ReleaseProblem } from './Effect';
import type { ToolOrigin } from './origin';
import type { Member, Release } from './Release';

/** What a tool knows of a release. The core adds the ref and the tool. @public */
export type ReleaseDescription = Omit<Release, 'ref' | 'tool' | 'id'>;

/** A kind of release. @public */
export interface ReleaseKind extends GroupKind {
  /** Where no object has this kind, as with plain Helm: the kinds whose objects show its releases. */
  shownBy?: readonly GroupKind[];
  /** It orders other releases, and is not reported as one. */
  barrier?: boolean;
  /** Gives undefined where this is not, or is no longer, a release. */
  describe(view: View, id: ObjectId): ReleaseDescription | undefined;
}

/** Something that deploys, such as Flux. @public */
export interface Tool extends ToolMarks {
  /** For programs, such as `argocd`. */
  name: string;
  /** For people, such as `Argo CD`. */
  title: string;
  releases: readonly ReleaseKind[];
  actions?: Partial<Record<ActionName, ActionPlanner>>;
  /** Without it, `gitops check` does not see the tool's releases. */
  checkout?: CheckoutReader;

  /** The releases without an object of their own that may exist because of this record. */
  releasesShownBy?(record: ObjectRecord): ObjectId[];
  /** Index keys for records of any kind. */
  indexKeys?(record: ObjectRecord): string[];
  /** Whether it has taken over a release that has no object of its own. That release is then not reported. */
  hasAdopted?(view: View, release: Release): boolean;
  /** The tool's own record of deploys, newest first. */
  history?(view: View, release: Release): ToolHistoryEntry[];
  /** Its places in Git and its recent deploys, from which the change behind a fault is found. */
  origin?(view: View, release: Release): ToolOrigin;
  /** How to go back to one of those deploys, where the release is not in Git. */
  rollback?(release: Release, revision: string): Command;
  /** Whether this object stays when its release is deleted. */
  keepsOnDeletion?(record: ObjectRecord): boolean;
  /** How to have `first` gone before `last` is deleted. */
  deletionOrderAdvice?(first: Member, last: Member): string;
  /** How to have one release deployed before another. Each is given with its parent, and so on. */
  orderAdvice?(first: ObjectId[], last: ObjectId[]): string;
  /** The default is `kubectl delete`. */
  removeCommand?(release: Release): Command;
  /** How to have the objects applied again as they are, over `change` if that is given. */
  reapply(release: Release, change?: ManualChange): Remedy;
  /**
   * Whether a change by hand differs from what the release declares, or undefined where that is not known.
   * Without this, no such change is reported.
   */
  differsFromSource?(
    view: View,
    release: Release,
    workload: ObjectRecord,
    change: ManualChange,
  ): boolean | undefined;
  /** What to do about the tool's reporting success while workloads fail. */
  falseSuccessAdvice?(release: Release): string;
  /** Improves the advice on a member's problem with what the tool knows of the release. */
  refine?(release: Release, problem: ReleaseProblem): ReleaseProblem;
}

/** A kind whose objects are releases. @public */
export function releaseKind<Data>(
  kind: KindSpec<Data>,
  describe: (view: View, record: ObjectRecord<Data>) => ReleaseDescription | undefined,
): ReleaseKind {
  return {
    group: kind.group,
    kind: kind.kind,
    describe(view, { cluster, namespace, name }) {
      const record = view.get(kind, cluster, namespace, name);
      const description = record && describe(view, record);
      return description && { ...description, record };
    },
  };
}

import type {
  ActionName,
  Attempt,
  ControllerWord,
  GraphEdge,
  ReleaseReport,
  ToolHistoryEntry,
} from '../model';
import type { GroupKind, ObjectId, ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import type { Command } from '../util/shell';
import type { Problem } from '../workloads/Problem';

/** An object that a release applies. Its `cluster` is the release's destination. */
export interface Member extends ObjectId {
  /** It has been applied, so that it is a fault if it is not there. */
  expected: boolean;
  /** The tool says that it is not there. */
  reportedMissing?: boolean;
  /** What to call it, if it is a hook of the last attempt. */
  hook?: string;
  /** An object of this name that was made earlier belongs to an earlier attempt. */
  notBefore?: number;
  wave?: number;
  /** The tool reports no success until it is well. */
  awaited?: boolean;
  /** The user has told the tool how to judge it, so the tool's verdict stands. */
  toolJudges?: boolean;
  /** It is being pruned, so that only a deletion that hangs is a fault. */
  leaving?: boolean;
  /** It is only waited for: somebody else applies it. */
  foreign?: boolean;
}

/** Another release, or a barrier, that keeps this one from going on right now. */
export interface Wait {
  ref: string;
  via: 'dependency' | 'child' | 'wave' | 'step';
}

/** The tool's verdict that the members are failing or not ready, where it does not say which one or why. */
export interface ReportedHealth {
  problem: Problem;
  /** The members that could be behind it. */
  suspects: Member[];
  /** Those that are known to cause such a verdict without being a fault. */
  harmless: Member[];
}

/** What every tool turns its objects into. Nothing outside `tools/` needs more. */
export interface Release {
  ref: string;
  tool: string;
  /** Its own object. A plain Helm release has none. */
  record?: ObjectRecord;
  id: ObjectId;
  /** It orders releases, and is not reported as one. */
  barrier?: boolean;
  project?: string;
  /** Where its controller runs, if that has said so. */
  controllerNamespace?: string;
  destination: {
    /** Absent where that cluster is not watched. */
    cluster?: string;
    namespace: string;
    /** The name by which the release knows another cluster. */
    alias?: string;
  };
  members: Member[];
  /** The tool keeps no list that can be seen, so the members are what was found. */
  discovered?: boolean;
  /** When the members were last applied. A missing one's grace period runs from then. */
  appliedAt?: number;
  /** The sources that it draws on. */
  sources?: ObjectId[];

  /** The tool reports success, though it has never applied anything of this chart or folder. */
  neverRan?: 'chart' | 'folder';

  word: ControllerWord;
  /** What the tool says cannot be seen, so there is nothing to disagree with. */
  wordUnseen?: boolean;
  attempt: Attempt;
  revision: ReleaseReport['revision'];
  source?: ReleaseReport['source'];
  chart?: ReleaseReport['chart'] & { changedAt?: number };
  /** What the tool's own objects show. The members are judged apart. */
  problems: Problem[];
  reportedHealth?: ReportedHealth;
  /** The tool's report that another release applies one of its objects too. */
  sharingWarning?: string;
  notes?: string[];
  waits: Wait[];
  /** The edges that it declares, but for those to its children. */
  edges: GraphEdge[];
  actions: ActionName[];
  /** What deleting it does to its members, and whether that goes wave by wave. */
  deletion: 'keeps' | 'together' | 'by-wave';
}

export interface Tool {
  name: string;
  /** Whether objects of this kind are releases themselves. */
  isRelease(kind: GroupKind): boolean;
  /** The refs of the releases that may exist because of this record. */
  releasesOf(record: ObjectRecord): string[];
  /** Index keys for records of any kind. */
  indexKeys?(record: ObjectRecord): string[];
  /** Undefined where the ref is not, or is no longer, a release of this tool. */
  describe(view: View, id: Omit<ObjectId, 'group'>): Release | undefined;
  /** Newest first. */
  history(view: View, release: Release): ToolHistoryEntry[];
  /** Whether deleting its release leaves this object. */
  spares(record: ObjectRecord): boolean;
  /** How to have `first` gone before `last` is deleted. */
  deletionOrderAdvice(first: Member, last: Member): string;
  removeCommand(release: Release): Command;
  /** How to have the objects applied again as they are. */
  reapply(release: Release): Pick<Problem, 'advice' | 'command' | 'action'>;
  /** What to do about the tool's reporting success over failing workloads. */
  blindSpotAdvice(release: Release): string;
  /** The tool's knowledge of the release may sharpen the advice on a member's fault. */
  refine?(release: Release, problem: Problem): Problem;
  /** The finalizers that the tool clears itself. */
  finalizers?: RegExp;
}

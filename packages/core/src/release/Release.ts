import type { Problem } from '../health/Problem';
import type { RemovedConfig } from '../kinds/configObjects';
import type { ActionName, Attempt, ControllerWord, GraphEdge, ReleaseReport } from '../model';
import type { ObjectId, ObjectName, ObjectRecord } from '../store/record';
import type { ToolProblem } from './Effect';
import type { Tool } from './Tool';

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
  /** The tool reports no success until it is healthy. */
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
  /** With `child-health` nothing is waiting right now, so it counts only if that child is failing or blocked. */
  via: 'dependency' | 'child' | 'child-health' | 'wave' | 'step';
}

/** The tool's verdict that the members are failing or not ready, where it does not say which one or why. */
export interface ReportedHealth {
  problem: Problem;
  /** The members that could be behind it. */
  suspects: Member[];
  /** Those that are known to cause such a verdict without being a fault. */
  harmless: Member[];
}

/** What the manifests say of a release, so that a checkout has it too. */
export interface DeclaredRelease {
  ref: string;
  tool: Tool;
  /** Its own object. A plain Helm release has none. */
  record?: ObjectRecord;
  id: ObjectId;
  /** It orders releases, and is not reported as one. */
  barrier?: boolean;
  project?: string;
  destination: {
    /** Absent where that cluster is not watched. */
    cluster?: string;
    namespace: string;
    /** The name by which the release knows another cluster. */
    alias?: string;
  };
  /** The objects that it applies. */
  members: Member[];
  /** The objects that fetch its manifests. */
  sources?: ObjectId[];
  /** What else it reads before it starts. Absent where that is not known, or it may create its namespace. */
  needs?: ObjectName[];
  source?: ReleaseReport['source'];
  /** Its dependencies and waves. The core adds the edges to its children. */
  edges: GraphEdge[];
  /** What deleting it does to its members, and whether that goes wave by wave. */
  deletion: 'keeps' | 'together' | 'by-wave';
}

/** What only a cluster can say of a release. */
export interface ObservedRelease {
  /** The status that the tool reports. */
  controller: ControllerWord;
  /** That status cannot be read, so there is nothing to disagree with. */
  controllerNotVisible?: boolean;
  attempt: Attempt;
  revision: ReleaseReport['revision'];
  chart?: ReleaseReport['chart'] & { changedAt?: number };
  /** What the tool's own objects show. The members are judged apart. */
  problems: ToolProblem[];
  waits: Wait[];
  actions: ActionName[];
  notes?: string[];
  /** The ConfigMaps and Secrets that were seen to leave it, and that the tool deletes. */
  removedConfig?: readonly RemovedConfig[];
  /** Where its controller runs, if that has said so. */
  controllerNamespace?: string;
  /** The tool keeps no list that can be read, so the members are what was found. */
  discovered?: boolean;
  /** When the members were last applied. A missing one's grace period runs from then. */
  appliedAt?: number;
  /** The tool reports success, though it has never applied anything of this chart or folder. */
  neverRan?: 'chart' | 'folder';
  reportedHealth?: ReportedHealth;
  /** The tool's report that another release applies one of its objects too. */
  sharingWarning?: string;
}

/** What every tool turns its objects into. */
export interface Release extends DeclaredRelease, ObservedRelease {}

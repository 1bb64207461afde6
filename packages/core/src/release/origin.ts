// Where a release's manifests come from, as plain data that Git can be asked about.
import type { FieldChange, ReleaseReport, ToolHistoryEntry, Undo } from '../model';
import type { ObjectName } from '../store/record';

/** One deploy that the objects of a release still show. @public */
export interface Deploy {
  revision: string;
  outcome: ToolHistoryEntry['outcome'];
  startedAt?: number;
  finishedAt?: number;
  /** The commit of each of the release's own sources, in their order. */
  commits?: (string | undefined)[];
  chartVersion?: string;
  objects?: ObjectName[];
}

/** A place in a Git repository that a release is rendered from. @public */
export interface GitSource {
  url?: string;
  /** The branch, tag or commit that it follows. */
  ref?: string;
  /** Absent where it only supplies value files. */
  path?: string;
  recurse?: boolean;
  /** Value files and components, from the top of the repository. */
  extraPaths?: string[];
  /** It arrives as an OCI artifact, so `path` starts at some unknown folder of the repository. */
  isArtifact?: boolean;
  /** Other commits are not deployed until one changes this file. */
  versionFile?: string;
  /** The newest commit that the tool has fetched. */
  wanted?: string;
  /** The commit of its current or last attempt. */
  attempted?: string;
  /** The commit whose manifests are in the cluster. */
  running?: string;
}

/** What a tool knows of where a release comes from. @public */
export interface ToolOrigin {
  sources: GitSource[];
  /** Newest first. */
  deploys: Deploy[];
  /** Other objects that configure it, such as its values, which its parent may apply. */
  inputs?: ObjectName[];
  /** The Jobs that its last deploy ran as hooks. */
  hooks?: string[];
}

/** @public */
export interface SourceOrigin extends GitSource {
  /** Set where the source is the parent's: only the files that define these objects count. */
  objects?: ObjectName[];
  /** The state of the release that applies this source. */
  phase: ReleaseReport['attempt']['phase'];
  waitsFor?: string;
  /** Newest first. */
  deploys: { commit: string; at?: number }[];
  /** The commit that was deployed before the fault. */
  lastGood?: string;
  /** The commit that brought the failing template, where that is known. */
  lastBad?: string;
}

/** A fault that a change may have caused. @public */
export interface SuspectedFault {
  fields: FieldChange[];
  /** What the diagnosis says, which may quote a line of the commit. */
  text: string;
  /** The object that has the fault. */
  object?: Pick<ObjectName, 'kind' | 'name'>;
  /** It only came at the time of a deploy, so a commit counts only if its content points to it. */
  needsEvidence: boolean;
  /** When the last good state was deployed. */
  goodSince?: number;
}

/** @public */
export interface ReleaseOrigin extends Pick<
  ReleaseReport,
  'ref' | 'cluster' | 'destination' | 'environment' | 'status'
> {
  since?: string;
  parent?: string;
  /** Its own, then its parent's. */
  sources: SourceOrigin[];
  /** Its own last attempt, which follows its parent's. */
  phase: ReleaseReport['attempt']['phase'];
  waitsFor?: string;
  summary?: string;
  fault?: SuspectedFault;
  /** No deploy before the current one is known. */
  isFirstDeploy: boolean;
  /** The command that reverts its commits. */
  revert?: Pick<Undo, 'command' | 'commandCluster'>;
  /** `serving` is in an older template that still has ready Pods. `undone` was rolled back. */
  images: { image: string; state: 'current' | 'serving' | 'undone' | 'replaced'; at?: number }[];
}

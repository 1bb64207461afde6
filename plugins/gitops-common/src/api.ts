import type {
  Cause,
  ClusterFreshness,
  ClusterReport,
  Diagnosis,
  Finding,
  Impact,
  LogEvidence,
  ReleaseGraph,
  ReleaseReport,
  ResourceNode,
  Stages,
  Status,
  SyncPlan,
} from '@gitops-health/core/model';

/** A catalog entity that holds a release or a workload, and who owns that entity. @public */
export interface Claimant {
  entityRef: string;
  owner?: string;
}

/** A cause as the portal serves it. @public */
export interface PortalCause extends Cause {
  /** The entity of its workload, else that of its release. */
  owner?: Claimant;
  /** Its conditions, events and logs belong to a release that the caller may not read. */
  evidenceHidden?: boolean;
  /** Its evidence was saved at this time, and is gone from the cluster. */
  capturedAt?: string;
}

/** @public */
export interface PortalDiagnosis extends PortalCause, Pick<Diagnosis, 'lastChange'> {
  others: PortalCause[];
}

/** A release as the portal serves it. `actions` holds only those that the caller may run. @public */
export interface PortalRelease extends ReleaseReport {
  diagnosis?: PortalDiagnosis;
  /** What was captured when it last failed, where a rollback has removed that evidence. */
  captured?: PortalCause;
  /** The entities that hold it and that the caller may read. */
  claimants: Claimant[];
  /** The release in the operator's Argo CD or Flux UI. */
  link?: { title: string; url: string };
}

/** @public */
export interface PortalCluster extends ClusterFreshness {
  /** Made-up data that ships with the project. */
  demo?: boolean;
}

/** Why an entity holds nothing. @public */
export interface NoMatch {
  /** Empty where the entity has none of the annotations. */
  lookedFor: { annotation: string; value: string }[];
  clusters: string[];
  /** Refs of releases with similar names. */
  nearest: string[];
}

/** `GET /v1/entities/:kind/:namespace/:name?cluster=&environment=&ignoreScheduledRuns=` @public */
export interface EntityResponse extends Stages {
  entityRef: string;
  /** The worst of what it holds, or `unknown` where it holds nothing. */
  status: Status;
  /** In the order of the environments. */
  releases: PortalRelease[];
  /** How many releases are left out of `releases`, which keeps the worst 200. They count in `status`. */
  omitted?: number;
  findings: Finding[];
  /** Every cluster that was searched, in the order of the environments. */
  clusters: PortalCluster[];
  noMatch?: NoMatch;
  /** Annotations that could not be read, and the like. */
  warnings: string[];
}

/** `GET /v1/release?ref=&entity=` @public */
export interface ReleaseResponse extends Stages {
  release: PortalRelease;
  findings: Finding[];
  clusters: PortalCluster[];
}

/** `GET /v1/releases?q=&status=&cluster=&tool=&owner=&namespace=&pod=&limit=&cursor=` @public */
export interface ReleasesResponse {
  releases: PortalRelease[];
  total: number;
  nextCursor?: string;
}

/** The releases that have one root cause. @public */
export interface CauseGroup {
  /** As the release nearest to the root cause meets it. */
  cause: PortalCause;
  status: Status;
  impact?: Impact;
  environment?: string;
  count: number;
  /** The first 20. */
  releases: Pick<PortalRelease, 'ref' | 'status' | 'claimants'>[];
}

/** `GET /v1/causes`, with the filters of `/v1/releases`: what is broken now. @public */
export interface CausesResponse {
  groups: CauseGroup[];
  total: number;
  nextCursor?: string;
  /** By status, the releases that the caller may read and that match every filter but `status`. */
  counts: Record<Status, number>;
  clusters: PortalCluster[];
}

/** `GET /v1/graph?entity=&depth=` or `?ref=&depth=` @public */
export interface GraphResponse extends ReleaseGraph {
  /** The refs that the entity holds, or the one asked for. */
  focus: string[];
  /** By release ref. */
  claimants: Record<string, Claimant[]>;
  /** For each release in focus that has child releases to sync. */
  syncPlans: SyncPlan[];
}

/** `GET /v1/resources?ref=&entity=` @public */
export interface ResourcesResponse {
  resources: ResourceNode[];
  /** How many of the release's objects are left out. The unwell ones come first. */
  omitted: number;
}

/** `GET /v1/logs?ref=&pod=&container=&previous=&lines=`, where `ref` is the Pod's release. @public */
export type LogsResponse = LogEvidence;

/** `GET /v1/clusters` @public */
export interface ClustersResponse {
  clusters: (ClusterReport & Pick<PortalCluster, 'demo'>)[];
  /** In their order, the first deployed to first. */
  environments: string[];
}

/** The channel on which the backend says "look again". A signal carries no data. @public */
export const SIGNAL_CHANNEL = 'gitops:changed';

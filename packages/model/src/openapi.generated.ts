// Generated from plugins/gitops-backend/openapi.yaml by `npm run api-types`. Do not edit.

export type ShortText = string;

export type TextList = ShortText[];

export type ReleaseRef = string;

/** The name of a tool that the backend knows, such as `argocd`, `flux` or `helm`. */
export type ToolName = string;

export type ErrorResponse = {
    error: {
        name: string;
        message: string;
    } & {
        [key: string]: unknown;
    };
} & {
    [key: string]: unknown;
};

export type Strings = string[];

export type Time = string;

/** The seven statuses, worst first. */
export type Status = "failing" | "blocked" | "unknown" | "outdated" | "progressing" | "suspended" | "healthy";
/** The seven statuses, worst first. */
export const STATUSES = ["failing","blocked","unknown","outdated","progressing","suspended","healthy"] as const;

/** Whether users are affected, worst first. */
export type Impact = "down" | "degraded" | "deploy-only" | "none";
/** Whether users are affected, worst first. */
export const IMPACTS = ["down","degraded","deploy-only","none"] as const;

/** What a person can ask a controller to do. */
export type ActionName = "reconcile" | "retry" | "sync" | "terminate" | "suspend" | "resume";

/** A grace period, by its name in the settings. */
export type GraceName = "crashLoop" | "creation" | "startup" | "scheduling" | "source" | "deletion";

/** What a group of reasons has in common: ordinary `progress`, a `slow-start` that may still succeed, a `missing-object`, or a failure in `rendering` the manifests. */
export type ReasonCategory = "progress" | "slow-start" | "missing-object" | "rendering";

/** What is known of one kind in one place. Only `current` and `not-served` (the cluster has no such kind) prove that an object is absent. It is `pending` before the first list, `stale` after a watch was lost, `forbidden` by RBAC, and `not-read` when it is not in a dump or is switched off. */
export type CoverageState = "current" | "not-served" | "pending" | "stale" | "forbidden" | "not-read";

/** Whether the objects that a release runs are ready, apart from CronJob runs. */
export type WorkloadsState = "ready" | "unready" | "unseen";

/** An action, and the release to run it on. The portal offers only those that the caller may run. */
export type OfferedAction = {
    name: ActionName;
    release: string;
};

export type ConditionEvidence = {
    /** The object that reports it. */
    ref: string;
    type: string;
    status: string;
    reason?: string;
    message?: string;
    at?: Time;
};

export type EventEvidence = {
    ref: string;
    reason: string;
    message: string;
    count: number;
    at?: Time;
};

/** Names a container's log. A verdict never depends on it, and `lines` are fetched in a later step. */
export type LogEvidence = {
    /** The Pod's ref. */
    pod: string;
    container: string;
    /** The run before the last restart. */
    previous: boolean;
    lines?: Strings;
    /** Why there are no lines. */
    error?: string;
};

/** Something that many releases share, and that has made them all fail. */
export type SharedCause = {
    /**
     * A `backend` is one that the log lines of several workloads blame.
     * 
     */
    type: "node" | "registry" | "webhook" | "host" | "controller" | "cluster" | "backend";
    name: string;
};

export type ReasonEntry = {
    code: string;
    /** The status that it usually gives, once its grace period is over. */
    status: Status;
    meaning: string;
};

/** One root cause, as it affects one release. */
export type Cause = {
    /** Equal for all releases with this cause, and stable while its Pods are replaced. */
    id: string;
    /** The status that this cause alone would give. */
    status: Status;
    /** A stable code for programs, such as `CrashLoopBackOff` or `DependencyMissing`. */
    reason: string;
    /** The reason's entry in the manual, such as `docs/reasons.md#CrashLoopBackOff`. Absent for a reason of your own extension, which only `/v1/reasons` lists. */
    docs?: string;
    category?: ReasonCategory;
    summary: string;
    /** Where this release only waits for the cause, the summary without that wait. */
    rootSummary?: string;
    /** The line of the log or the termination message that best tells why. Only for callers who may read the log. */
    logLine?: string;
    /** Refs from this release to the root cause. Past 50, both ends are kept. */
    chain: Strings;
    /** How many refs are left out of the middle of `chain`. */
    chainOmitted?: number;
    /** The release that the root cause and its evidence belong to. */
    release: string;
    /** The object of that release, such as a Deployment, that has the root cause. */
    workload?: string;
    shared?: SharedCause;
    /** How many objects, usually Pods, have this same fault. */
    affected?: number;
    impact?: Impact;
    replicas?: {
        ready: number;
        wanted: number;
    };
    since?: Time;
    /** Within a grace period, when the warning will count as a failure. */
    countsAt?: Time;
    /** The grace period that applies to this fault, running or over. */
    grace?: GraceName;
    /** When a pause or a closed sync window ends. */
    until?: Time;
    advice?: string;
    /** A shell command to copy. Text from the cluster is quoted in it. */
    command?: string;
    /** The cluster to run `command` against. Absent where it names its context. */
    commandCluster?: string;
    /** The action that carries out the advice. */
    action?: OfferedAction;
    exitCode?: number;
    /** When the Pod or Job at the root was created, which tells a new fault from an old one. */
    podCreatedAt?: Time;
    conditions: ConditionEvidence[];
    events: EventEvidence[];
    /** From the portal, only captured evidence has lines. Ask `/v1/logs` for the others. */
    logs: LogEvidence[];
    /** The other releases that this cause blocks. */
    holdsUp: {
        count: number;
        /** The first 50. */
        releases: Strings;
    };
};

/** The last time that a workload's template, the chart or the inventory changed. */
export type Change = {
    at: Time;
    description: string;
};

/** A field that differs. A value that could be a secret, such as that of an env var, is `***`. */
export type FieldChange = {
    /** Such as `Deployment/shop/web`. */
    object: string;
    /** Such as `containers[web].image` or `chart.version`. With `object`, `after` is `added` or `removed`. */
    field: string;
    /** Absent if the field is new. */
    before?: string;
    /** Absent if the field is gone. */
    after?: string;
};

export type Commit = {
    sha: string;
    subject: string;
    /** A name with no mail address. */
    author: string;
    at: Time;
    url?: string;
    pullRequestUrl?: string;
};

/** How to undo a change. It has either `command` or `refusal`. */
export type Undo = {
    /** A shell command to copy. */
    command?: string;
    /** The cluster to run `command` against. Absent where it names its context. */
    commandCluster?: string;
    /** Why there is nothing safe to undo. */
    refusal?: string;
    warnings: Strings;
};

/** What changed between the last good revision and the failing one. */
export type CausingChange = {
    fields: FieldChange[];
    /** The suspects, the likeliest first. Empty without access to Git. */
    commits: Commit[];
    /** The last good revision. */
    lastGood?: string;
    /** Why no commit is named. */
    note?: string;
    /** The portal is still reading Git. Ask again. */
    readingCommits?: boolean;
    undo: Undo;
};

/** How far a commit or an image has come in a release. */
export type CommitState = "failed" | "deploying" | "pending" | "reverted" | "live" | "unknown" | "not-affected";
/** How far a commit or an image has come in a release. */
export const COMMIT_STATES = ["failed","deploying","pending","reverted","live","unknown","not-affected"] as const;

/** Where a commit or an image is in one release. */
export type Whereabouts = {
    ref: string;
    cluster: string;
    destination?: string;
    environment?: string;
    state: CommitState;
    since?: Time;
    /** Such as what it waits for, as a sentence. */
    detail?: string;
};

/** The worst cause, with any independent ones in `others`. */
export type Diagnosis = Cause & {
    /** The rollout that the fault came with. Absent where it came with none. */
    lastChange?: Change;
    /** Absent where the cause is in another release, or is no fault. */
    change?: CausingChange;
    others: Cause[];
};

/** A setup or a controller's state that will cause trouble, whatever the status is now. */
export type Finding = {
    rule: string;
    subject: string;
    /**  */
    severity: "error" | "warning" | "info";
    /** What is wrong, and why it matters. */
    message: string;
    /** The change that fixes it. */
    fix: string;
    command?: string;
    /** The cluster to run `command` against. Absent where it names its context. */
    commandCluster?: string;
    action?: OfferedAction;
    /** Other objects that it mentions. */
    related: Strings;
    /** The releases that it concerns. */
    releases: Strings;
};

/** How far the tool itself has come. It says nothing about the workloads. */
export type Attempt = {
    /**
     * It is `pending` while something is wanted that the tool has not begun. `succeeded` includes hooks.
     * 
     */
    phase: "pending" | "running" | "succeeded" | "failed" | "rolled-back" | "removed";
    /** Everything is applied, and the tool only waits for health checks. */
    checking?: boolean;
    /** Why the tool would not start on a new revision now, as a sentence, even if none is known yet. */
    heldBy?: string;
    /** What the tool must get before it can start on anything new, as a sentence. While the attempt is `pending` for this, the release's own faults are those of an earlier attempt. */
    waitingFor?: string;
    /** Differs from one attempt to the next, as far as the tool tells them apart. */
    id?: string;
    /** The commits, chart versions and digests that the current or last attempt is for. */
    revisions: Strings;
    /** The same for what the tool has finished with, or has found the cluster to match. */
    applied: Strings;
    startedAt?: Time;
    finishedAt?: Time;
    skippedSync?: SkippedSync;
};

/** The tool found nothing to apply for these revisions, and so ran no hook. */
export type SkippedSync = {
    /** The shell command that runs the hooks. */
    command: string;
    /** The folders in Git that it renders. */
    folders: {
        path: string;
        recurse: boolean;
        /** The commit of its last sync. */
        lastSynced?: string;
    }[];
};

/** A Pod with no readiness or startup probe, which is ready from its start until it crashes. */
export type UnprobedPod = {
    pod: string;
    /** The last start of one of its containers. */
    runningSince: Time;
    /** That start was a restart. */
    restarted: boolean;
};

/** The status that the tool itself reports. */
export type ControllerWord = {
    /** Such as `Ready` or `Synced, Healthy`. */
    word: string;
    /**  */
    says: "well" | "waiting" | "failed";
    message?: string;
};

/** All of a release's report but its diagnosis. */
export type ReleaseFields = {
    ref: string;
    /** Where the release's own object is. */
    cluster: string;
    /** Where its workloads are, if that is another watched cluster. */
    destination?: string;
    /** The environment of the cluster that it deploys into. */
    environment?: string;
    /** Such as `flux`, `argocd` or `helm`. */
    tool: string;
    /** The name to show, such as `Argo CD`. */
    toolTitle: string;
    kind: string;
    namespace: string;
    name: string;
    status: Status;
    controller: ControllerWord & {
        /** Whether it agrees with `status`. */
        agrees: boolean;
    };
    revision: {
        wanted?: string;
        running?: string;
    };
    source?: {
        /** Credentials are removed. It may have any scheme, so check before linking. */
        url?: string;
        path?: string;
        ref?: string;
    };
    chart?: {
        name: string;
        version?: string;
    };
    /** The images in its workloads' current templates. */
    images: Strings;
    /** Other images, which the ready Pods of an earlier template still run. */
    previousImages?: Strings;
    /** Since when it has had this status, as far as the cluster tells. */
    since?: Time;
    lastChange?: Change;
    /** Changes only with a workload's template, the chart or the inventory. Absent while those cannot be read. */
    fingerprint?: string;
    attempt: Attempt;
    workloads: WorkloadsState;
    /** The most recently started Pod that is ready and has no probe. */
    unprobed?: UnprobedPod;
    /** The release that applies this one. */
    parent?: string;
    /** Present where the report covers only these workloads of the release. */
    slice?: Strings;
    /** Things to know that change no status, such as a failure in another slice. */
    notes: Strings;
    /** Kinds that it applies and that could not be read. */
    notChecked: Strings;
    /** The actions that fit its state. The portal lists only those that the caller may run. */
    actions: ActionName[];
};

/** A release, or an entity's slice of one. */
export type ReleaseReport = ReleaseFields & {
    /** Absent if there is nothing to report. */
    diagnosis?: Diagnosis;
};

/** An object of a release, with the objects that it owns. */
export type ResourceNode = {
    ref: string;
    kind: string;
    namespace?: string;
    name: string;
    /**  */
    state: "ready" | "starting" | "failing" | "suspended" | "missing" | "not-checked";
    /** A few words, such as `2 of 3 ready` or `CrashLoopBackOff`. */
    detail?: string;
    hook?: boolean;
    /** It is a release of its own. */
    release?: boolean;
    /** The containers of a Pod. */
    containers?: Strings;
    children: ResourceNode[];
};

/** One entry of the history that a tool keeps itself. */
export type ToolHistoryEntry = {
    revision: string;
    /**  */
    outcome: "succeeded" | "failed" | "rolled-back" | "running";
    at?: Time;
    description?: string;
};

/** Release refs, stage by stage. */
export type Stages = {
    /** The order in which to deploy the releases. */
    order: Strings[];
    /** The order in which to remove the releases safely. */
    teardown: Strings[];
};

export type GraphNode = {
    /** A release's ref, or an opaque id for a barrier. */
    id: string;
    /**
     * A barrier stands between two waves or steps. `missing` is depended on but does not exist, or with the status `unknown` cannot be read.
     * 
     */
    type: "release" | "barrier" | "missing";
    label: string;
    status?: Status;
    inCycle: boolean;
};

/** `from` comes before `to`. */
export type GraphEdge = {
    from: string;
    to: string;
    /**  */
    origin: "depends-on" | "wave" | "step" | "parent" | "controller";
    /** Whether a controller makes `to` wait. */
    enforced: boolean;
    /** The parent is waiting for this child. */
    awaited?: boolean;
    /** Why the edge exists, as a sentence. */
    why: string;
};

/** The releases around some chosen ones, nearest first. */
export type ReleaseGraph = Stages & {
    nodes: GraphNode[];
    edges: GraphEdge[];
    /** A command that removes each release, by its ref. */
    teardownCommands: {
        [key: string]: string;
    };
    /** There are more nodes beyond the depth or the limit. */
    truncated: boolean;
};

/** The waves in which `gitops sync` would sync a parent's children. */
export type SyncPlan = {
    parent: string;
    waves: {
        wave: number;
        releases: {
            ref: string;
            /**  */
            state: "done" | "to-sync" | "not-created";
        }[];
    }[];
    command: string;
    /** The cluster to run `command` against. Absent where it names its context. */
    commandCluster?: string;
};

export type KindCoverage = {
    group: string;
    kind: string;
    /** Absent for the whole cluster. */
    namespace?: string;
    state: CoverageState;
    message?: string;
};

/** A kind that cannot be read. */
export type CoverageGap = KindCoverage & {
    /** The effect of not reading this kind. */
    cost: string;
    /** The RBAC rule to add, as YAML. */
    rule?: string;
};

export type ClusterFreshness = {
    name: string;
    environment?: string;
    /**
     * A `dump` is a saved state, evaluated as of its own time.
     * 
     */
    state: "connecting" | "connected" | "unreachable" | "dump";
    /** The first list of every kind has ended, with or without an error. */
    synced: boolean;
    /** When the cluster last answered, or the time of the dump. */
    asOf?: Time;
    message?: string;
    gaps: CoverageGap[];
};

/** What was found in a cluster, and what an administrator should add. */
export type ClusterReport = ClusterFreshness & {
    /** How many releases each tool has here. */
    releases: {
        [key: string]: number;
    };
    kinds: KindCoverage[];
    /** Clusters that releases deploy into and that are not watched. */
    unwatchedDestinations: {
        /** The alias that would connect it. */
        alias: string;
        releases: number;
    }[];
    /** Objects that could not be read. */
    skipped: {
        /** Its ref or file. */
        object: string;
        message: string;
    }[];
};

/** What an action would do, or why it is refused. */
export type ActionPlan = {
    action: ActionName;
    release: string;
    /** What will happen, one sentence for each step. */
    steps: Strings;
    refusal?: string;
    /** Names the state that the plan was made for. Of two requests with one token, one writes. */
    token: string;
};

export type ActionResult = {
    /**
     * With `already-started`, somebody else asked for the same just before.
     * 
     */
    outcome: "started" | "already-started" | "refused";
    message: string;
};

/** A catalog entity that claims a release or a workload, and who owns that entity. */
export type Claimant = {
    entityRef: string;
    owner?: string;
};

/** A cause across all releases. Its counts are the same for every caller and filter. */
export type CauseOverview = {
    status: Status;
    impact?: Impact;
    /** The watched clusters that the releases with this cause deploy into. */
    clusters: Strings;
    /** How many releases have it or wait for it. */
    count: number;
    /** The releases that only wait for it. */
    waiting: {
        count: number;
        /** Of the first 20, those whose names the caller may see. */
        releases: Strings;
    };
    /** Present where the cause is in one workload. */
    replicas?: {
        ready: number;
        wanted: number;
        /** How many of the ready run an earlier template. */
        previous: number;
    };
    /** Another cause that probably leads to this one. */
    likelyCause?: {
        id: string;
        release: string;
    };
};

/** Actions that would fit, and why the caller cannot run them. */
export type WithheldActions = {
    actions: ActionName[];
    reason: string;
    /** The YAML to add to the release, if that is all. */
    annotation?: string;
};

/** A cause as the portal serves it. */
export type PortalCause = Cause & {
    /** The entity of its workload, else that of its release. */
    owner?: Claimant;
    /** Absent in a list of releases, and from saved evidence. */
    overview?: CauseOverview;
    withheld?: WithheldActions;
    /** Its conditions, events and logs belong to a release that the caller may not read. */
    evidenceHidden?: boolean;
    /** Its evidence was saved at this time, and is gone from the cluster. */
    capturedAt?: Time;
};

/** A diagnosis as the portal serves it. */
export type PortalDiagnosis = PortalCause & {
    lastChange?: Change;
    others: PortalCause[];
    change?: CausingChange;
};

/** How a chart or image differs from the nearest earlier environment that has it. */
export type Drift = {
    /**  */
    relation: "older" | "newer" | "different";
    environment: string;
    /** The version in that environment. */
    version: string;
};

/** A chart or an image. */
export type Artifact = {
    /**  */
    type: "chart" | "image";
    /** Without registry and path, since environments often have their own mirrors. */
    name: string;
    version: string;
    full: string;
    drift?: Drift;
};

/** A release compared with the entity's releases in earlier environments. */
export type Comparison = {
    /** Equal for counterparts, such as `cart-staging` and `cart-production`. */
    family: string;
    artifacts: Artifact[];
};

/** A release as the portal serves it. */
export type PortalRelease = ReleaseFields & {
    diagnosis?: PortalDiagnosis;
    /** What was captured when it last failed, where a rollback has removed that evidence. */
    captured?: PortalCause;
    withheld?: WithheldActions;
    /** Only in the answer for an entity. */
    comparison?: Comparison;
    /** The entities that claim this release and that the caller may read. */
    claimants: Claimant[];
    /** The release in your Argo CD or Flux UI. */
    link?: {
        title: string;
        url: string;
    };
};

export type PortalCluster = ClusterFreshness & {
    /** Made-up data that ships with the project. */
    demo?: boolean;
};

/** Why no release matches an entity. */
export type NoMatch = {
    /** Empty where the entity has none of the annotations. */
    lookedFor: {
        annotation: string;
        value: string;
    }[];
    clusters: Strings;
    /** Refs of releases with similar names. */
    nearest: Strings;
};

/** The releases that have one root cause. */
export type CauseGroup = {
    /** As it affects the release nearest to the root cause. */
    cause: PortalCause;
    status: Status;
    impact?: Impact;
    environment?: string;
    /** How many releases that the caller may read it affects, whatever the filter. */
    count: number;
    /** How many of them fit the filter. */
    matches: number;
    /** The first 20 that fit the filter. */
    releases: {
        ref: string;
        /** The cause is in another release. */
        waits: boolean;
        status: Status;
        claimants: Claimant[];
    }[];
};

/** A change of status, or a deploy that changed a workload, the chart or the inventory. */
export type HistoryEntry = {
    id: string;
    /**
     * An incident is a time in which the release was failing, blocked or outdated.
     * 
     */
    type: "deploy" | "incident" | "action" | "status";
    ref: string;
    /** The entity whose slice this entry is about. */
    slice?: string;
    cluster: string;
    /** The release's `destination` as it is now. */
    destination?: string;
    environment?: string;
    at: Time;
    /**
     * Whether the portal recorded it, or it is from the tool's own history.
     * 
     */
    origin: "portal" | "tool";
    status: Status;
    previousStatus?: Status;
    revision?: string;
    /** The workloads' templates, the chart or the inventory changed here. */
    changed: boolean;
    /**
     * A deploy with `rolled-back` is the rollback itself. One that was overtaken has none. With `removed`, the release is gone and `status` is `unknown`.
     * 
     */
    outcome?: "succeeded" | "failed" | "rolled-back" | "running" | "removed";
    description?: string;
    action?: ActionName;
    /** The user or service that asked for the action or the deploy in the portal. */
    startedBy?: string;
    /** The `id` of the deploy that caused this incident. */
    deployId?: string;
    /** When the deploy got its outcome, or the incident ended. */
    endedAt?: Time;
    images?: Strings;
    /** As saved at that time, with log lines for those who may read logs. */
    diagnosis?: PortalDiagnosis;
    /** What the deploy changed. For those who may read the release's events. */
    fields?: FieldChange[];
    /** The deploy's commits to this release's files, once the portal has read them. */
    commits?: Commit[];
    /** From the change to the first `healthy`. */
    secondsToReady?: number;
    /** From the failure to the first `healthy`. */
    secondsToRecover?: number;
    /** A release that kept failing and recovering is one entry. */
    flaps?: {
        /** Includes the first failure. */
        count: number;
        lastAt: Time;
    };
};

export type EntityResponse = Stages & {
    entityRef: string;
    /** The worst status of its releases on all pages, or `unknown` if it has none. */
    status: Status;
    /** By status, its releases on all pages. */
    counts: {
        [key: string]: number;
    };
    /** One page, in the order of the environments. The first page has the worst releases. `findings`, `order` and `teardown` are of this page. */
    releases: PortalRelease[];
    /** How many releases are on other pages, earlier or later. */
    omitted?: number;
    nextCursor?: string;
    findings: Finding[];
    /** Every cluster that was searched, in the order of the environments. */
    clusters: PortalCluster[];
    /** The entities of a System or Group whose annotations match no release. */
    unmatched?: Strings;
    noMatch?: NoMatch;
    /** Annotations that could not be read, and the like. */
    warnings: Strings;
};

export type ReleaseResponse = Stages & {
    release: PortalRelease;
    findings: Finding[];
    clusters: PortalCluster[];
};

export type ReleasesResponse = {
    releases: PortalRelease[];
    total: number;
    nextCursor?: string;
    /** No Pod has the name in `pod` now. These releases have a workload that fits it. */
    guessed?: boolean;
};

/** The display name of each tool that the portal knows, such as `Argo CD` for `argocd`. */
export type ToolTitles = {
    [key: string]: string;
};

export type CausesResponse = {
    tools: ToolTitles;
    groups: CauseGroup[];
    total: number;
    nextCursor?: string;
    /** By status, the releases that the caller may read and that match every filter but `status`. */
    counts: {
        [key: string]: number;
    };
    clusters: PortalCluster[];
};

export type GraphResponse = ReleaseGraph & {
    /** The refs that the entity claims, or the one asked for. */
    focus: Strings;
    /** By release ref. */
    claimants: {
        [key: string]: Claimant[];
    };
    /** For each release in focus that has child releases to sync. */
    syncPlans: SyncPlan[];
};

export type ResourcesResponse = {
    resources: ResourceNode[];
    /** How many of the release's objects are left out. The unhealthy ones come first. */
    omitted: number;
};

export type LogsResponse = LogEvidence;

export type ReasonsResponse = {
    reasons: ReasonEntry[];
};

export type ClustersResponse = {
    tools: ToolTitles;
    clusters: (ClusterReport & {
        /** Made-up data that ships with the project. */
        demo?: boolean;
    })[];
    /** In the order in which a change is deployed to them. */
    environments: Strings;
};

export type WhereResponse = {
    /** The worst 200 of those that it concerns, in the order of the environments. */
    releases: Whereabouts[];
    total: number;
    /** How many other releases were looked at. */
    notAffected: number;
    /** For how many releases the portal is still reading Git. Ask again. */
    reading: number;
};

export type Median = {
    seconds: number;
    /** How many deploys or incidents it rests on. */
    count: number;
};

export type DeliveryFigures = {
    /** The cluster, where a release has no environment. */
    environment: string;
    /** Without rollbacks and those still running. */
    deploys: number;
    failed: number;
    /** From 0 to 1. */
    failedShare?: number;
    /** From `failing` to `healthy`, whether or not a deploy caused it. */
    timeToRecover?: Median;
    /** From a deploy's oldest commit until it was ready. It needs Git. */
    commitToReady?: Median;
    /** The days, in UTC, that had a deploy. */
    days: {
        date: string;
        deploys: number;
        failed: number;
    }[];
};

export type DeliveryResponse = {
    from: Time;
    to: Time;
    environments: DeliveryFigures[];
};

export type HistoryResponse = {
    /** Newest first. */
    entries: HistoryEntry[];
    nextCursor?: string;
    /** The last revision at which each release was healthy, by its ref. */
    lastGood: {
        [key: string]: {
            revision: string;
            at: Time;
            /** The release's `destination` as it is now. */
            destination?: string;
        };
    };
};

export interface paths {
    "/v1/entities/{kind}/{namespace}/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The health of a catalog entity's releases */
        get: operations["getEntity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** One release */
        get: operations["getRelease"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/releases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search and list releases */
        get: operations["listReleases"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/causes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * What is broken now, grouped by root cause
         * Without `status`, it lists what is failing, blocked, unknown or outdated.
         */
        get: operations["listCauses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/graph": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * The dependency graph around an entity or a release
         * Give `entity`, `ref`, or both.
         */
        get: operations["getGraph"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/resources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** A release's objects, as trees down to Pods */
        get: operations["getResources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/logs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The last lines of a container's log, with credentials masked */
        get: operations["getLogs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/clusters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What is found and what is forbidden in each cluster */
        get: operations["listClusters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reasons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What each reason means, including those of extensions */
        get: operations["listReasons"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Changes of status and revision
         * Give `entity`, `ref`, or both.
         */
        get: operations["getHistory"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/where": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * How far a commit or an image has come
         * Without `entity` or `ref`, it covers every release that the caller may read.
         */
        get: operations["getWhere"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/delivery": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Deploys, failures and their times, by environment
         * Give `entity`, which may be a System or a Group, or `ref`.
         */
        get: operations["getDelivery"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/actions/{action}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                action: ActionName;
            };
            cookie?: never;
        };
        /** What an action would do */
        get: operations["planAction"];
        put?: never;
        /** Run an action */
        post: operations["runAction"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    responses: {
        /** 400 bad input, 401 no valid token, 403 not allowed, 404 no such entity, release or Pod, 503 the catalog, the permission backend or the database is not answering. */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/json": ErrorResponse;
            };
        };
    };
    parameters: {
        /** A release, as `cluster:Kind/namespace/name`. */
        ref: ReleaseRef;
        /** Read the logs that the causes name from the cluster, to give each its `logLine`. */
        logLines: boolean;
        /** A release, as `cluster:Kind/namespace/name`. */
        optionalRef: ReleaseRef;
        /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
        entity: ShortText;
        /** The name of an entity, release, namespace, workload or Pod, an image, or a commit. */
        q: ShortText;
        status: Status[];
        /** Only releases that are in, or deploy into, one of these clusters. */
        cluster: TextList;
        tool: ToolName[];
        /** Refs of groups or users, or `mine` for the caller and their groups. */
        owner: TextList;
        /** The namespace of the release or of one of its objects. With `pod`, the Pod's. */
        namespace: ShortText;
        /** The name of a Pod, even a deleted one. */
        pod: ShortText;
        /** Only the releases that have this cause or wait for it, by its `id`. */
        cause: ShortText;
        limit: number;
        /** The `nextCursor` of the page before. */
        cursor: string;
    };
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getEntity: {
        parameters: {
            query?: {
                /** Only releases that are in, or deploy into, one of these clusters. */
                cluster?: components["parameters"]["cluster"];
                /** Only releases that deploy into one of these environments. */
                environment?: TextList;
                /** Leave the runs of CronJobs out of the verdict, as the deploy gate does. */
                ignoreScheduledRuns?: boolean;
                /** Read the logs that the causes name from the cluster, to give each its `logLine`. */
                logLines?: components["parameters"]["logLines"];
                /** How many releases a page has. */
                limit?: number;
                /** The `nextCursor` of the page before. */
                cursor?: components["parameters"]["cursor"];
            };
            header?: never;
            path: {
                kind: ShortText;
                namespace: ShortText;
                name: ShortText;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** If the entity claims no release, `noMatch` says why. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": EntityResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getRelease: {
        parameters: {
            query: {
                /** A release, as `cluster:Kind/namespace/name`. */
                ref: components["parameters"]["ref"];
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
                /** Read the logs that the causes name from the cluster, to give each its `logLine`. */
                logLines?: components["parameters"]["logLines"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** The release, or the slice of it that the entity claims or the caller may read. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ReleaseResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listReleases: {
        parameters: {
            query?: {
                /** The name of an entity, release, namespace, workload or Pod, an image, or a commit. */
                q?: components["parameters"]["q"];
                status?: components["parameters"]["status"];
                /** Only releases that are in, or deploy into, one of these clusters. */
                cluster?: components["parameters"]["cluster"];
                tool?: components["parameters"]["tool"];
                /** Refs of groups or users, or `mine` for the caller and their groups. */
                owner?: components["parameters"]["owner"];
                /** The namespace of the release or of one of its objects. With `pod`, the Pod's. */
                namespace?: components["parameters"]["namespace"];
                /** The name of a Pod, even a deleted one. */
                pod?: components["parameters"]["pod"];
                /** Only the releases that have this cause or wait for it, by its `id`. */
                cause?: components["parameters"]["cause"];
                limit?: components["parameters"]["limit"];
                /** The `nextCursor` of the page before. */
                cursor?: components["parameters"]["cursor"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** Exact matches first, then the worst status, then the last environment. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ReleasesResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listCauses: {
        parameters: {
            query?: {
                /** The name of an entity, release, namespace, workload or Pod, an image, or a commit. */
                q?: components["parameters"]["q"];
                status?: components["parameters"]["status"];
                /** Only releases that are in, or deploy into, one of these clusters. */
                cluster?: components["parameters"]["cluster"];
                tool?: components["parameters"]["tool"];
                /** Refs of groups or users, or `mine` for the caller and their groups. */
                owner?: components["parameters"]["owner"];
                /** The namespace of the release or of one of its objects. With `pod`, the Pod's. */
                namespace?: components["parameters"]["namespace"];
                /** The name of a Pod, even a deleted one. */
                pod?: components["parameters"]["pod"];
                /** Only the releases that have this cause or wait for it, by its `id`. */
                cause?: components["parameters"]["cause"];
                limit?: components["parameters"]["limit"];
                /** The `nextCursor` of the page before. */
                cursor?: components["parameters"]["cursor"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** Sorted by status, environment, impact, and how many releases each affects. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": CausesResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getGraph: {
        parameters: {
            query?: {
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
                /** A release, as `cluster:Kind/namespace/name`. */
                ref?: components["parameters"]["optionalRef"];
                /** How many edges to follow in each direction. */
                depth?: number;
                /** The most nodes to give. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** Of other teams' releases it gives the name, status and owner. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": GraphResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getResources: {
        parameters: {
            query: {
                /** A release, as `cluster:Kind/namespace/name`. */
                ref: components["parameters"]["ref"];
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** The unhealthy objects come first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ResourcesResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getLogs: {
        parameters: {
            query: {
                /** A release, as `cluster:Kind/namespace/name`. */
                ref: components["parameters"]["ref"];
                /** The ref of a Pod of that release. */
                pod: string;
                container: string;
                /** The run before the last restart. */
                previous?: boolean;
                lines?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** The lines, or in `error` why the cluster gave none. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": LogsResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listClusters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** In the order of the environments. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ClustersResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listReasons: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** In no particular order. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ReasonsResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getHistory: {
        parameters: {
            query?: {
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
                /** A release, as `cluster:Kind/namespace/name`. */
                ref?: components["parameters"]["optionalRef"];
                limit?: components["parameters"]["limit"];
                /** The `nextCursor` of the page before. */
                cursor?: components["parameters"]["cursor"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** Newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": HistoryResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getWhere: {
        parameters: {
            query: {
                /** A commit (`92e92c0`, `main@92e92c0` or the whole hash), an image, or its tag. */
                rev: ShortText;
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
                /** A release, as `cluster:Kind/namespace/name`. */
                ref?: components["parameters"]["optionalRef"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** It waits up to three seconds for Git. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": WhereResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getDelivery: {
        parameters: {
            query?: {
                /** A catalog entity, as `kind:namespace/name`. The answer covers only the releases that it claims. */
                entity?: components["parameters"]["entity"];
                /** A release, as `cluster:Kind/namespace/name`. */
                ref?: components["parameters"]["optionalRef"];
                /** The length of the period, which ends now. */
                days?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** From the deploys and incidents that the portal has recorded. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": DeliveryResponse;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    planAction: {
        parameters: {
            query: {
                /** A release, as `cluster:Kind/namespace/name`. */
                ref: components["parameters"]["ref"];
            };
            header?: never;
            path: {
                action: ActionName;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** The steps, or in `refusal` why the action cannot work. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ActionPlan;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    runAction: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                action: ActionName;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    ref: ReleaseRef;
                    /** The token of the plan. */
                    token: string;
                };
            };
        };
        responses: {
            /** The action was started, by this request or by one just before it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ActionResult;
                };
            };
            /** The action is not possible in the release's current state. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": ActionResult;
                };
            };
            default: components["responses"]["Error"];
        };
    };
}

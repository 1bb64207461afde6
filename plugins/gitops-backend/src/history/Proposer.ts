import { memoize, type ObservedRelease } from '@gitops-health/core';
import { parseRef, type ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { forEachPaced } from '../util/forEachPaced';
import { withSharedStrings } from '../util/withSharedStrings';
import type { LogCapture } from './LogCapture';
import { type Facts, factsOf, type Observation, signatureOf } from './Observation';
import { digest, type Subject } from './records';
import { SAME_DEPLOY_MS } from './toolEntries';
import { toView } from './versions';
import type { VisibleClusters } from './VisibleClusters';
import type { WriteBuffer } from './WriteBuffer';

const MAX_LOG_TRIES = 3;
/** With fewer, it is cheaper to look at them all than to ask which have changed. */
export const MANY_SLICES = 10;

/** What this replica last proposed for a subject, so that it asks the database only on a change. */
interface Proposed {
  signature?: string;
  fingerprint?: string;
  /** A real change is under way. */
  deploying: boolean;
  lastHealthy?: Facts['lastHealthy'];
  /** The other clusters in which its causes lay. */
  restsOn?: string[];
  logTries: number;
}

interface Tracked {
  claimsKey: string;
  whole: Proposed;
  /** By entity. */
  slices?: Map<string, Proposed>;
}

/** A release, and some of its slices. */
export interface Look {
  ref: string;
  /** Undefined for a release that is gone. */
  claims?: Claim[];
  slices: Claim[];
}

export type RecorderContext = Pick<
  PluginContext,
  'fleet' | 'releases' | 'releaseKinds' | 'claims' | 'settings' | 'logger'
>;

interface Parts {
  buffer: WriteBuffer;
  clusters: VisibleClusters;
  capture: LogCapture;
  /** The release must be looked at again when a cluster becomes visible. */
  putOff(ref: string): void;
  /** The release must be looked at again soon. */
  retry(ref: string): void;
}

/** Proposes to the database what differs from the last proposal for a release or a slice. */
export class Proposer {
  private readonly tracked = new Map<string, Tracked>();

  constructor(
    private readonly context: RecorderContext,
    private readonly parts: Parts,
  ) {}

  refs(): Iterable<string> {
    return this.tracked.keys();
  }

  tracks({ ref, entityRef }: Subject): boolean {
    return proposedFor(this.tracked.get(ref), entityRef) !== undefined;
  }

  /** Whether it was last looked at with these claims. */
  hasClaims(ref: string, claims: Claim[]): boolean {
    return keyOf(claims) === this.tracked.get(ref)?.claimsKey;
  }

  forget(ref: string): void {
    this.tracked.delete(ref);
  }

  async proposeChanges(
    { ref, claims = [], slices }: Look,
    observed: ObservedRelease,
  ): Promise<void> {
    const tracked = this.track(ref, claims);

    // A release may have thousands of slices, and they share its versions.
    let view: Observation['view'] | undefined;
    const shared = {
      observed,
      view: (): Observation['view'] => (view ??= toView(observed.versions)),
    };
    this.propose(observed.report, undefined, tracked.whole, shared);
    await forEachPaced(slices.entries(), ([index, claim]) => {
      const ofSlice = observed.slices[index];
      if (ofSlice) this.propose(ofSlice, claim, proposedFor(tracked, claim.entityRef)!, shared);
    });
  }

  /** All of its slices at once, or a sweep would take the rest for gone. */
  private track(ref: string, claims: Claim[]): Tracked {
    const [before, claimsKey] = [this.tracked.get(ref), keyOf(claims)];
    if (before?.claimsKey === claimsKey) return before;
    const proposed = (entityRef?: string): Proposed =>
      proposedFor(before, entityRef) ?? { deploying: true, logTries: 0 };
    const slices = new Map<string, Proposed>();
    for (const { entityRef, slice } of claims)
      if (slice) slices.set(entityRef, proposed(entityRef));
    for (const entityRef of before?.slices?.keys() ?? []) {
      if (!slices.has(entityRef)) this.proposeRemoval({ ref, entityRef });
    }
    const tracked = { claimsKey, whole: proposed(), slices: slices.size > 0 ? slices : undefined };
    this.tracked.set(ref, tracked);
    return tracked;
  }

  untrack(ref: string): void {
    const tracked = this.tracked.get(ref);
    if (!tracked) return;
    this.tracked.delete(ref);
    for (const entityRef of [undefined, ...(tracked.slices?.keys() ?? [])]) {
      this.proposeRemoval({ ref, entityRef });
    }
  }

  private propose(
    report: ReleaseReport,
    slice: Claim | undefined,
    last: Proposed,
    { observed, view }: { observed: ObservedRelease; view: () => Observation['view'] },
  ): void {
    const { ref, cluster, status } = report;
    // It says what this replica can't see, and nothing of the release.
    if (status === 'unknown') return;
    const fingerprint = withSharedStrings(report.fingerprint) ?? last.fingerprint;
    const { phase } = report.attempt;
    const isDeploy =
      !slice && (phase === 'rolled-back' || (phase === 'running' && observed.hooks.length > 0));
    const deploying = last.deploying || isDeploy || fingerprint !== last.fingerprint;
    if (status === 'progressing' && !deploying) return;

    const restsOn = clustersBehind(this.context, report);
    if (this.isInDoubt(report, restsOn, last)) {
      this.parts.putOff(ref);
      return;
    }
    last.restsOn = restsOn;

    const isFirst = last.signature === undefined;
    const facts = factsOf(this.context, observed, report, slice);
    const signature = signatureOf(facts);
    const isNews = signature !== last.signature;
    facts.lastHealthy = last.lastHealthy;
    if (status === 'healthy')
      last.lastHealthy = { revision: withSharedStrings(facts.revision), fingerprint };
    if (!isNews) return;
    Object.assign(last, { signature, fingerprint, deploying: status === 'progressing' });

    if (isFirst) {
      facts.since =
        cameAboutAt(report, facts) ?? this.parts.clusters.frozenAt(cluster) ?? Date.now();
    }
    const subject = { ref, entityRef: slice?.entityRef };
    const observation = { ...this.stamp(subject), view: view(), facts };
    this.parts.buffer.push(observation, this.withLogs(observation, facts, last, isFirst));
  }

  /** A cause in a cluster that is not visible may seem to have ended, or to be another. */
  private isInDoubt(report: ReleaseReport, restsOn: string[] | undefined, last: Proposed): boolean {
    const { fingerprint, diagnosis } = report;
    const isAwaited = (cluster: string): boolean => this.parts.clusters.awaits(cluster);
    const restsOnHidden = restsOn?.some(isAwaited);
    if (!restsOnHidden && !last.restsOn?.some(isAwaited)) return false;
    // What happens to itself is seen all the same, and must not wait for that cluster.
    const failsItself = report.status === 'failing' && !restsOnHidden;
    const affectsUsers = diagnosis?.impact === 'down' || diagnosis?.impact === 'degraded';
    const hasChanged = Boolean(fingerprint && last.fingerprint && fingerprint !== last.fingerprint);
    return !failsItself && !affectsUsers && !hasChanged;
  }

  private withLogs(
    observation: Observation,
    facts: Facts,
    last: Proposed,
    isFirst: boolean,
  ): Promise<Observation> | undefined {
    if (!facts.causes.some(cause => cause.logs.length > 0)) return undefined;
    return this.parts.capture.capture(observation, facts, isFirst).then(captured => {
      last.logTries = captured.missed ? (last.logTries + 1) % MAX_LOG_TRIES : 0;
      if (last.logTries > 0) this.proposeAgain(observation);
      return captured.observation;
    });
  }

  proposeRemoval(subject: Subject): void {
    // A slice also seems gone while its release's workloads can't be seen.
    if (this.context.releases.status(subject.ref) === 'unknown') return;
    if (!this.parts.clusters.provesAbsence(subject)) return;
    this.parts.buffer.push({ ...this.stamp(subject), view: {} });
  }

  proposeAgain({ ref, entityRef }: Subject): void {
    const last = proposedFor(this.tracked.get(ref), entityRef);
    if (!last) return;
    Object.assign(last, { signature: '', deploying: true });
    this.parts.retry(ref);
  }

  private stamp({ ref, entityRef }: Subject): Omit<Observation, 'view'> {
    const cluster = parseRef(ref)?.cluster ?? '';
    const watchedSince = this.parts.clusters.watchedSince(cluster);
    return { ref, entityRef, cluster, at: Date.now(), watchedSince };
  }
}

function proposedFor(tracked: Tracked | undefined, entityRef?: string): Proposed | undefined {
  return entityRef ? tracked?.slices?.get(entityRef) : tracked?.whole;
}

const digestOf = (claims: Claim[]): string => digest(JSON.stringify(claims));
const digestOfMany = memoize(digestOf);

function keyOf(claims: Claim[]): string {
  if (claims.length === 0) return '';
  return claims.length < MANY_SLICES ? digestOf(claims) : digestOfMany(claims);
}

/** The clusters, other than its own, of the releases that hold its causes. */
function clustersBehind(
  { releases }: RecorderContext,
  { cluster, destination, diagnosis }: ReleaseReport,
): string[] | undefined {
  if (!diagnosis) return undefined;
  return [diagnosis, ...diagnosis.others]
    .flatMap(({ release }) => releases.get(release) ?? [])
    .flatMap(root => [root.cluster, root.destination ?? root.cluster])
    .filter(name => name !== cluster && name !== destination);
}

/** When a release came to be as it is, by the cluster's own account. */
function cameAboutAt({ diagnosis, since }: ReleaseReport, facts: Facts): number | undefined {
  const [changedAt, notedAt] = [facts.lastChange?.at, facts.toolHistory[0]?.at];
  // A tool may note a deploy when it ends, which is minutes after its Pods began to fail.
  const isSameDeploy = Date.parse(notedAt ?? '') - Date.parse(changedAt ?? '') < SAME_DEPLOY_MS;
  const times = [
    diagnosis?.since ?? since,
    changedAt,
    diagnosis && isSameDeploy ? undefined : notedAt,
  ];
  const known = times.flatMap(time => (time ? Date.parse(time) : []));
  return known.length > 0 ? Math.max(...known) : undefined;
}

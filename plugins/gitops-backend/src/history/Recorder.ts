import { memoize, pace, type ObservedRelease } from '@gitops-health/core';
import { type ActionName, parseRef, type ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { forEachPaced } from '../util/forEachPaced';
import { withSharedStrings } from '../util/withSharedStrings';
import { errorMessage } from '../database/errorMessage';
import { VisibleClusters } from './VisibleClusters';
import type { HistoryReader } from './HistoryReader';
import type { HistoryWriter } from './HistoryWriter';
import { LogCapture } from './LogCapture';
import { type Facts, factsOf, type Observation, signatureOf } from './Observation';
import { digest, type Subject } from './records';
import { MAX_LAG_MS, toView } from './versions';
import { type BufferLimits, WriteBuffer } from './WriteBuffer';

/** One change arrives as several events. A look this much later sees it whole. */
const TICK_MS = 500;
const RETRY_MS = 5_000;
const MAX_LOG_TRIES = 3;
/** An answer is taken in whole, in one step. */
const REPORTS_PER_CALL = 50;
/** With fewer, it is cheaper to look at them all than to ask which have changed. */
const MANY_SLICES = 10;
const CLAIM_CHECKS_PER_TICK = 1_000;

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
interface Look {
  ref: string;
  /** Undefined for a release that is gone. */
  claims?: Claim[];
  slices: Claim[];
}

export type RecorderContext = Pick<
  PluginContext,
  'fleet' | 'releases' | 'releaseKinds' | 'claims' | 'settings' | 'logger'
>;

/** Follows the fleet, and proposes each change of a release or a slice to the database. */
export class Recorder {
  readonly buffer: WriteBuffer;
  private readonly capture: LogCapture;
  private readonly clusters: VisibleClusters;
  private readonly tracked = new Map<string, Tracked>();
  private readonly due = new Set<string>();
  private readonly retries = new Map<string, number>();
  private readonly claimsToCheck = new Set<string>();
  /** Releases that could not be looked at, as a cluster that they rest on was not visible. */
  private readonly putOff = new Set<string>();
  /** For a release with many slices: each was looked at, up to the changes that the token stands for. */
  private readonly tokens = new Map<string, string>();
  private readonly startedAt = Date.now();
  private claimsChanged = false;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly context: RecorderContext,
    private readonly store: { reader: HistoryReader; writer: Pick<HistoryWriter, 'record'> },
    limits?: BufferLimits,
  ) {
    const { fleet, releases, claims, logger } = context;
    const write = async (batch: Observation[]): Promise<void> => {
      for (const refused of await store.writer.record(batch)) this.proposeAgain(refused);
    };
    this.buffer = new WriteBuffer({ write, logger, limits });
    this.capture = new LogCapture(fleet, store.reader);
    this.clusters = new VisibleClusters(fleet, context.releaseKinds);
    // It records only actions.
    if (context.settings.role === 'api') return;
    for (const ref of releases.refs()) this.due.add(ref);
    releases.onChange(refs => refs.forEach(ref => this.due.add(ref)));
    claims.onChange(() => {
      this.claimsChanged = true;
    });
  }

  start(): void {
    this.timer = setTimeout(async () => {
      await this.look().catch(error => {
        if (this.timer) this.context.logger.error('History could not check for changes', error);
      });
      if (this.timer) this.start();
    }, TICK_MS).unref();
  }

  async stop(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    await this.buffer.stop();
  }

  /** Looks at all that has changed. While the buffer is full, it stays due. */
  async look(): Promise<void> {
    const { claims } = this.context;
    // Without the claims there are no slices, no owners and nobody to keep the logs for.
    if (!claims.loaded) return;
    await this.gatherDue();
    const queue = [...this.due];
    while (queue.length > 0 && !this.buffer.isFull) {
      await this.lookAtBatch(queue.splice(0, REPORTS_PER_CALL));
    }
    // Only now, so that the batches are full.
    this.buffer.flush();
  }

  /** Records what somebody has asked for in the portal. */
  recordAction(ref: string, action: ActionName, startedBy: string, at: number): void {
    this.buffer.push({ ...this.stamp({ ref }), at, view: {}, action: { action, startedBy } });
    this.buffer.flush();
  }

  /** Records the removals that happened while no replica was watching. */
  async sweep(): Promise<void> {
    const { fleet, releases, claims } = this.context;
    if (!claims.loaded) return;
    // A newer row may be of a release that this replica has yet to see.
    const before = Math.max(this.startedAt, Date.now() - MAX_LAG_MS);
    for await (const page of this.store.reader.presentSubjects(before)) {
      // The mirror lacks a release that was taken over, until its workloads are read.
      const statuses = await fleet.statuses(page.map(({ ref }) => ({ ref })));
      this.clusters.dropLost(await fleet.freshness());
      for (const [index, subject] of page.entries()) {
        const { ref, entityRef } = subject;
        const tracked = this.tracked.get(ref);
        const isGone = tracked
          ? !proposedFor(tracked, entityRef)
          : !releases.get(ref) && !statuses[index];
        const isPending = this.due.has(ref) || this.putOff.has(ref) || this.buffer.isFull;
        if (isGone && !isPending) this.proposeRemoval(subject);
      }
    }
  }

  private async gatherDue(): Promise<void> {
    await this.gatherNewClaims();
    const now = Date.now();
    for (const [ref, at] of this.retries) {
      if (at <= now && this.retries.delete(ref)) this.lookAgain(ref);
    }
    if (await this.clusters.renew()) this.putOff.forEach(ref => this.due.add(ref));
  }

  private async gatherNewClaims(): Promise<void> {
    if (this.claimsChanged) for (const ref of this.tracked.keys()) this.claimsToCheck.add(ref);
    this.claimsChanged = false;
    await forEachPaced([...this.claimsToCheck].slice(0, CLAIM_CHECKS_PER_TICK), ref => {
      this.claimsToCheck.delete(ref);
      const key = keyOf(this.context.claims.claimsOn(ref));
      if (key !== this.tracked.get(ref)?.claimsKey) this.due.add(ref);
    });
  }

  /** At every slice, whether or not it changes. */
  private lookAgain(ref: string): void {
    this.due.add(ref);
    this.tokens.delete(ref);
  }

  private async lookAtBatch(refs: string[]): Promise<void> {
    try {
      let [call, reports]: [Look[], number] = [[], 0];
      for (const ref of refs) {
        for (const look of await this.looksAt(ref)) {
          call.push(look);
          reports += 1 + look.slices.length;
          if (reports < REPORTS_PER_CALL) continue;
          await this.observe(call);
          [call, reports] = [[], 0];
        }
        await pace();
      }
      if (call.length > 0) await this.observe(call);
    } catch (error) {
      refs.forEach(ref => this.lookAgain(ref));
      throw error;
    }
  }

  private async looksAt(ref: string): Promise<Look[]> {
    this.due.delete(ref);
    if (this.putOff.delete(ref)) this.tokens.delete(ref);
    const cluster = parseRef(ref)?.cluster ?? '';
    // Another watcher may record it meanwhile, so what was last proposed says nothing.
    if (!this.clusters.watches(cluster)) this.tracked.delete(ref);
    if (this.putOffUnlessVisible(ref, [cluster])) return [];
    const claims = this.context.releases.get(ref) && this.context.claims.claimsOn(ref);
    const slices = await this.changedSlices(ref, claims ?? []);
    const looks: Look[] = [];
    do looks.push({ ref, claims, slices: slices.splice(0, REPORTS_PER_CALL) });
    while (slices.length > 0);
    return looks;
  }

  private async changedSlices(ref: string, claims: Claim[]): Promise<Claim[]> {
    const slices = claims.filter(claim => claim.slice);
    const token = keyOf(claims) === this.tracked.get(ref)?.claimsKey && this.tokens.get(ref);
    this.tokens.delete(ref);
    if (slices.length < MANY_SLICES) return slices;
    const changes = await this.context.fleet.changedMembers(ref, token || undefined);
    if (changes) this.tokens.set(ref, changes.token);
    const members = changes?.members && new Set(changes.members);
    return members ? slices.filter(({ slice }) => slice!.some(each => members.has(each))) : slices;
  }

  private async observe(looks: Look[]): Promise<void> {
    const { fleet, logger } = this.context;
    const answer = await fleet.observe(
      looks.map(({ ref, slices }) => ({ ref, slices: slices.map(({ slice }) => slice!) })),
    );
    this.clusters.dropLost(answer.clusters);

    for (const [index, look] of looks.entries()) {
      const observed = answer.releases[index];
      // A release that has only just appeared must wait for its claims.
      const isNew = observed && !look.claims;
      if (isNew && this.putOffUnlessVisible(look.ref, [observed.report.destination])) continue;
      if (this.buffer.isFull || isNew) this.lookAgain(look.ref);
      else {
        await this.lookAt(look, observed).catch(error => {
          this.tokens.delete(look.ref);
          logger.warn(`History skips a change of ${look.ref}: ${errorMessage(error)}`);
        });
      }
      await pace();
    }
  }

  private async lookAt(
    { ref, claims = [], slices }: Look,
    observed: ObservedRelease | undefined,
  ): Promise<void> {
    const report = observed?.report;
    if (this.putOffUnlessVisible(ref, [parseRef(ref)?.cluster, report?.destination])) return;
    if (!report) {
      this.untrack(ref);
      return;
    }
    const tracked = this.track(ref, claims);

    // A release may have thousands of slices, and they share its versions.
    let view: Observation['view'] | undefined;
    const shared = {
      observed,
      view: (): Observation['view'] => (view ??= toView(observed.versions)),
    };
    this.propose(report, undefined, tracked.whole, shared);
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

  private untrack(ref: string): void {
    const tracked = this.tracked.get(ref);
    if (!tracked) return;
    this.tracked.delete(ref);
    for (const entityRef of [undefined, ...(tracked.slices?.keys() ?? [])]) {
      this.proposeRemoval({ ref, entityRef });
    }
  }

  /** Gives whether it was put off. */
  private putOffUnlessVisible(ref: string, clusters: (string | undefined)[]): boolean {
    const isHidden = clusters.some(name => name !== undefined && !this.clusters.sees(name));
    if (isHidden) this.putOff.add(ref);
    return isHidden;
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
      this.putOff.add(ref);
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
      facts.since = cameAboutAt(report, facts) ?? this.clusters.frozenAt(cluster) ?? Date.now();
    }
    const subject = { ref, entityRef: slice?.entityRef };
    const observation = { ...this.stamp(subject), view: view(), facts };
    this.buffer.push(observation, this.withLogs(observation, facts, last, isFirst));
  }

  /** A cause in a cluster that is not visible may seem to have ended, or to be another. */
  private isInDoubt(report: ReleaseReport, restsOn: string[] | undefined, last: Proposed): boolean {
    const { fingerprint, diagnosis } = report;
    const isAwaited = (cluster: string): boolean => this.clusters.awaits(cluster);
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
    return this.capture.capture(observation, facts, isFirst).then(captured => {
      last.logTries = captured.missed ? (last.logTries + 1) % MAX_LOG_TRIES : 0;
      if (last.logTries > 0) this.proposeAgain(observation);
      return captured.observation;
    });
  }

  private proposeRemoval(subject: Subject): void {
    // A slice also seems gone while its release's workloads can't be seen.
    if (this.context.releases.status(subject.ref) === 'unknown') return;
    if (!this.clusters.provesAbsence(subject)) return;
    this.buffer.push({ ...this.stamp(subject), view: {} });
  }

  private proposeAgain({ ref, entityRef }: Subject): void {
    const last = proposedFor(this.tracked.get(ref), entityRef);
    if (!last) return;
    Object.assign(last, { signature: '', deploying: true });
    this.retries.set(ref, Date.now() + RETRY_MS);
  }

  private stamp({ ref, entityRef }: Subject): Omit<Observation, 'view'> {
    const cluster = parseRef(ref)?.cluster ?? '';
    const watchedSince = this.clusters.watchedSince(cluster);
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
  const times = [diagnosis?.since ?? since, facts.lastChange?.at, facts.toolHistory[0]?.at];
  const known = times.flatMap(time => (time ? Date.parse(time) : []));
  return known.length > 0 ? Math.max(...known) : undefined;
}

import { pace } from '@gitops-health/core';
import { parseRef, type ReleaseReport } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { briefly } from './briefly';
import { ClusterSight } from './ClusterSight';
import type { HistoryReader } from './HistoryReader';
import type { HistoryWriter } from './HistoryWriter';
import { LogCapture } from './LogCapture';
import type { Observation, Sight } from './Observation';
import { cameAboutAt, signatureOf, toSight } from './sight';
import { digest, type Subject } from './stored';
import { MAX_LAG_MS, toView } from './view';
import { type BufferLimits, WriteBuffer } from './WriteBuffer';

/** One change arrives as several events. A look this much later sees it whole. */
const TICK_MS = 500;
const RETRY_MS = 5_000;
const MAX_LOG_TRIES = 3;
const CLAIM_CHECKS_PER_TICK = 1_000;

/** What this replica last proposed for a subject, so that it asks the database only on a change. */
interface Proposed {
  signature?: string;
  fingerprint?: string;
  /** A real change is under way. */
  deploying: boolean;
  healthyRevision?: string;
  logTries: number;
}

interface Tracked {
  claimsKey: string;
  /** By the slice's entity, or undefined for the release itself. */
  subjects: Map<string | undefined, Proposed>;
}

export type RecorderContext = Pick<
  PluginContext,
  'fleet' | 'claims' | 'logs' | 'settings' | 'logger'
>;

/** Follows the fleet, and proposes each change of a release or a slice to the database. */
export class Recorder {
  readonly buffer: WriteBuffer;
  private readonly capture: LogCapture;
  private readonly tracked = new Map<string, Tracked>();
  private readonly watchedSince = new Map<string, number>();
  private readonly due = new Set<string>();
  private readonly retries = new Map<string, number>();
  private readonly claimsToCheck = new Set<string>();
  /** Releases that could not be looked at, as a cluster of theirs was out of sight. */
  private readonly unseen = new Set<string>();
  private readonly startedAt = Date.now();
  private claimsChanged = false;
  private seenClusters = '';
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly context: RecorderContext,
    private readonly store: { reader: HistoryReader; writer: Pick<HistoryWriter, 'record'> },
    limits?: BufferLimits,
  ) {
    const { fleet, claims, logs, logger } = context;
    const write = async (batch: Observation[]): Promise<void> => {
      for (const refused of await store.writer.record(batch)) this.proposeAgain(refused);
    };
    this.buffer = new WriteBuffer({ write, logger, limits });
    this.capture = new LogCapture(logs, store.reader);
    for (const ref of fleet.refs()) this.due.add(ref);
    fleet.onChange(refs => refs.forEach(ref => this.due.add(ref)));
    claims.onChange(() => {
      this.claimsChanged = true;
    });
  }

  start(): void {
    this.timer = setTimeout(async () => {
      await this.look().catch(error => this.context.logger.error('History failed a look', error));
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
    const { fleet, claims, logger } = this.context;
    // Without the claims there are no slices, no owners and nobody to keep the logs for.
    if (!claims.loaded) return;
    let clusters = new ClusterSight(fleet.freshness());
    await this.gatherDue(clusters);
    for (const ref of [...this.due]) {
      if (this.buffer.isFull) break;
      this.due.delete(ref);
      try {
        this.lookAt(ref, clusters);
      } catch (error) {
        logger.warn(`History skips a change of ${ref}: ${briefly(error)}`);
      }
      const pause = pace();
      if (pause) clusters = await pause.then(() => new ClusterSight(fleet.freshness()));
    }
    // Only now, so that the batches are full.
    this.buffer.flush();
  }

  /** Records the removals that happened while no replica was watching. */
  async sweep(): Promise<void> {
    const { fleet, claims } = this.context;
    if (!claims.loaded) return;
    // A newer row may be of a release that this replica has yet to see.
    const before = Math.max(this.startedAt, Date.now() - MAX_LAG_MS);
    for await (const page of this.store.reader.presentSubjects(before)) {
      const clusters = new ClusterSight(fleet.freshness());
      for (const subject of page) {
        const { ref, entityRef } = subject;
        const tracked = this.tracked.get(ref);
        const isGone = tracked ? !tracked.subjects.has(entityRef) : !fleet.status(ref);
        const isPending = this.due.has(ref) || this.unseen.has(ref) || this.buffer.isFull;
        if (isGone && !isPending) this.proposeRemoval(subject, clusters);
      }
    }
  }

  private async gatherDue(clusters: ClusterSight): Promise<void> {
    const now = Date.now();
    const names = clusters.names();
    for (const name of names) this.watchedSince.set(name, this.watchedSince.get(name) ?? now);
    if (names.join() !== this.seenClusters) this.unseen.forEach(ref => this.due.add(ref));
    this.seenClusters = names.join();

    for (const [ref, at] of this.retries) {
      if (at <= now && this.retries.delete(ref)) this.due.add(ref);
    }

    if (this.claimsChanged) for (const ref of this.tracked.keys()) this.claimsToCheck.add(ref);
    this.claimsChanged = false;
    let checks = 0;
    for (const ref of this.claimsToCheck) {
      if (++checks > CLAIM_CHECKS_PER_TICK) break;
      this.claimsToCheck.delete(ref);
      const key = keyOf(this.context.claims.claimsOn(ref));
      if (key !== this.tracked.get(ref)?.claimsKey) this.due.add(ref);
      await pace();
    }
  }

  private lookAt(ref: string, clusters: ClusterSight): void {
    const { fleet, claims } = this.context;
    const report = fleet.report(ref);
    const places = [parseRef(ref)?.cluster, report?.destination];
    if (places.some(place => place !== undefined && !clusters.sees(place))) {
      this.unseen.add(ref);
      return;
    }
    this.unseen.delete(ref);

    const onRelease = report ? claims.claimsOn(ref) : [];
    const slices = onRelease.filter(claim => claim.slice);
    const subjects = this.tracked.get(ref)?.subjects ?? new Map<string | undefined, Proposed>();
    const present = new Set([undefined, ...slices.map(claim => claim.entityRef)]);
    for (const entityRef of subjects.keys()) {
      if (report && present.has(entityRef)) continue;
      subjects.delete(entityRef);
      this.proposeRemoval({ ref, entityRef }, clusters);
    }
    if (!report) {
      this.tracked.delete(ref);
      return;
    }

    this.tracked.set(ref, { claimsKey: keyOf(onRelease), subjects });
    this.propose(report, undefined, subjects, clusters);
    for (const claim of slices) {
      const ofSlice = fleet.report(ref, { slice: claim.slice });
      if (ofSlice) this.propose(ofSlice, claim, subjects, clusters);
    }
  }

  private propose(
    report: ReleaseReport,
    slice: Claim | undefined,
    subjects: Tracked['subjects'],
    clusters: ClusterSight,
  ): void {
    const { ref, cluster, status } = report;
    const entityRef = slice?.entityRef;
    const last = subjects.get(entityRef) ?? { deploying: true, logTries: 0 };
    const isFirst = last.signature === undefined;
    subjects.set(entityRef, last);
    // It says what this replica can't see, and nothing of the release.
    if (status === 'unknown') return;
    const fingerprint = report.fingerprint ?? last.fingerprint;
    const deploying = last.deploying || fingerprint !== last.fingerprint;
    if (status === 'progressing' && !deploying) return;

    const at = Date.now();
    const sight = toSight(this.context, report, at, slice);
    const signature = signatureOf(sight);
    const isNews = signature !== last.signature;
    sight.healthyRevision = last.healthyRevision;
    last.healthyRevision = status === 'healthy' ? sight.revision : undefined;
    if (!isNews) return;
    Object.assign(last, { signature, fingerprint, deploying: status === 'progressing' });

    if (isFirst) {
      const frozenAt = clusters.frozenAt(cluster);
      sight.since = cameAboutAt(this.context, report) ?? (frozenAt ? Date.parse(frozenAt) : at);
    }
    const view = toView(this.context.fleet.versions(ref));
    const observation = { ...this.stamp({ ref, entityRef }), view, sight };
    this.buffer.push(observation, this.withLogs(observation, sight, last, isFirst));
  }

  private withLogs(
    observation: Observation,
    sight: Sight,
    last: Proposed,
    isFirst: boolean,
  ): Promise<Observation> | undefined {
    if (!sight.causes.some(cause => cause.logs.length > 0)) return undefined;
    return this.capture.capture(observation, sight, isFirst).then(captured => {
      last.logTries = captured.missed ? (last.logTries + 1) % MAX_LOG_TRIES : 0;
      if (last.logTries > 0) this.proposeAgain(observation);
      return captured.observation;
    });
  }

  private proposeRemoval(subject: Subject, clusters: ClusterSight): void {
    // A slice also seems gone while its release's workloads can't be seen.
    if (this.context.fleet.status(subject.ref) === 'unknown') return;
    if (clusters.provesAbsence(subject)) this.buffer.push({ ...this.stamp(subject), view: {} });
  }

  private proposeAgain({ ref, entityRef }: Subject): void {
    const last = this.tracked.get(ref)?.subjects.get(entityRef);
    if (!last) return;
    Object.assign(last, { signature: '', deploying: true });
    this.retries.set(ref, Date.now() + RETRY_MS);
  }

  private stamp({ ref, entityRef }: Subject): Omit<Observation, 'view'> {
    const cluster = parseRef(ref)?.cluster ?? '';
    const at = Date.now();
    return { ref, entityRef, cluster, at, watchedSince: this.watchedSince.get(cluster) ?? at };
  }
}

function keyOf(claims: Claim[]): string {
  return claims.length > 0 ? digest(JSON.stringify(claims)) : '';
}

import { pace, type ObservedRelease } from '@gitops-health/core';
import { parseRef } from '@gitops-health/plugin-gitops-common';
import type { Claim } from '../claims/types';
import { errorMessage } from '../database/errorMessage';
import { forEachPaced } from '../util/forEachPaced';
import type { HistoryReader } from './HistoryReader';
import type { HistoryWriter } from './HistoryWriter';
import { LogCapture } from './LogCapture';
import type { Observation } from './Observation';
import { type Look, MANY_SLICES, Proposer, type RecorderContext } from './Proposer';
import { MAX_LAG_MS } from './versions';
import { VisibleClusters } from './VisibleClusters';
import { type BufferLimits, WriteBuffer } from './WriteBuffer';

/** One change arrives as several events. A look this much later sees it whole. */
const TICK_MS = 500;
const RETRY_MS = 5_000;
/** An answer is taken in whole, in one step. */
const REPORTS_PER_CALL = 50;
const CLAIM_CHECKS_PER_TICK = 1_000;

/** Follows the fleet, and looks at each release and slice that may have changed. */
export class Recorder {
  readonly buffer: WriteBuffer;
  private readonly proposer: Proposer;
  private readonly clusters: VisibleClusters;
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
      for (const refused of await store.writer.record(batch)) this.proposer.proposeAgain(refused);
    };
    this.buffer = new WriteBuffer({ write, logger, limits });
    this.clusters = new VisibleClusters(fleet, context.releaseKinds);
    this.proposer = new Proposer(context, {
      buffer: this.buffer,
      clusters: this.clusters,
      capture: new LogCapture(fleet, store.reader),
      putOff: ref => this.putOff.add(ref),
      retry: ref => this.retries.set(ref, Date.now() + RETRY_MS),
    });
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
        const { ref } = subject;
        const isGone = this.proposer.tracks({ ref })
          ? !this.proposer.tracks(subject)
          : !releases.get(ref) && !statuses[index];
        const isPending = this.due.has(ref) || this.putOff.has(ref) || this.buffer.isFull;
        if (isGone && !isPending) this.proposer.proposeRemoval(subject);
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
    if (this.claimsChanged) for (const ref of this.proposer.refs()) this.claimsToCheck.add(ref);
    this.claimsChanged = false;
    await forEachPaced([...this.claimsToCheck].slice(0, CLAIM_CHECKS_PER_TICK), ref => {
      this.claimsToCheck.delete(ref);
      if (!this.proposer.hasClaims(ref, this.context.claims.claimsOn(ref))) this.due.add(ref);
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
    if (!this.clusters.watches(cluster)) this.proposer.forget(ref);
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
    const token = this.proposer.hasClaims(ref, claims) && this.tokens.get(ref);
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

  private async lookAt(look: Look, observed: ObservedRelease | undefined): Promise<void> {
    const { ref } = look;
    if (this.putOffUnlessVisible(ref, [parseRef(ref)?.cluster, observed?.report.destination]))
      return;
    if (observed) await this.proposer.proposeChanges(look, observed);
    else this.proposer.untrack(ref);
  }

  /** Gives whether it was put off. */
  private putOffUnlessVisible(ref: string, clusters: (string | undefined)[]): boolean {
    const isHidden = clusters.some(name => name !== undefined && !this.clusters.sees(name));
    if (isHidden) this.putOff.add(ref);
    return isHidden;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ClientOf,
  ClusterError,
  formatDuration,
  type GateDecision,
  planAction,
  readSyncState,
  runAction,
  type SyncState,
  type Wanted,
} from '@gitops-health/core';
import {
  type ActionName,
  type ActionResult,
  bareRef,
  type SyncPlan,
} from '@gitops-health/core/model';
import { ClusterView } from '../wait/ClusterView';
import type { LiveClusters } from '../wait/LiveClusters';
import { type GateOptions, goalOf } from '../wait/options';
import type { Progress } from '../wait/Progress';
import { DEFAULT_TIMEOUT_MS, type GateResult, runGate } from '../wait/runGate';
import { whyChildrenAreNotVisible } from './plan';
import type { Steps } from './syncInOrder';

const POLL_MS = 300;

interface SyncContext {
  live: LiveClusters;
  clientOf: ClientOf;
  options: GateOptions;
  progress: Progress;
  user: string;
  show(ref: string): string;
}

/** What one try gives: a result that ends the run, what it still waits for, or nothing when it is done. */
type Try = () => Promise<GateResult | string | undefined>;

/** The steps of an ordered sync, on a live cluster. */
export class SyncSteps implements Steps {
  /** The revisions that this run asked each Application to sync. */
  private readonly asked = new Map<string, string[]>();
  /** Those whose sync was under way already. */
  private readonly joined = new Set<string>();

  constructor(private readonly context: SyncContext) {}

  async begin(ref: string, signal: AbortSignal): Promise<GateResult | undefined> {
    // On a second round, the revision asked for in the first is past.
    this.asked.delete(ref);
    let refreshed = false;
    return this.repeat(ref, signal, async () => {
      // A refusal means that a refresh is under way, or that the sync will be refused too.
      if (!refreshed) await this.act('reconcile', ref);
      refreshed = true;
      const state = await this.stateOf(ref);
      if (!state) return ended('failed', 'NotFound', 'The Application does not exist.', ref);
      if (state.refreshing) return 'Waiting for Argo CD to refresh from Git.';
      if (state.syncing) this.joined.add(ref);
      if (state.syncing || !state.needsSync) return this.caughtUp(ref);

      const { outcome, message } = await this.act('sync', ref);
      // Its own automated sync, or another person, may have been first.
      if (outcome === 'refused' && !(await this.stateOf(ref))?.syncing) {
        const diagnosis = this.context.live.fleet.report(ref)?.diagnosis;
        return { ...ended('failed', 'Refused', message, ref), diagnosis };
      }
      if (outcome === 'started') {
        this.asked.set(ref, state.revisions);
        this.context.progress.say(message);
      }
      return this.caughtUp(ref);
    });
  }

  async awaitChild(
    parent: string,
    child: string,
    signal: AbortSignal,
  ): Promise<GateResult | undefined> {
    const waitingFor = `Waiting for ${this.context.show(parent)} to apply this Application.`;
    return this.repeat(child, signal, async () => {
      const state = await this.stateOf(parent);
      if (state?.childrenToApply.includes(bareRef(child)))
        return (await this.faultOf(parent, signal)) ?? waitingFor;
      const fault =
        state?.syncing || !state?.needsSync ? undefined : await this.faultOf(parent, signal);
      if (fault || (await this.stateOf(child))) return fault;
      return state?.syncing
        ? waitingFor
        : ended('failed', 'NotFound', 'The parent has not created this Application.', child);
    });
  }

  async gate(ref: string, signal: AbortSignal): Promise<GateResult> {
    const { live, progress, show, options } = this.context;
    const result = await this.runGate(
      ref,
      signal,
      options.timeout ?? DEFAULT_TIMEOUT_MS,
      decision => progress.update(show(ref), decision),
    );
    const hidden = result.outcome === 'succeeded' && whyChildrenAreNotVisible(live.fleet, ref);
    if (hidden) return ended('failed', 'Refused', hidden, ref);
    if (result.outcome === 'succeeded') progress.say(`${show(ref)} has passed.`);
    return { release: ref, ...result };
  }

  waves(ref: string): SyncPlan['waves'] {
    return this.context.live.fleet.syncPlan(ref)?.waves ?? [];
  }

  async isBehind(ref: string): Promise<boolean> {
    return this.joined.delete(ref) && Boolean((await this.stateOf(ref))?.needsSync);
  }

  announce(parent: string, wave: number, refs: string[]): void {
    const { progress, show } = this.context;
    progress.say(`Wave ${wave} of ${show(parent)}: ${refs.map(show).join(', ')}`);
  }

  private runGate(
    ref: string,
    signal: AbortSignal,
    timeoutMs: number,
    onProgress: (decision: GateDecision) => void,
  ): Promise<GateResult> {
    const { live, options } = this.context;
    const names = this.asked.get(ref) ?? live.fleet.report(ref)?.attempt.revisions ?? [];
    const wanted: Wanted = names.length > 0 ? { type: 'revision', names } : { type: 'current' };
    const view = new ClusterView(live, ref, { children: false });
    return runGate({ goal: goalOf(options, wanted), view, timeoutMs, signal, onProgress });
  }

  /** A parent's own failure, which keeps it from applying a child. One look is enough. */
  private async faultOf(parent: string, signal: AbortSignal): Promise<GateResult | undefined> {
    if (this.context.live.fleet.status(parent) !== 'failing') return undefined;
    const result = await this.runGate(parent, signal, 0, () => undefined);
    return result.outcome === 'failed' ? result : undefined;
  }

  /** The plan and the gate go by the watch, which must first show what was just read or written. */
  private async caughtUp(ref: string): Promise<string | undefined> {
    const state = await this.stateOf(ref);
    const report = this.context.live.fleet.report(ref);
    const isActive = ['pending', 'running'].includes(report?.attempt.phase ?? '');
    const revisions = [report?.revision.wanted, ...(report?.attempt.revisions ?? [])];
    const agrees =
      (!state?.syncing || isActive) &&
      (!state?.revisions.length || revisions.includes(state.revisions[0]));
    return agrees ? undefined : 'Waiting for the watch to catch up.';
  }

  private async act(action: ActionName, ref: string): Promise<ActionResult> {
    const request = {
      registry: this.context.live.fleet.registry,
      action,
      ref,
      user: this.context.user,
      clientOf: this.context.clientOf,
    };
    return runAction(request, (await planAction(request)).token);
  }

  private stateOf(ref: string): Promise<SyncState | undefined> {
    return readSyncState(this.context.clientOf, ref);
  }

  private async repeat(
    ref: string,
    signal: AbortSignal,
    attempt: Try,
  ): Promise<GateResult | undefined> {
    const { options, progress, show } = this.context;
    const timeoutMs = options.timeout ?? DEFAULT_TIMEOUT_MS;
    const deadline = Date.now() + timeoutMs;
    while (!signal.aborted) {
      const result = await attempt().catch(whileUnreachable);
      if (typeof result !== 'string') return result;
      if (Date.now() >= deadline) {
        return ended(
          'timed-out',
          'Waiting',
          `Timed out after ${formatDuration(timeoutMs)}. ${result}`,
          ref,
        );
      }
      progress.update(show(ref), { outcome: 'waiting', reason: 'Waiting', message: result });
      await sleep(POLL_MS);
    }
    return ended('interrupted', 'Waiting', 'Interrupted.', ref);
  }
}

function whileUnreachable(error: unknown): string {
  const isTemporary = error instanceof ClusterError && (error.status ?? 500) >= 429;
  if (!isTemporary) throw error;
  return `The cluster is not responding: ${error.message}`;
}

function ended(
  outcome: GateResult['outcome'],
  reason: string,
  message: string,
  release: string,
): GateResult {
  return { outcome, reason, message, release, releases: [], revisionsSeen: [], elapsedMs: 0 };
}

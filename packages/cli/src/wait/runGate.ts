import { setTimeout as sleep } from 'node:timers/promises';
import {
  decideGate,
  formatDuration,
  NO_GATE_MEMORY,
  unique,
  type GateDecision,
  type GateGoal,
  type GateObservation,
} from '@gitops-health/core';
import type { Diagnosis, ReleaseReport } from '@gitops-health/core/model';
import { withoutFingerprint } from '../output';
import type { Checkout } from './Checkout';
import type { Deploy } from './DeployCommand';
import { Evidence } from './Evidence';
import type { GateView, Reading } from './GateView';

export const DEFAULT_TIMEOUT_MS = 5 * 60_000;
/** After the time limit, how long a release that is ready may still take to be confirmed. */
const OVERTIME_MS = 10_000;
const UNCONFIRMED_PAUSE_MS = 1000;

export interface GateRun {
  goal: GateGoal;
  view: GateView;
  deploy?: Deploy;
  checkout?: Checkout;
  /** Without one, the deploy may take as long as it likes, and the default counts from its end. */
  timeoutMs?: number;
  signal: AbortSignal;
  onProgress(decision: GateDecision): void;
}

export interface GateResult {
  outcome: 'succeeded' | 'failed' | 'superseded' | 'timed-out' | 'interrupted';
  reason: string;
  message: string;
  hint?: string;
  release?: string;
  diagnosis?: Diagnosis;
  /** As last seen. */
  releases: ReleaseReport[];
  revisionsSeen: string[];
  elapsedMs: number;
}

class GateLoop {
  private readonly startedAt = Date.now();
  private readonly evidence: Evidence;
  private deadline: number;
  private memory = NO_GATE_MEMORY;
  private releases: ReleaseReport[] = [];
  private decision: GateDecision = {
    outcome: 'waiting',
    reason: 'Unreachable',
    message: 'The cluster has not been read yet.',
  };

  constructor(private readonly given: GateRun) {
    this.evidence = new Evidence(given.view);
    this.deadline = this.startedAt + (given.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  }

  async run(): Promise<GateResult> {
    const { view, deploy, signal, timeoutMs, onProgress } = this.given;
    while (!signal.aborted) {
      if (timeoutMs === undefined && deploy?.state === 'running') {
        this.deadline = Date.now() + DEFAULT_TIMEOUT_MS;
      }
      const isLast = Date.now() >= this.deadline;
      const reading = await this.inTime(view.look());
      if (reading && deploy && !deploy.state && !reading.notVisible && !isLast && !signal.aborted) {
        // The first reading is only the state before the deploy, and decides nothing.
        this.memory = this.decide({ ...reading, command: 'running' }, isLast).memory;
        await deploy.start();
        continue;
      }
      if (reading && (!deploy || deploy.state || reading.notVisible)) {
        ({ decision: this.decision, memory: this.memory } = this.decide(reading, isLast));
        if (!reading.notVisible) this.releases = reading.releases;
        if (this.decision.needsConfirmation) await this.confirm(isLast);
        if (signal.aborted) break;
        if (this.decision.outcome !== 'waiting') return this.result(this.decision.outcome);
        this.evidence.notice(this.decision);
        onProgress(this.decision);
      }
      if (isLast) return this.result('timed-out');
      await this.pause(view.pauseMs);
    }
    return this.result('interrupted');
  }

  private decide(
    reading: Reading & Pick<GateObservation, 'command'>,
    isLast: boolean,
  ): ReturnType<typeof decideGate> {
    const { goal, checkout, deploy } = this.given;
    const observation = {
      now: Date.now(),
      atTimeLimit: isLast,
      command: deploy?.state,
      ...checkout?.factsOn(reading.releases),
      ...reading,
    };
    return decideGate(goal, this.memory, observation);
  }

  private async confirm(isLast: boolean): Promise<void> {
    const tentative = this.decision;
    this.evidence.notice(tentative);
    const reading = await this.inTime(this.given.view.readAgain());
    // Its memory is dropped: the watches are behind this read, and would seem to go back in time.
    const fresh = reading && this.decide(reading, isLast).decision;
    if (fresh?.outcome === tentative.outcome) {
      this.decision = fresh;
      return;
    }
    const message = 'A second read of the cluster has not confirmed what the watch shows.';
    this.decision =
      fresh?.outcome === 'waiting' ? fresh : { outcome: 'waiting', reason: 'Unconfirmed', message };
    await this.pause(UNCONFIRMED_PAUSE_MS);
  }

  /** Gives undefined on an interrupt, or when even the overtime is up. */
  private async inTime(look: Promise<Reading>): Promise<Reading | undefined> {
    const done = new AbortController();
    const signal = AbortSignal.any([done.signal, this.given.signal]);
    const limit = Math.min(this.deadline + OVERTIME_MS - Date.now(), 2 ** 31 - 1);
    try {
      return await Promise.race([look, sleep(limit, undefined, { signal }).catch(() => undefined)]);
    } finally {
      done.abort();
    }
  }

  private async pause(ms: number): Promise<void> {
    const left = Math.max(0, this.deadline - Date.now());
    await sleep(Math.min(ms, left), undefined, { signal: this.given.signal }).catch(
      () => undefined,
    );
  }

  private async result(outcome: GateResult['outcome']): Promise<GateResult> {
    const { decision, releases, memory } = this;
    const elapsedMs = Date.now() - this.startedAt;
    const opening = {
      'timed-out': `Timed out after ${formatDuration(elapsedMs)}. `,
      interrupted: 'Interrupted. ',
    }[outcome as string];
    return {
      outcome,
      reason: decision.reason,
      message: (opening ?? '') + decision.message,
      hint: decision.hint,
      release: decision.release,
      diagnosis: outcome === 'interrupted' ? undefined : await this.evidence.of(decision),
      releases: releases.map(withoutFingerprint),
      revisionsSeen: unique(Object.values(memory.releases).flatMap(it => it.revisionsSeen)),
      elapsedMs,
    };
  }
}

/** Looks until there is a verdict, and gives it with its evidence. It starts the deploy, and leaves it running. */
export function runGate(run: GateRun): Promise<GateResult> {
  return new GateLoop(run).run();
}

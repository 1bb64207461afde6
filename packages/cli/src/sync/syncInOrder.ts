import type { SyncPlan } from '@gitops-health/core/model';
import type { GateResult } from '../wait/runGate';

/** The steps of an ordered sync. Each that gives a result waits until there is one. */
export interface Steps {
  /** Has Argo CD look at Git, and asks for a sync where one is needed. Gives the result of a failure. */
  begin(ref: string, signal: AbortSignal): Promise<GateResult | undefined>;
  /** Waits until the parent has applied this child. Gives the result of a failure. */
  awaitChild(parent: string, child: string, signal: AbortSignal): Promise<GateResult | undefined>;
  gate(ref: string, signal: AbortSignal): Promise<GateResult>;
  waves(ref: string): SyncPlan['waves'];
  /** Whether its sync was an older one that it had joined, and another is due. */
  isBehind(ref: string): Promise<boolean>;
  announce(parent: string, wave: number, refs: string[]): void;
}

/**
 * Syncs a parent, then its children wave by wave, and theirs likewise.
 *
 * The parent's sync is started but not awaited: where it checks its children's health, it ends
 * only after the last wave, and it makes each wave's Applications only when their turn has come.
 */
export async function syncInOrder(
  steps: Steps,
  root: string,
  interrupt: AbortSignal,
): Promise<{ result: GateResult; passed: string[] }> {
  const startedAt = Date.now();
  // An app of apps often lists itself.
  const visited = new Set([root]);
  const passed = new Set<string>();
  const failed = new AbortController();
  const signal = AbortSignal.any([interrupt, failed.signal]);
  let failure: GateResult | undefined;

  const check = (result: GateResult | undefined): boolean => {
    if (result && result.outcome !== 'succeeded') {
      failure ??= result;
      failed.abort();
    }
    return failure === undefined;
  };

  const nextWave = (ref: string): { wave: number; refs: string[] } | undefined =>
    steps
      .waves(ref)
      .map(({ wave, releases }) => ({
        wave,
        refs: releases.map(child => child.ref).filter(child => !visited.has(child)),
      }))
      .find(({ refs }) => refs.length > 0);

  async function syncWaves(ref: string): Promise<void> {
    for (let next = nextWave(ref); next && !failure; next = nextWave(ref)) {
      next.refs.forEach(child => visited.add(child));
      steps.announce(ref, next.wave, next.refs);
      await Promise.all(
        next.refs.map(async child => {
          if (check(await steps.awaitChild(ref, child, signal))) await syncTree(child);
        }),
      );
    }
  }

  async function syncTree(ref: string): Promise<GateResult | undefined> {
    if (!check(await steps.begin(ref, signal))) return undefined;
    let result: GateResult | undefined;
    do {
      await syncWaves(ref);
      if (failure) return undefined;
      result = await steps.gate(ref, signal);
      // Children that have appeared meanwhile join the plan.
    } while (check(result) && nextWave(ref));
    if (failure) return undefined;

    if (await steps.isBehind(ref)) {
      // The newer commit may change any child, so each is looked at again.
      const children = steps.waves(ref).flatMap(({ releases }) => releases);
      children.forEach(child => child.ref !== ref && visited.delete(child.ref));
      return syncTree(ref);
    }
    passed.add(ref);
    return result;
  }

  try {
    const last = await syncTree(root);
    const result = (failure ?? last) as GateResult;
    return { result: { ...result, elapsedMs: Date.now() - startedAt }, passed: [...passed] };
  } finally {
    // After an error, the other Applications of its wave must not be waited for.
    failed.abort();
  }
}

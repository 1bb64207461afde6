import { setTimeout as sleep } from 'node:timers/promises';
import { type Git, withCommits } from '@gitops-health/core';
import type { Diagnosis } from '@gitops-health/core/model';
import { type CheckoutOptions, sourcesIn } from '../checkout';
import type { GateView } from './GateView';

const LIMIT_MS = 5000;

/** A failure with the commits behind it, if the checkout can name them soon enough. */
export async function withSuspects(
  diagnosis: Diagnosis,
  view: GateView,
  git: Git,
  options: CheckoutOptions,
): Promise<Diagnosis> {
  const { change } = diagnosis;
  const origin = view.origin?.(diagnosis.release);
  if (!change || !origin) return diagnosis;
  const found = await Promise.race([
    sourcesIn(git, options).then(open => withCommits(change, origin, open)),
    sleep(LIMIT_MS, undefined, { ref: false }),
  ]);
  return found?.commits.length ? { ...diagnosis, change: found } : diagnosis;
}

// Everything is ready. How long must it stay so?
import { parseRef, type ReleaseReport, type UnprobedPod } from '../model';
import { maxBy, present } from '../util/collections';
import { formatDuration } from '../util/duration';
import { named } from '../util/words';
import type { GateDecision, GateGoal, GateMemory, GateObservation } from './types';
import { waiting } from './waiting';

/** When each Pod with no probe started. A node's clock that is ahead must not lengthen the wait. */
export function rememberStarts(
  earlier: GateMemory,
  { releases, now }: GateObservation,
): GateMemory['podStarts'] {
  const starts = present(releases.map(({ unprobed }) => unprobed)).map(pod => [
    keyOf(pod),
    earlier.podStarts?.[keyOf(pod)] ?? Math.min(Date.parse(pod.runningSince), now),
  ]);
  return Object.fromEntries(starts);
}

/** Gives `pass` once it has lasted, or at the time limit unless a container has just restarted. */
export function onceStable(
  pass: GateDecision,
  { stableMs, unprobedMs = 0 }: GateGoal,
  { now, atTimeLimit }: GateObservation,
  { passingSince = now, podStarts }: GateMemory,
  releases: ReleaseReport[],
): GateDecision {
  const startOf = (pod: UnprobedPod): number => podStarts?.[keyOf(pod)] ?? now;
  // With no probe, a container is ready again so soon after a crash that the gate may see no gap.
  const young = present(releases.map(({ unprobed }) => unprobed)).filter(
    pod => now < startOf(pod) + Math.max(unprobedMs, pod.restarted ? stableMs : 0),
  );
  const pod = young.find(({ restarted }) => restarted) ?? maxBy(young, startOf);
  if (!pod) {
    return atTimeLimit || now >= passingSince + stableMs
      ? { ...pass, needsConfirmation: true }
      : waiting('Stabilizing', 'Ready. Checking that it stays ready.');
  }
  const name = named(parseRef(pod.pod) ?? { kind: 'Pod', name: pod.pod });
  const time = formatDuration(Math.max(unprobedMs, stableMs));
  if (pod.restarted) {
    return waiting(
      'Stabilizing',
      `${name} has restarted. It has no readiness probe, so it must now run for ${time}.`,
    );
  }
  if (!atTimeLimit) {
    return waiting(
      'Stabilizing',
      `Ready, but ${name} has no readiness probe, so it must run for ${time} first. Use --stable-for to change this.`,
    );
  }
  const caveat = `${name} has no readiness probe, and the timeout expired before it had run for ${time}.`;
  return { ...pass, message: `${pass.message} ${caveat}`, needsConfirmation: true };
}

function keyOf({ pod, runningSince }: UnprobedPod): string {
  return `${pod} ${runningSince}`;
}

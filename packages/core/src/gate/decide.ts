import type { ReleaseReport } from '../model';
import { decideRelease, SUSPENDED, type ReleaseVerdict } from './decideRelease';
import { onceStable, rememberStarts } from './stability';
import { followersDecision, followersOf, targetsOf } from './targets';
import type { GateDecision, GateGoal, GateMemory, GateObservation, Wanted } from './types';
import { waiting } from './waiting';

type Judge = (release: ReleaseReport, wanted: Wanted) => ReleaseVerdict;

const NEW_RELEASE = { revisionsSeen: [], attempted: [], faultSince: {} };

/**
 * One step of a deploy gate. Call it with each observation and the memory that the last call gave.
 * The first observation in which the cluster is visible is the state before the deploy. The caller keeps the time limit.
 *
 * @public
 */
export function decideGate(
  goal: GateGoal,
  earlier: GateMemory,
  observation: GateObservation,
): { decision: GateDecision; memory: GateMemory } {
  const { now, notVisible, releases, command } = observation;
  if (notVisible) {
    const decision = afterCommand(observation, waiting('Unreachable', notVisible));
    return { decision, memory: { ...earlier, passingSince: undefined } };
  }

  const before = earlier.before ?? Object.fromEntries(releases.map(it => [it.ref, it]));
  const firstSeenAt = earlier.firstSeenAt ?? now;
  const judge: Judge = (release, wanted) =>
    decideRelease({
      goal: { ...goal, wanted },
      observation,
      release,
      before: before[release.ref],
      firstSeenAt,
      memory: earlier.releases[keyOf(release.ref, wanted, goal)] ?? NEW_RELEASE,
    });

  const verdicts = new Map(releases.map(release => [release.ref, judge(release, goal.wanted)]));
  const targets = targetsOf(releases, verdicts, goal.wanted);
  const following = followersOf(releases, verdicts, targets);
  const followers = new Map(
    following.map(release => [
      keyOf(release.ref, { type: 'current' }, goal),
      judge(release, { type: 'current' }),
    ]),
  );
  const decision =
    ifRemoved(earlier, observation) ??
    combine(releases, verdicts, targets, [...followers.values()]);

  const passing = decision.outcome === 'succeeded';
  const passingSince = passing ? (earlier.passingSince ?? now) : undefined;
  const remembered = [...verdicts, ...followers].map(([key, verdict]) => [key, verdict.memory]);
  const memory = {
    before,
    firstSeenAt,
    passingSince,
    podStarts: rememberStarts(earlier, observation),
    releases: { ...earlier.releases, ...Object.fromEntries(remembered) },
  };
  if (passingSince === undefined || command === 'failed') {
    return { decision: afterCommand(observation, decision), memory };
  }
  if (command === 'running') {
    return { decision: waiting('CommandRunning', 'Ready. The command has not ended yet.'), memory };
  }
  const awaited = [...targets, ...following];
  return { decision: onceStable(decision, goal, observation, memory, awaited), memory };
}

// A release is judged twice where it follows another: for what is wanted, and for what it has.
function keyOf(ref: string, wanted: Wanted, goal: GateGoal): string {
  return wanted.type === goal.wanted.type ? ref : `${ref} following`;
}

function afterCommand(
  { command, notVisible }: GateObservation,
  decision: GateDecision,
): GateDecision {
  if (command !== 'failed' || decision.outcome === 'failed') return decision;
  return {
    outcome: 'failed',
    reason: 'CommandFailed',
    message: 'The command failed.',
    release: decision.release,
    diagnosis: decision.ofThisDeploy ? decision.diagnosis : undefined,
    ofThisDeploy: true,
    // The verdict is sure, but the watch may not have shown the reason yet.
    needsConfirmation: !notVisible,
  };
}

function ifRemoved(
  memory: GateMemory,
  { releases, hint }: GateObservation,
): GateDecision | undefined {
  if (releases.length > 0) return undefined;
  const release = Object.keys(memory.releases).find(ref => memory.releases[ref].arrived);
  if (!release) return { ...waiting('NotFound', 'The release does not exist yet.'), hint };
  return { outcome: 'failed', reason: 'Removed', message: 'The release was removed.', release };
}

function combine(
  releases: ReleaseReport[],
  verdicts: Map<string, ReleaseVerdict>,
  targets: ReleaseReport[],
  followers: ReleaseVerdict[],
): GateDecision {
  const decisionsOf = (some: ReleaseReport[]): GateDecision[] =>
    some.flatMap(({ ref }) => verdicts.get(ref)?.decision ?? []);
  if (targets.length > 0) {
    return worstOf([...decisionsOf(targets), ...followers.map(followersDecision)]);
  }
  // It is not known yet which of them will get it, so one that is paused does not stop the rest.
  const roots = releases.filter(({ ref, parent }) => parent === ref || !verdicts.has(parent ?? ''));
  const decisions = decisionsOf(roots.length > 0 ? roots : releases);
  const active = decisions.filter(({ reason }) => reason !== SUSPENDED);
  return worstOf(active.length > 0 ? active : decisions);
}

function worstOf(decisions: GateDecision[]): GateDecision {
  const first = (outcome: GateDecision['outcome']): GateDecision | undefined =>
    decisions.find(decision => decision.outcome === outcome);
  return first('failed') ?? first('superseded') ?? first('waiting') ?? decisions[0];
}

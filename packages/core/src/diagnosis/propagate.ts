import { problemOf } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { parseRef } from '../model';
import { withEffect, type ReleaseProblem } from '../release/Effect';
import type { Wait } from '../release/Release';
import { compareText, present } from '../util/collections';
import { components } from '../util/components';
import { MultiMap } from '../util/MultiMap';
import { listed } from '../util/words';
import type { Assessment } from './assess';
import { blockedLink, ownLink, reachVerdict, type Link, type Verdict } from './verdict';

export interface Waiting {
  assessment(ref: string): Assessment | undefined;
  verdict(ref: string): Verdict | undefined;
  /** The releases that are waiting for this one right now. */
  waiters(ref: string): string[];
}

/** New verdicts for the changed releases and for all that wait for them, however far away. */
export function propagate(changed: Iterable<string>, state: Waiting): Map<string, Verdict> {
  const affected = new Set(changed);
  for (const ref of affected) state.waiters(ref).forEach(waiter => affected.add(waiter));

  const verdicts = new Map<string, Verdict>();
  const waitsOf = (ref: string): Wait[] => state.assessment(ref)?.release.waits ?? [];
  const blockersOf = (ref: string, waits: Wait[]): Link[] =>
    waits.flatMap(wait => {
      const verdict = affected.has(wait.ref) ? verdicts.get(wait.ref) : state.verdict(wait.ref);
      const cause =
        wait.via === 'child-health' ? verdict?.causes.find(isFailure) : verdict?.blocking;
      return cause ? [blockedLink(ref, wait, cause)] : [];
    });
  const targets = (ref: string): string[] =>
    waitsOf(ref)
      .map(wait => wait.ref)
      .filter(each => affected.has(each));

  for (const group of components(affected, targets)) {
    const cycle =
      group.length > 1 || targets(group[0]).includes(group[0])
        ? cycleLinks(group, waitsOf)
        : undefined;
    for (const ref of group) {
      const assessment = state.assessment(ref);
      if (!assessment) continue;
      const blockers = blockersOf(
        ref,
        waitsOf(ref).filter(wait => !cycle?.links.has(wait.ref)),
      );
      const link = cycle?.links.get(ref);
      const verdict = link?.next
        ? reachVerdict(assessment, [link, ...blockers])
        : reachVerdict(assessment, blockers, present([cycle?.problem]));
      verdicts.set(ref, cycle ? { ...verdict, inCycle: true } : verdict);
    }
  }
  return verdicts;
}

/** A failed run of a CronJob says nothing of a deploy. */
function isFailure({ status, problem }: Link): boolean {
  return (status === 'failing' || status === 'blocked') && problem.effect.from !== 'scheduled-run';
}

/** The first member by name stands for a cycle, and each other leads to it by the shortest way. */
function cycleLinks(
  group: string[],
  waitsOf: (ref: string) => Wait[],
): { problem: ReleaseProblem; links: Map<string, Link> } {
  const members = [...group].sort(compareText);
  const [root] = members;
  const who = listed(
    members.map(ref => parseRef(ref)?.name ?? ref),
    4,
  );
  const problem = withEffect(
    problemOf(REASONS.DependencyCycle, {
      summary:
        members.length > 1
          ? `The releases ${who} wait for each other, so ${members.length > 2 ? 'none' : 'neither'} can go first.`
          : `${who} waits for itself.`,
      advice:
        'Remove one dependency from the cycle. If two releases need parts of each other, move the shared part into a third release.',
    }),
  );

  const waiters = new MultiMap<{ ref: string; wait: Wait }>();
  for (const ref of members) waitsOf(ref).forEach(wait => waiters.add(wait.ref, { ref, wait }));
  const links = new Map([[root, ownLink(root, problem)]]);
  for (const [target, link] of links) {
    for (const { ref, wait } of waiters.get(target)) {
      if (!links.has(ref)) links.set(ref, { ...blockedLink(ref, wait, link), inCycle: true });
    }
  }
  return { problem, links };
}

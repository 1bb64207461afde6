import type { PodPort } from '../kinds/ports';
import type { GraceName } from '../model';
import { GRACE_ANNOTATION, type Settings } from '../store/settings';
import type { Labels, ObjectId, ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { parseDuration } from '../util/duration';
import type { Problem } from './Problem';

/** What a Service looks for in a workload's Pods. Unlike the workload's status, it seldom changes. */
export interface PodTemplate {
  /** The workload's. */
  key: string;
  namespace: string;
  name: string;
  labels: Labels;
  ports: readonly PodPort[];
}

/** What the judges of single objects are given. */
export interface Judging {
  view: View;
  grace: Settings['grace'];
  /** When the release last changed. It dates a fault that has no time of its own. */
  changedAt(view: View): number | undefined;
  /** What the release applies, without its hooks. `expected` means that it has been applied. */
  members: readonly (ObjectId & { expected: boolean })[];
  /** Of the workloads among those. */
  templates: readonly PodTemplate[];
  /** A deploy is under way, so more of the members may be about to appear. */
  isApplying: boolean;
}

/** For an object apart from any release. */
export function judgingWith(view: View): Judging {
  const { grace } = view.settings;
  return { view, grace, changedAt: () => undefined, members: [], templates: [], isApplying: false };
}

/** Applies a workload's annotation. A bare duration lengthens every period; a named one sets it. */
export function withOwnGrace(judging: Judging, workload: ObjectRecord): Judging {
  const annotation = workload.annotations[GRACE_ANNOTATION];
  if (!annotation) return judging;
  const grace = { ...judging.grace };
  for (const part of annotation.split(',')) {
    const [text, only] = part
      .split('=')
      .reverse()
      .map(word => word.trim());
    const duration = parseDuration(text);
    if (duration === undefined) continue;
    for (const name of Object.keys(grace) as GraceName[]) {
      if (only === undefined) grace[name] = Math.max(grace[name], duration);
      if (only === name) grace[name] = duration;
    }
  }
  return { ...judging, grace };
}

/** Until its grace period is over, a fault is a warning on a release that is progressing. */
export function afterGrace<P extends Problem>(
  { view, grace }: Pick<Judging, 'view' | 'grace'>,
  problem: P,
  from: number | undefined = problem.since,
): P & Pick<Problem, 'countsAt'> {
  const name = problem.grace ?? problem.reason.grace;
  if (!name) return problem;
  // With no grace, a clock that is a little behind the cluster's must not delay the verdict.
  if (from === undefined || grace[name] === 0 || view.passed(from + grace[name])) {
    return { ...problem, grace: name };
  }
  return { ...problem, status: 'progressing', grace: name, countsAt: from + grace[name] };
}

/** For a state that every start passes through, and so is worth no warning until it has lasted. */
export function onlyAfterGrace(judging: Judging, problem: Problem): Problem | undefined {
  if (problem.since === undefined) return undefined;
  const judged = afterGrace(judging, problem);
  return judged.countsAt === undefined ? judged : undefined;
}

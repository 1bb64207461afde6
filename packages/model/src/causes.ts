import { backendError, type BackendError, type SharedBackend } from './backends';
import type { Cause, CauseOverview, Impact, Status } from './openapi.generated';
import { compareImpact, compareStatus, worstStatus } from './status';

/** One cause as one release has it. @public */
export interface CauseOccurrence {
  ref: string;
  causeId: string;
  status: Status;
  impact?: Impact;
  /** How far the release is from the root cause. 0 where the cause is its own. */
  depth: number;
  /** How many releases the cause blocks. */
  blocks: number;
  backend?: BackendError;
}

/** One root cause, with its worst status and impact in any release. @public */
export interface CauseOccurrences<Occurrence extends CauseOccurrence> {
  causeId: string;
  status: Status;
  impact?: Impact;
  /** How many releases it affects besides the first. */
  reach: number;
  /** The nearest to the root cause first. */
  occurrences: Occurrence[];
  /** Set where the causes of several workloads are merged, because they blame one backend. */
  backend?: SharedBackend;
}

/** The causes of a diagnosis, the worst first. @public */
export function allCauses<C extends Cause>(diagnosis: (C & { others: C[] }) | undefined): C[] {
  return diagnosis ? [diagnosis, ...diagnosis.others] : [];
}

/** @public */
export function groupByCause<Occurrence extends CauseOccurrence>(
  all: readonly Occurrence[],
): CauseOccurrences<Occurrence>[] {
  const errors = new Map(
    all.flatMap(({ causeId, backend }) => (backend ? [[causeId, backend]] : [])),
  );
  const groups = new Map<string, Occurrence[]>();
  for (const occurrence of all) {
    const key = errors.get(occurrence.causeId)?.key ?? occurrence.causeId;
    if (!groups.get(key)?.push(occurrence)) groups.set(key, [occurrence]);
  }
  return [...groups.values()].map(same => {
    same.sort((a, b) => a.depth - b.depth || compareSeverity(a, b) || (a.ref < b.ref ? -1 : 1));
    const causeIds = [...new Set(same.map(({ causeId }) => causeId))];
    const isMerged = causeIds.length > 1;
    const refs = new Set<string>();
    const occurrences = isMerged ? same.filter(({ ref }) => !refs.has(ref) && refs.add(ref)) : same;
    return {
      causeId: causeIds[0],
      status: worstStatus(same.map(({ status }) => status)),
      impact: same
        .map(({ impact }) => impact)
        .reduce((worst, impact) => (compareImpact(impact, worst) < 0 ? impact : worst)),
      reach: same.reduce((most, { blocks }) => Math.max(most, blocks), occurrences.length - 1),
      occurrences,
      backend: isMerged
        ? {
            name: errors.get(causeIds[0])!.name,
            causeIds,
            clients: causeIds.map(id => errors.get(id)!.client),
          }
        : undefined,
    };
  });
}

/** A release in a dependency cycle is not its root, yet has the cause itself. @public */
export function onlyWaits({ ref, depth }: CauseOccurrence, { waiting }: CauseOverview): boolean {
  return depth > 0 && (waiting.releases.includes(ref) || waiting.releases.length < waiting.count);
}

/** The overview of causes that are shown as one, because they blame one backend. @public */
export function mergeOverviews(
  overviews: readonly CauseOverview[],
  occurrences: readonly CauseOccurrence[],
): CauseOverview {
  if (overviews.length === 1) return overviews[0];
  const named = overviews.flatMap(({ waiting }) => waiting.releases);
  const releases = [...new Set(named)];
  const unnamed = overviews.reduce((sum, { waiting }) => sum + waiting.count, -named.length);
  const waiting = { count: releases.length + unnamed, releases };
  return {
    status: worstStatus(overviews.map(({ status }) => status)),
    impact: overviews.map(({ impact }) => impact).sort(compareImpact)[0],
    clusters: [...new Set(overviews.flatMap(({ clusters }) => clusters))],
    count: occurrences.filter(({ depth }) => depth === 0).length + waiting.count,
    waiting,
  };
}

/**
 * The distinct causes in some reports, the worst first.
 *
 * @param environments - In the order of deployment. Within a status, the last one comes first.
 * @public
 */
export function rootCauses<
  Release extends { ref: string; environment?: string; diagnosis?: Cause & { others: Cause[] } },
>(
  releases: readonly Release[],
  environments: readonly string[] = [],
): CauseOccurrences<
  CauseOccurrence & { release: Release; cause: NonNullable<Release['diagnosis']>['others'][number] }
>[] {
  const groups = groupByCause(
    releases.flatMap(release => {
      const { ref, diagnosis } = release;
      return allCauses(diagnosis).map(cause => {
        const { id: causeId, status, impact, holdsUp, chain } = cause;
        const depth = cause.release === ref ? 0 : chain.length;
        return {
          ref,
          causeId,
          status,
          impact,
          depth,
          blocks: holdsUp.count,
          backend: backendError(cause),
          release,
          cause,
        };
      });
    }),
  );
  const stageOf = ({ occurrences: [{ release }] }: (typeof groups)[number]): number =>
    environments.indexOf(release.environment ?? '');
  return groups.sort(
    (a, b) =>
      compareStatus(a.status, b.status) ||
      stageOf(b) - stageOf(a) ||
      compareImpact(a.impact, b.impact) ||
      b.occurrences.length - a.occurrences.length,
  );
}

function compareSeverity(a: CauseOccurrence, b: CauseOccurrence): number {
  return compareStatus(a.status, b.status) || compareImpact(a.impact, b.impact);
}

import {
  type Cause,
  compareImpact,
  compareStatus,
  type ReleaseReport,
} from '@gitops-health/core/model';

/** One cause, as the release nearest to it meets it. */
export interface RootCause {
  cause: Cause;
  release: ReleaseReport;
  /** Other releases with the same fault of their own, as on one dead node. */
  alsoHits: string[];
}

/** Each cause once, the worst first. */
export function rootCauses(releases: readonly ReleaseReport[]): RootCause[] {
  const byId = new Map<string, Omit<RootCause, 'alsoHits'>[]>();
  for (const release of releases) {
    const { diagnosis } = release;
    for (const cause of diagnosis ? [diagnosis, ...diagnosis.others] : []) {
      if (!byId.has(cause.id)) byId.set(cause.id, []);
      byId.get(cause.id)!.push({ cause, release });
    }
  }
  const reach = ({ cause, alsoHits }: RootCause): number => cause.holdsUp.count + alsoHits.length;
  return [...byId.values()]
    .map(merge)
    .sort((a, b) => compareCauses(a.cause, b.cause) || reach(b) - reach(a));
}

function merge(meetings: Omit<RootCause, 'alsoHits'>[]): RootCause {
  const isOwn = ({ cause, release }: (typeof meetings)[number]): boolean =>
    cause.release === release.ref;
  const [first, ...rest] = meetings.sort(
    (a, b) =>
      Number(isOwn(b)) - Number(isOwn(a)) ||
      compareCauses(a.cause, b.cause) ||
      a.cause.chain.length - b.cause.chain.length,
  );
  const refsOf = (own: boolean): string[] =>
    [...new Set(rest.filter(each => isOwn(each) === own).map(each => each.release.ref))].filter(
      ref => ref !== first.release.ref,
    );
  const waiting = refsOf(false);
  const holdsUp = { count: waiting.length, releases: waiting };
  return { release: first.release, cause: { ...first.cause, holdsUp }, alsoHits: refsOf(true) };
}

function compareCauses(a: Cause, b: Cause): number {
  return compareStatus(a.status, b.status) || compareImpact(a.impact, b.impact);
}

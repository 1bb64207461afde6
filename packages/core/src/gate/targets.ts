// Of several releases, which must get what is wanted, and which must only settle?
import { commitIn, type ReleaseReport } from '../model';
import type { ReleaseVerdict } from './decideRelease';
import { isSameRepository, namesRevision } from './matching';
import type { GateDecision, Wanted } from './types';

/** The releases that must reach what is wanted: those that have, and those with the same source. */
export function targetsOf(
  releases: ReleaseReport[],
  verdicts: Map<string, ReleaseVerdict>,
  wanted: Wanted,
): ReleaseReport[] {
  const reached = releases.filter(({ ref }) => verdicts.get(ref)?.memory.arrived);
  if (reached.length === 0) return [];
  return releases.filter(
    release => reached.includes(release) || hasSameSource(release, reached, wanted),
  );
}

function hasSameSource(release: ReleaseReport, reached: ReleaseReport[], wanted: Wanted): boolean {
  const { source, chart, images } = release;
  if (wanted.type === 'current') return true;
  if (wanted.type === 'image') return images.some(image => isSameRepository(image, wanted.image));
  if (wanted.type !== 'revision') return false;
  if (!chart) {
    const onSameBranch = (other: ReleaseReport): boolean =>
      !other.chart && other.source?.url === source?.url && other.source?.ref === source?.ref;
    return Boolean(source?.url) && reached.some(onSameBranch);
  }
  // A chart goes by its own version, even one that lies in Git, and never shows the commit. Releases
  // that share a generic chart move one by one, so in each cluster one of them is enough.
  const hasWantedChart = ({ chart: other, attempt }: ReleaseReport): boolean =>
    other?.name === chart.name &&
    attempt.revisions.some(
      revision => !commitIn(revision) && wanted.names.some(name => namesRevision(name, revision)),
    );
  const places = reached.filter(hasWantedChart).map(placeOf);
  return places.length > 0 && !places.includes(placeOf(release));
}

function placeOf({ destination, cluster }: ReleaseReport): string {
  return destination ?? cluster;
}

/**
 * The parents and children of the targets, which have revisions of their own and must settle.
 * Until the targets' tools have finished, these may not have been handed their change.
 */
export function followersOf(
  releases: ReleaseReport[],
  verdicts: Map<string, ReleaseVerdict>,
  targets: ReleaseReport[],
): ReleaseReport[] {
  if (!targets.every(({ ref }) => verdicts.get(ref)?.finished)) return [];
  const parents = new Map(releases.map(({ ref, parent }) => [ref, parent]));
  const lineage = (ref: string): Set<string> => {
    const line = new Set<string>();
    for (let at = parents.get(ref); at && !line.has(at); at = parents.get(at)) line.add(at);
    return line;
  };
  const above = new Set(targets.flatMap(({ ref }) => [...lineage(ref)]));
  const isBelow = (line: Set<string>): boolean => targets.some(({ ref }) => line.has(ref));
  return releases.filter(
    release =>
      !targets.includes(release) && (above.has(release.ref) || isBelow(lineage(release.ref))),
  );
}

/** The watch on a child may lag behind the watch on its parent, and still show the attempt that this change replaces. */
export function followersDecision({ decision }: ReleaseVerdict): GateDecision {
  return decision.outcome === 'failed' ? { ...decision, needsConfirmation: true } : decision;
}

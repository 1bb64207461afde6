import type { ReleaseReport } from '@gitops-health/plugin-gitops-common';
import { confirms } from '../claims/confirmation';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { alarmsFor } from './recipients';
import { causesToStore } from './evidence';
import type { Sight } from './Observation';
import { digest, type StoredCause } from './stored';

export type SightContext = Pick<PluginContext, 'claims' | 'settings'>;

/** @param slice - The claim that the report was made for, if it is of a slice. */
export function toSight(
  context: SightContext,
  report: ReleaseReport,
  at: number,
  slice?: Claim,
): Sight {
  const { claims } = context;
  const { ref, status, revision, attempt } = report;
  const rolledBack = attempt.phase === 'rolled-back';
  const isDeploying = !rolledBack && (status === 'progressing' || status === 'failing');
  const onRelease = claims.claimsOn(ref);
  const holders = slice ? [slice] : onRelease.filter(claim => !claim.slice);
  return {
    status,
    environment: report.environment,
    fingerprint: report.fingerprint,
    revision: (isDeploying ? revision.wanted : undefined) ?? revision.running ?? revision.wanted,
    images: report.images.slice(0, 20),
    rolledBack,
    attemptFailed: attempt.phase === 'failed',
    lastChange: report.lastChange,
    causes: causesToStore(report, at, ({ workload }) => readersOf(context, ref, workload, slice)),
    alarms: alarmsFor(context, report, slice),
    holders: holders.map(claim => claim.entityRef).sort(),
  };
}

function readersOf(
  { claims, settings }: SightContext,
  ref: string,
  workload: string | undefined,
  slice?: Claim,
): Pick<StoredCause, 'logReaders' | 'confirmation'> {
  if (claims.claimsOn(ref).length === 0) return { logReaders: 'unclaimed' };
  // A fault of the release itself is confirmed to a slice by way of the slice's own workload.
  const subject = workload ?? slice?.slice?.[0];
  const confirmation = claims.confirmationOf(ref, subject);
  const isReader = (entityRef: string): boolean =>
    !settings.logs.requireClusterConfirmation ||
    confirms(confirmation, entityRef, claims.entities.get(entityRef)?.owners);
  return { logReaders: claims.claimantsOf(ref, subject).filter(isReader), confirmation };
}

/** Equal for two sights of which the second has nothing to add. The revision is not part of it. */
export function signatureOf(sight: Sight): string {
  const { status, fingerprint, rolledBack, holders } = sight;
  const causes = sight.causes.map(({ id, events, logs }) => [id, events.length > 0, logs.length]);
  const alarms = sight.alarms.map(({ owner, causeId }) => [owner, causeId]);
  return digest(JSON.stringify([status, fingerprint, rolledBack, holders, causes, alarms]));
}

/** The clusters, other than its own, of the releases that hold its causes. */
export function clustersBehind(
  { claims }: SightContext,
  { cluster, destination, diagnosis }: ReleaseReport,
): string[] | undefined {
  if (!diagnosis) return undefined;
  const clusters = [diagnosis, ...diagnosis.others]
    .flatMap(({ release }) => claims.facts(release) ?? [])
    .flatMap(root => [root.cluster, root.destination ?? root.cluster])
    .filter(name => name !== cluster && name !== destination);
  return clusters.length > 0 ? [...new Set(clusters)] : undefined;
}

/** When a release came to be as it is, by the cluster's own account. */
export function cameAboutAt(report: ReleaseReport, deployedAt?: string): number | undefined {
  const times = [
    report.diagnosis?.since ?? report.since,
    report.lastChange?.at,
    report.slice ? undefined : deployedAt,
  ].flatMap(time => (time ? Date.parse(time) : []));
  return times.length > 0 ? Math.max(...times) : undefined;
}

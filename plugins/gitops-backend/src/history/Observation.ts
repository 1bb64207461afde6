import type { ObservedRelease } from '@gitops-health/core';
import type { ActionName, FieldChange, ReleaseReport } from '@gitops-health/plugin-gitops-common';
import { confirms } from '../claims/confirmation';
import type { Claim } from '../claims/types';
import type { PluginContext } from '../context';
import { causesToStore } from './evidence';
import { type Recipients, recipientsOf } from './recipients';
import { digest, type StoredCause, type Subject, type SubjectState } from './records';

type Context = Pick<PluginContext, 'claims' | 'settings'>;

/** What a replica proposes to record. With neither `facts` nor `action`, the subject is gone. */
export interface Observation extends Subject {
  cluster: string;
  at: number;
  /** Since when the replica has watched the cluster. */
  watchedSince: number;
  view: SubjectState['view'];
  facts?: Facts;
  action?: { action: ActionName; startedBy: string };
}

/** A subject as one replica saw it. */
export interface Facts
  extends
    Recipients,
    Pick<ObservedRelease, 'toolHistory' | 'hooks' | 'appliedObjectCauses'>,
    Pick<
      ReleaseReport,
      'status' | 'environment' | 'fingerprint' | 'images' | 'lastChange' | 'attempt' | 'workloads'
    > {
  /** What is being deployed, or else what runs. */
  revision?: string;
  running?: string;
  /** The tool cannot read or render its source, so it does not know what to deploy next. */
  isWantedUnknown?: boolean;
  /** What the latest rollout changed. */
  fields?: FieldChange[];
  chartVersion?: string;
  /** When it came to be so, where the replica was not watching at that time. */
  since?: number;
  /** How the replica last saw it healthy. Commits that change nothing are not proposed. */
  lastHealthy?: Pick<Facts, 'revision' | 'fingerprint'>;
  causes: StoredCause[];
  holders: string[];
}

/** @param slice - The claim that the report was made for, if it is of a slice. */
export function factsOf(
  context: Context,
  { toolHistory, hooks, appliedObjectCauses, changedFields, slices }: ObservedRelease,
  report: ReleaseReport,
  slice?: Claim,
): Facts {
  const { ref, status, environment, fingerprint, lastChange, attempt, workloads } = report;
  const causes = causesToStore(report, ({ workload }) => readersOf(context, ref, workload, slice));
  const holders = slice ? [slice] : context.claims.claimsOn(ref).filter(claim => !claim.slice);
  return {
    ...{ status, environment, fingerprint, lastChange, attempt, workloads, hooks },
    ...recipientsOf(context, report, slice),
    revision: revisionOf(report),
    running: report.revision.running,
    isWantedUnknown: !report.revision.wanted && (status === 'failing' || status === 'outdated'),
    fields: changedFields[slices.indexOf(report) + 1],
    chartVersion: report.chart?.version,
    images: report.images.slice(0, 20),
    // It is the whole release's, with the deploys of a slice's neighbours.
    toolHistory: slice ? [] : toolHistory,
    appliedObjectCauses: causes.map(({ id }) => id).filter(id => appliedObjectCauses.includes(id)),
    causes,
    holders: holders.map(claim => claim.entityRef).sort(),
  };
}

function revisionOf({
  status,
  attempt,
  revision: { wanted, running },
}: ReleaseReport): string | undefined {
  const isUnsettled = status === 'progressing' || status === 'failing';
  if (!isUnsettled || attempt.phase === 'rolled-back') return running ?? wanted;
  // A newer commit may be waiting behind this attempt.
  const isBehind = wanted
    ? attempt.phase !== 'succeeded' && !attempt.revisions.includes(wanted)
    : attempt.phase === 'running';
  return (isBehind ? attempt.revisions[0] : undefined) ?? wanted ?? running;
}

function readersOf(
  { claims, settings }: Context,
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

/** Equal for two observations of which the second has nothing to add. */
export function signatureOf(facts: Facts): string {
  const { status, fingerprint, lastChange, workloads, holders } = facts;
  const { phase, id } = facts.attempt;
  // The attempt of a healthy release moves on with each commit.
  const attempt = status === 'healthy' && phase !== 'rolled-back' ? [] : [phase, id, facts.hooks];
  const causes = facts.causes.map(cause => [
    cause.id,
    cause.podCreatedAt,
    cause.events.length > 0,
    cause.logs.length,
  ]);
  const alarms = facts.alarms.map(({ owner, causeId }) => [owner, causeId]);
  return digest(
    JSON.stringify([status, fingerprint, lastChange, workloads, attempt, holders, causes, alarms]),
  );
}

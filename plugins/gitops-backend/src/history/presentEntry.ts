import { withLogLine } from '@gitops-health/core';
import type { HistoryEntry, PortalCause } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { PluginContext } from '../context';
import { type Deploy, type StoredCause, type Entry, type Subject, subjectId } from './records';

type Context = Pick<PluginContext, 'releases' | 'claims' | 'queries' | 'commits'>;

const NOT_SERVED = {
  recordedAt: undefined,
  fingerprint: undefined,
  isRollback: undefined,
  goodBefore: undefined,
  revisionBefore: undefined,
  failedDeploy: undefined,
};
const NOBODY = { entities: [], owners: [] };
const LOGS_OF_THE_GONE =
  'These lines need the permission to read logs, on an entity whose claim the cluster confirmed.';

/** A stored entry, with what this caller may see of it. They may read its subject. */
export async function presentEntry(
  context: Context,
  viewer: Viewer,
  subject: Subject,
  entry: Entry,
): Promise<Omit<HistoryEntry, 'ref' | 'cluster'>> {
  const { seq, at, endedAt, deploySeq, causes, ...fields } = entry as Entry & {
    deploySeq?: number;
  };
  const [first, ...others] = await Promise.all(
    causes.map(cause => presentCause(context, viewer, subject, cause)),
  );
  const idOf = (number: number): string => `${subjectId(subject).slice(0, 12)}-${number}`;
  return {
    id: idOf(seq),
    slice: subject.entityRef,
    at: new Date(at).toISOString(),
    endedAt: endedAt === undefined ? undefined : new Date(endedAt).toISOString(),
    origin: 'portal',
    ...fields,
    ...NOT_SERVED,
    ...(entry.type === 'deploy' && (await changesOf(context, viewer, subject, entry))),
    deployId: deploySeq === undefined ? undefined : idOf(deploySeq),
    diagnosis: first && { ...first, others },
  };
}

/** What a deploy changed is evidence, like events: a claim alone does not open it. */
async function changesOf(
  context: Context,
  viewer: Viewer,
  subject: Subject,
  { fields, revisionBefore, revision }: Deploy,
): Promise<Pick<HistoryEntry, 'fields' | 'commits'>> {
  const { ref } = subject;
  if (!(await viewer.seesEvidenceOf(ref, sliceOf(context, subject)?.[0])))
    return { fields: undefined };
  return { fields, commits: await context.commits.between(ref, [revisionBefore, revision]) };
}

function sliceOf({ claims }: Context, { ref, entityRef }: Subject): string[] | undefined {
  return entityRef
    ? claims.claimsOn(ref).find(claim => claim.entityRef === entityRef)?.slice
    : undefined;
}

async function presentCause(
  context: Context,
  viewer: Viewer,
  { ref, entityRef }: Subject,
  stored: StoredCause,
): Promise<PortalCause> {
  const {
    logReaders: _logReaders,
    confirmation: _confirmation,
    conditions,
    events,
    logs,
    ...cause
  } = stored;
  const bare = { ...cause, conditions: [], events: [], logs: [] };
  // Its evidence is put back below, by rules that also fit a release that is gone.
  const slice = sliceOf(context, { ref, entityRef });
  const shown = await context.queries.presentCause(viewer, bare, {
    ref,
    slice,
  });
  if (cause.release !== ref) return shown;
  if (shown.evidenceHidden && !(await wasConfirmed(context, viewer, 'read', stored))) return shown;

  const refusal = logs.length > 0 ? await logsRefusal(context, viewer, stored) : undefined;
  const whole = { ...shown, evidenceHidden: undefined, conditions, events, logs };
  if (!refusal) return withLogLine(whole);
  return { ...whole, logs: logs.map(log => ({ ...log, lines: undefined, error: refusal })) };
}

async function logsRefusal(
  context: Context,
  viewer: Viewer,
  stored: StoredCause,
): Promise<string | undefined> {
  const { release, workload } = stored;
  const exists = context.releases.status(release) !== undefined;
  const refusal = exists ? await viewer.logsRefusal(release, workload) : LOGS_OF_THE_GONE;
  return refusal && (await wasConfirmed(context, viewer, 'logs', stored)) ? undefined : refusal;
}

/** Once a workload has gone, what the cluster said of it at the time counts. */
async function wasConfirmed(
  { releases, claims }: Context,
  viewer: Viewer,
  right: 'read' | 'logs',
  { release, workload, logReaders, confirmation }: StoredCause,
): Promise<boolean> {
  const exists = releases.status(release) !== undefined;
  if (!viewer.seesEvidence) return false;
  if (exists && (!workload || claims.objectOf(release, workload))) return false;
  if (logReaders === 'unclaimed') return !exists && viewer.allows(right, []);
  // The entity's owner may have been edited since, so it is checked against the names again.
  if (await viewer.isConfirmed(right, logReaders, confirmation ?? NOBODY)) return true;
  return !confirmation && logReaders.length > 0 && viewer.readsAllLogs();
}

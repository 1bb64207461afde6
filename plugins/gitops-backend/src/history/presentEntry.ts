import type { HistoryEntry, PortalCause } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import type { PluginContext } from '../context';
import { type StoredCause, type StoredEntry, type Subject, subjectId } from './stored';

type Context = Pick<PluginContext, 'fleet' | 'claims' | 'queries'>;

const LOGS_OF_THE_GONE =
  'These lines need the permission to read logs, on an entity whose claim the cluster confirmed.';

/** A stored entry, with what this caller may see of it. They may read its subject. */
export async function presentEntry(
  context: Context,
  viewer: Viewer,
  subject: Subject,
  { seq, at, status, details, causes }: StoredEntry,
): Promise<Omit<HistoryEntry, 'ref' | 'cluster'>> {
  const [first, ...others] = await Promise.all(
    causes.map(cause => presentCause(context, viewer, subject, cause)),
  );
  return {
    id: `${subjectId(subject).slice(0, 12)}-${seq}`,
    slice: subject.entityRef,
    at: new Date(at).toISOString(),
    origin: 'portal',
    status,
    ...details,
    diagnosis: first && { ...first, others },
  };
}

async function presentCause(
  context: Context,
  viewer: Viewer,
  { ref }: Subject,
  stored: StoredCause,
): Promise<PortalCause> {
  const { logReaders: _logReaders, conditions, events, logs, ...cause } = stored;
  const bare = { ...cause, conditions: [], events: [], logs: [] };
  // Its evidence is put back below, by rules that also fit a release that is gone.
  const shown = await context.queries.presentCause(viewer, bare, { ref });
  if (cause.release !== ref) return shown;
  if (!viewer.seesEvidence) return { ...shown, evidenceHidden: true };

  const refusal = logs.length > 0 ? await logsRefusal(context, viewer, stored) : undefined;
  return {
    ...shown,
    evidenceHidden: undefined,
    conditions,
    events,
    logs: refusal ? logs.map(log => ({ ...log, lines: undefined, error: refusal })) : logs,
  };
}

/** The cluster's present word counts while there is a workload to carry it, and then its last. */
async function logsRefusal(
  { fleet, claims }: Context,
  viewer: Viewer,
  { release, workload, logReaders }: StoredCause,
): Promise<string | undefined> {
  const exists = fleet.status(release) !== undefined;
  if (exists && (!workload || claims.objectsOf(release).has(workload))) {
    return viewer.logsRefusal(release, workload);
  }
  if (exists && !(await viewer.logsRefusal(release, workload))) return undefined;
  const allowed =
    logReaders === 'unclaimed'
      ? !exists && (await viewer.allows('logs', []))
      : logReaders.length > 0 && (await viewer.allows('logs', logReaders));
  return allowed ? undefined : LOGS_OF_THE_GONE;
}

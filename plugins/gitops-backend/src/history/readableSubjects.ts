import { NotAllowedError } from '@backstage/errors';
import { releaseReadPermission } from '@gitops-health/plugin-gitops-common';
import type { Viewer } from '../access/Viewer';
import { slicesWithin } from '../claims/scopes';
import type { ReleaseScope } from '../claims/types';
import type { PluginContext } from '../context';
import type { HistoryReader, StoredSubject } from './HistoryReader';
import type { Subject } from './records';

export interface SubjectSources extends Pick<PluginContext, 'releases' | 'claims' | 'queries'> {
  reader: Pick<HistoryReader, 'subjectsOfRelease' | 'subjectsLastHeldBy'>;
}

/** The histories that a request is for. Throws where the caller may read none of it. */
export async function readableSubjects(
  sources: SubjectSources,
  viewer: Viewer,
  { ref, entity }: { ref?: string; entity?: string },
): Promise<Subject[]> {
  if (entity === undefined) return ref === undefined ? [] : ofRelease(sources, viewer, ref);
  const subjects = await ofEntity(sources, viewer, entity);
  return subjects.filter(subject => ref === undefined || subject.ref === ref);
}

async function ofEntity(
  sources: SubjectSources,
  viewer: Viewer,
  entityRef: string,
): Promise<Subject[]> {
  const { releases, queries, reader } = sources;
  const subjects: Subject[] = [];
  for (const holding of await queries.releasesOf(viewer, entityRef)) {
    subjects.push(...(await ofHolding(sources, viewer, holding, entityRef)));
  }
  // A first install that fails is often uninstalled at once, and its history is all that is left.
  const gone = (await reader.subjectsLastHeldBy(entityRef)).filter(
    ({ ref, state }) => state.removedAt !== undefined || releases.status(ref) === undefined,
  );
  if (gone.length === 0 || !(await viewer.allows('read', [entityRef]))) return subjects;
  const held = new Set(subjects.map(subject => subject.ref));
  return [...subjects, ...gone.filter(({ ref }) => !held.has(ref))];
}

async function ofRelease(sources: SubjectSources, viewer: Viewer, ref: string): Promise<Subject[]> {
  const stored = sources.releases.status(ref) ? [] : await sources.reader.subjectsOfRelease(ref);
  if (stored.length === 0) {
    return ofHolding(sources, viewer, { ref, ...(await viewer.requireRead(ref)) });
  }
  const readable = await ofGoneRelease(sources, viewer, stored);
  if (readable.length > 0) return readable;
  throw new NotAllowedError(
    `You need the permission ${releaseReadPermission.name} on an entity that claims ${ref}, or that claimed it last.`,
  );
}

async function ofHolding(
  { claims }: SubjectSources,
  viewer: Viewer,
  { ref, slice }: ReleaseScope,
  askedFor?: string,
): Promise<Subject[]> {
  if (!slice) return [{ ref }];
  const within = slicesWithin(claims.claimsOn(ref), slice).map(claim => claim.entityRef);
  const holders = askedFor && within.includes(askedFor) ? [askedFor] : within;
  return [...(await viewer.readableEntities(holders))].map(entityRef => ({ ref, entityRef }));
}

/** A release that is gone looks unclaimed, but still belongs to those who held it. */
async function ofGoneRelease(
  { claims }: SubjectSources,
  viewer: Viewer,
  stored: StoredSubject[],
): Promise<Subject[]> {
  const whole = stored.find(subject => !subject.entityRef);
  const sliceHolders = stored.flatMap(subject => subject.entityRef ?? []);
  const readable = await viewer.readableEntities(sliceHolders);
  if (whole) {
    const naming = claims.claimsOn(whole.ref).map(claim => claim.entityRef);
    const holders = [...whole.state.holders, ...naming];
    const readsSlices = holders.length > 0 || readable.size === sliceHolders.length;
    const readsWhole = readsSlices && (await viewer.allows('read', holders));
    if (readsWhole || (await viewer.readsEverything())) return [whole];
  }
  return stored.filter(({ entityRef }) => entityRef && readable.has(entityRef));
}

import { whereIsImage, type ReleaseOrigin } from '@gitops-health/core';
import {
  COMMIT_STATES,
  typedCommit,
  type Whereabouts,
  type WhereResponse,
} from '@gitops-health/plugin-gitops-common';
import type { ReleaseScope } from '../claims/types';
import { deployOrder } from './environments';
import type { Sources } from './types';

/** The caller must be allowed to read the targets. Releases that it does not affect are only counted. */
export async function whereAnswer(
  sources: Sources,
  targets: ReleaseScope[],
  text: string,
  { limit, waitMs }: { limit: number; waitMs: number },
): Promise<WhereResponse> {
  const found = await sources.fleet.origins(targets.map(({ ref, slice }) => ({ ref, slice })));
  const origins = found.flatMap(origin => origin ?? []);
  const { all, reading } = await whereabouts(sources, text, origins, waitMs);
  const place = ({ environment }: Whereabouts): number =>
    deployOrder(sources.settings.environments, environment);
  const affected = all
    .filter(({ state, detail }) => state !== 'not-affected' || detail)
    .sort((a, b) => COMMIT_STATES.indexOf(a.state) - COMMIT_STATES.indexOf(b.state));
  return {
    releases: affected.slice(0, limit).sort((a, b) => place(a) - place(b)),
    total: affected.length,
    notAffected: all.length - affected.length,
    reading,
  };
}

async function whereabouts(
  { commits }: Sources,
  text: string,
  origins: ReleaseOrigin[],
  waitMs: number,
): Promise<{ all: Whereabouts[]; reading: number }> {
  const hash = typedCommit(text);
  const ofImage = whereIsImage(text, origins) ?? [];
  if (!hash) return { all: ofImage, reading: 0 };
  const inGit = origins.filter(({ sources }) => sources.length > 0);
  const known = await commits.where(hash, inGit, waitMs);
  // An image is often tagged with a commit of the service's own code.
  const byRef = new Map(known.flatMap(({ value }) => (value ? [[value.ref, value]] : [])));
  for (const each of ofImage) {
    const inCommit = byRef.get(each.ref)?.state ?? 'unknown';
    if (inCommit === 'unknown' || inCommit === 'not-affected') byRef.set(each.ref, each);
  }
  return { all: [...byRef.values()], reading: known.filter(each => each.isReading).length };
}

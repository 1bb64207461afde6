// Argo CD names no commit for a source that it cannot render, so such a commit never arrives.
import type { Cause, ReleaseReport } from '../model';
import type { Subject } from './arrival';
import { causesOf } from './faults';

/** A release's failure to render a revision that its tool does not name. @public */
export function renderFailureOf(release: ReleaseReport): Cause | undefined {
  if (release.revision.wanted !== undefined) return undefined;
  return causesOf(release).find(
    cause => cause.release === release.ref && cause.category === 'rendering',
  );
}

/** One that was there before the gate may be what the wanted commit fixes, unless the checkout shows otherwise. */
export function renderFaultsOfDeploy({ release, before, observation }: Subject): Cause[] {
  const failure = renderFailureOf(release);
  if (!failure) return [];
  const isNew = !before || !renderFailureOf(before);
  return isNew || observation.unrenderable?.has(release.ref) ? [failure] : [];
}

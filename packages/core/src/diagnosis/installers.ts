// A kind that one release lacks may be one that another should have installed, by hooks that never ran.
import type { Judged, Releases } from './Releases';
import type { Problem } from '../health/Problem';
import { listed, named } from '../util/words';
import type { Link } from './verdict';

export function lackedKind({ problems }: Judged): Problem['lacksKind'] {
  return problems.find(({ lacksKind }) => lacksKind)?.lacksKind;
}

/** An empty folder looks the same as hooks alone, so the unsynced release must be a chart or have a name that fits. */
export function mayInstallFor({ release: idle }: Judged, dependant: Judged): boolean {
  const lacks = lackedKind(dependant);
  if (
    !lacks ||
    !idle.neverRan ||
    idle.destination.cluster !== dependant.release.destination.cluster
  )
    return false;
  const hints = ['crd', lacks.kind.toLowerCase(), lacks.group.split('.')[0]].filter(Boolean);
  const names = `${idle.id.name} ${idle.source?.path ?? ''}`.toLowerCase();
  return idle.neverRan === 'chart' || hints.some(hint => names.includes(hint));
}

export function likelyInstallers(releases: Releases, dependant: Judged): Judged[] {
  return releases.neverRun().filter(idle => mayInstallFor(idle, dependant));
}

export function likelyCause(releases: Releases, { problem, root }: Link): string | undefined {
  const dependant = problem.lacksKind && releases.get(root);
  const names =
    dependant &&
    listed(likelyInstallers(releases, dependant).map(({ release }) => named(release.id)));
  return names
    ? `The likely cause is ${names}, whose hooks have never run: if it should install this CRD, sync it first.`
    : undefined;
}

import type { Judged } from '../../fleet/Releases';
import { isKind } from '../../store/record';
import { neverRanHooks } from './application';
import { APPLICATION, type Application } from './kinds';

export function isHooksOnly({ release: { record } }: Judged): boolean {
  return (
    record !== undefined && isKind(record, APPLICATION) && neverRanHooks(record as Application)
  );
}

/** The kind that a release cannot apply, if there is one. */
export function lackedKind({ problems }: Judged): string | undefined {
  return problems.find(({ lacksKind }) => lacksKind)?.lacksKind?.kind;
}

/**
 * Whether an Application that never ran may be the one that should install a kind that another release
 * lacks. An empty folder looks the same as hooks alone, so that must be a chart or have a telling name.
 */
export function mayInstallFor(idle: Judged, needy: Judged): boolean {
  const lacks = needy.problems.find(({ lacksKind }) => lacksKind)?.lacksKind;
  const sameCluster = idle.release.destination.cluster === needy.release.destination.cluster;
  if (!lacks || !sameCluster || !isHooksOnly(idle)) return false;
  const { name, data } = idle.release.record as Application;
  const hints = ['crd', lacks.kind.toLowerCase(), lacks.group.split('.')[0]].filter(Boolean);
  const names = [name, ...data.sources.map(({ path }) => path)].join().toLowerCase();
  return data.isChart || hints.some(hint => names.includes(hint));
}

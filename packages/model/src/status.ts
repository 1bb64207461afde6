import { type Impact, IMPACTS, type Status, STATUSES } from './openapi.generated';

/** Sorts the worse status first. @public */
export function compareStatus(a: Status, b: Status): number {
  return STATUSES.indexOf(a) - STATUSES.indexOf(b);
}

/** Sorts the worse impact first, and no impact last. @public */
export function compareImpact(a: Impact | undefined, b: Impact | undefined): number {
  const rank = (impact: Impact | undefined): number =>
    impact ? IMPACTS.indexOf(impact) : IMPACTS.length;
  return rank(a) - rank(b);
}

/** The worst of some statuses, or `healthy` of none. @public */
export function worstStatus(statuses: Iterable<Status>): Status {
  let worst: Status = 'healthy';
  for (const status of statuses) {
    if (compareStatus(status, worst) < 0) worst = status;
  }
  return worst;
}

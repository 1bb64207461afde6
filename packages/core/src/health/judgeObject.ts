import { POD } from '../kinds/pods';
import { isWorkload } from '../kinds/workloads';
import type { Kinds } from '../store/Kinds';
import type { KindSpec } from '../store/KindSpec';
import { isKind, type GroupKind, type ObjectRecord } from '../store/record';
import type { Custom } from './conventions';
import { judgeCustom } from './custom';
import { withOwnGrace, type Judging } from './Judging';
import { NO_PROBLEMS, under, type Health } from './Problem';
import { REASONS } from './reasons';
import { terminatingProblem } from './terminating';

export type Check<Data = unknown> = (judging: Judging, record: ObjectRecord<Data>) => Health;

interface CheckedKind<Data> extends KindSpec<Data> {
  check?: Check<Data>;
}

/** Adds a health check to a row of the table of kinds. */
export function withCheck<Data>(kind: KindSpec<Data>, check: Check<Data>): KindSpec<Data> {
  const checked: CheckedKind<Data> = { ...kind, check };
  return checked;
}

/** Whether an object is healthy, starting or failing, and why. A kind without a check only has to exist. */
export function judgeObject(judging: Judging, record: ObjectRecord): Health {
  const own = withOwnGrace(judging, record);
  if (record.deletedAt !== undefined) return { problems: [terminatingProblem(own, record)] };
  return checkOf(own.view.kinds, record)?.(own, record) ?? NO_PROBLEMS;
}

/** Undefined for a kind whose objects only have to exist. */
export function checkOf(kinds: Kinds, kind: GroupKind): Check | undefined {
  const { check, byConvention }: CheckedKind<unknown> = kinds.spec(kind);
  return check ?? (byConvention ? (judgeCustomAndOwned as Check) : undefined);
}

/** An operator's resource may own a workload that says why it is unhealthy, or that contradicts its Ready. */
function judgeCustomAndOwned(judging: Judging, custom: Custom): Health {
  const health = judgeCustom(judging, custom);
  const claimsHealthy = health.problems.length === 0;
  const owned = judging.view
    .owned(custom)
    // The bare Pods of one that says it is healthy may be runs that are free to fail.
    .filter(each => isWorkload(each) && !(claimsHealthy && isKind(each, POD)))
    .map(workload => judgeObject(judging, workload));
  // Its Jobs and Pods that have ended are its history.
  const cause = owned.find(
    ({ problems, replicas }) =>
      replicas &&
      problems.some(({ status, reason }) => status === 'failing' && reason !== REASONS.RunFailed),
  );
  if (!cause) return health;
  const conditions = health.problems.flatMap(problem => problem.conditions ?? []);
  const problems = cause.problems.map(problem => ({
    ...problem,
    conditions: [...(problem.conditions ?? []), ...conditions],
  }));
  return { problems: under(custom, problems), replicas: cause.replicas };
}

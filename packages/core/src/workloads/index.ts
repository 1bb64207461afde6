import { isInTable, kindSpec } from '../kinds';
import { isCustomGroup } from '../kinds/custom';
import { CLAIM, CRD, INGRESS, SERVICE } from '../kinds/infrastructure';
import { POD } from '../kinds/pods';
import { CERTIFICATE, EXTERNAL_SECRET } from '../kinds/secretWriters';
import * as workloads from '../kinds/workloads';
import { isKind, kindKey, type GroupKind, type ObjectRecord } from '../store/record';
import { judgeArgoRollout } from './argoRollout';
import { type Custom } from './conventions';
import { judgeCronJob } from './cronJob';
import { judgeCustom } from './custom';
import { judgeDaemonSet } from './daemonSet';
import { judgeDeployment } from './deployment';
import { judgeAddress, judgeClaim, judgeCrd } from './infrastructure';
import { judgeJob } from './job';
import { withOwnGrace, type Judging } from './Judging';
import { judgePod } from './pod';
import { under, WELL, type Health } from './Problem';
import { judgeReplicaSet } from './replicaSet';
import { judgeSecretWriter } from './secretWriter';
import { judgeStatefulSet } from './statefulSet';
import { terminatingProblem } from './terminating';

// The store files a record under its kind, so each judge gets the data of its own.
type Judge = (judging: Judging, record: never) => Health;

const JUDGES = new Map(
  (
    [
      [workloads.DEPLOYMENT, judgeDeployment],
      [workloads.STATEFUL_SET, judgeStatefulSet],
      [workloads.DAEMON_SET, judgeDaemonSet],
      [workloads.REPLICA_SET, judgeReplicaSet],
      [workloads.REPLICATION_CONTROLLER, judgeReplicaSet],
      [workloads.JOB, judgeJob],
      [workloads.CRON_JOB, judgeCronJob],
      [workloads.ROLLOUT, judgeArgoRollout],
      [POD, judgePod],
      [CLAIM, judgeClaim],
      [SERVICE, judgeAddress],
      [INGRESS, judgeAddress],
      [CRD, judgeCrd],

      [CERTIFICATE, judgeSecretWriter],
      [EXTERNAL_SECRET, judgeSecretWriter],
    ] as [GroupKind, Judge][]
  ).map(([kind, judge]) => [kindKey(kind), judge]),
);

/** Whether an object is well, starting or failing, and why. A kind without a judge only has to exist. */
export function judgeObject(judging: Judging, record: ObjectRecord): Health {
  const own = withOwnGrace(judging, record);
  if (record.deletedAt !== undefined) return { problems: [terminatingProblem(own, record)] };
  return judgeOf(record)?.(own, record as never) ?? WELL;
}

function judgeOf(kind: GroupKind): Judge | undefined {
  return (
    JUDGES.get(kindKey(kind)) ?? (kindSpec(kind).byConvention ? judgeCustomAndOwned : undefined)
  );
}

/** An operator's resource may own a workload that says why it is not well, or that belies its Ready. */
function judgeCustomAndOwned(judging: Judging, custom: Custom): Health {
  const health = judgeCustom(judging, custom);
  const claimsWell = health.problems.length === 0;
  const owned = judging.view
    .owned(custom)
    // The bare Pods of one that says it is well may be runs that are free to fail.
    .filter(each => isWorkload(each) && !(claimsWell && isKind(each, POD)))
    .map(workload => judgeObject(judging, workload));
  // Its Jobs and Pods that have ended are its history.
  const cause = owned.find(
    ({ problems, replicas }) =>
      replicas &&
      problems.some(({ status, reason }) => status === 'failing' && reason !== 'RunFailed'),
  );
  if (!cause) return health;
  const conditions = health.problems.flatMap(problem => problem.conditions ?? []);
  const problems = cause.problems.map(problem => ({
    ...problem,
    conditions: [...(problem.conditions ?? []), ...conditions],
  }));
  return { problems: under(custom, problems), replicas: cause.replicas };
}

export function hasJudge(kind: GroupKind): boolean {
  return judgeOf(kind) !== undefined;
}

export function isOutsideTable(kind: GroupKind): boolean {
  return !isInTable(kind) && isCustomGroup(kind.group);
}

/** Whether objects of this kind run Pods. */
export function isWorkload(kind: GroupKind): boolean {
  return Boolean(kindSpec(kind).workload) || isKind(kind, workloads.ROLLOUT);
}

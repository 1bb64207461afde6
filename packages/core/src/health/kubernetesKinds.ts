import { customKind } from '../kinds/custom';
import { CRD, NAMESPACE, NODE, WEBHOOK_KINDS } from '../kinds/infrastructure';
import { POD } from '../kinds/pods';
import { QUOTA } from '../kinds/quotas';
import { RBAC_KINDS } from '../kinds/rbac';
import { CLAIM, STORAGE_CLASS, VOLUME } from '../kinds/storage';
import {
  API_SERVICE,
  ENDPOINT_SLICE,
  ENDPOINTS,
  gatewayRouteKind,
  INGRESS,
  isGatewayRoute,
  SERVICE,
} from '../kinds/traffic';
import {
  CONTROLLER_REVISION,
  CRON_JOB,
  DAEMON_SET,
  DEPLOYMENT,
  JOB,
  REPLICA_SET,
  REPLICATION_CONTROLLER,
  ROLLOUT,
  STATEFUL_SET,
} from '../kinds/workloads';
import { EVENT } from '../store/events';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind } from '../store/record';
import { judgeArgoRollout } from './argoRollout';
import { judgeCronJob } from './cronJob';
import { judgeDaemonSet } from './daemonSet';
import { judgeDeployment } from './deployment';
import { judgeClaim, judgeCrd } from './infrastructure';
import { judgeJob } from './job';
import { withCheck } from './judgeObject';
import { judgePod } from './pod';
import { judgeReplicaSet } from './replicaSet';
import { judgeStatefulSet } from './statefulSet';
import {
  judgeApiService,
  judgeGatewayRoute,
  judgeIngress,
  judgeService,
  judgeWebhooks,
} from './traffic/checks';

/** The kinds that are read whatever the tool, with their health checks. The most important come first. */
export const KUBERNETES_KINDS: readonly KindSpec[] = [
  withCheck(DEPLOYMENT, judgeDeployment),
  withCheck(STATEFUL_SET, judgeStatefulSet),
  withCheck(DAEMON_SET, judgeDaemonSet),
  withCheck(REPLICA_SET, judgeReplicaSet),
  withCheck(REPLICATION_CONTROLLER, judgeReplicaSet),
  CONTROLLER_REVISION,
  withCheck(JOB, judgeJob),
  withCheck(CRON_JOB, judgeCronJob),
  withCheck(ROLLOUT, judgeArgoRollout),
  withCheck(POD, judgePod),
  EVENT,
  NAMESPACE,
  NODE,
  withCheck(SERVICE, judgeService),
  ENDPOINT_SLICE,
  ENDPOINTS,
  withCheck(INGRESS, judgeIngress),
  withCheck(API_SERVICE, judgeApiService),
  withCheck(CLAIM, judgeClaim),
  VOLUME,
  QUOTA,
  STORAGE_CLASS,
  withCheck(CRD, judgeCrd),
  ...WEBHOOK_KINDS.map(kind => withCheck(kind, judgeWebhooks)),
  ...RBAC_KINDS,
];

/** The row for a custom kind that has none of its own. */
export function fallbackKind(kind: GroupKind): KindSpec {
  return isGatewayRoute(kind)
    ? withCheck(gatewayRouteKind(kind), judgeGatewayRoute)
    : customKind(kind);
}

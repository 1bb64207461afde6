// The health checks of the kinds through which requests pass.
import type { CustomData } from '../../kinds/custom';
import type { WebhooksData } from '../../kinds/infrastructure';
import { SERVICE, type AddressData, type Backend, type RouteData } from '../../kinds/traffic';
import { conditionIs, type ObjectId, type ObjectRecord } from '../../store/record';
import { latest, present, unique } from '../../util/collections';
import { gist, named } from '../../util/words';
import { judgeCustom } from '../custom';
import { judgeAddress } from '../infrastructure';
import { afterGrace, type Judging } from '../Judging';
import { kubectl } from '../kubectl';
import { NO_PROBLEMS, problemOf, reported, type Health, type Problem } from '../Problem';
import { backendProblems, serviceOf } from './backends';
import { REASONS } from '../reasons';
import { proxiesToPods, serviceProblems } from './service';
import {
  countsOf,
  endpointsOf,
  forWorkloads,
  isApplied,
  namespaceTargets,
  ownSelected,
  readySince,
  selectedBy,
  type Service,
  type Target,
} from './targets';

function ifAny(problems: Problem[]): Health | undefined {
  return problems.length > 0 ? { problems } : undefined;
}

export function judgeService(judging: Judging, service: Service): Health {
  return ifAny(serviceProblems(judging, service)) ?? judgeAddress(judging, service);
}

export function judgeIngress(
  judging: Judging,
  ingress: ObjectRecord<AddressData & RouteData>,
): Health {
  return ifAny(backendProblems(judging, ingress)) ?? judgeAddress(judging, ingress);
}

export function judgeGatewayRoute(
  judging: Judging,
  route: ObjectRecord<CustomData & RouteData>,
): Health {
  return ifAny(backendProblems(judging, route)) ?? judgeCustom(judging, route);
}

export function judgeApiService(judging: Judging, api: ObjectRecord<RouteData>): Health {
  return ifAny(backendProblems(judging, api)) ?? ifAny(unavailable(judging, api)) ?? NO_PROBLEMS;
}

export function judgeWebhooks(judging: Judging, configuration: ObjectRecord<WebhooksData>): Health {
  const { webhooks, editedAt } = configuration.data;
  const backends = present(webhooks.map(({ service }) => service));
  const required = present(webhooks.map(({ service, failsOpen }) => !failsOpen && service));
  const missing = backendProblems(judging, { ...configuration, data: { backends, editedAt } });
  if (missing.length > 0) {
    return {
      problems:
        required.length > 0 ? missing : missing.map(each => ({ ...each, impact: 'degraded' })),
    };
  }
  const services = unique(
    present(required.map(each => visibleService(judging, configuration, each))),
  );
  return { problems: services.flatMap(service => withoutPods(judging, configuration, service)) };
}

function visibleService({ view }: Judging, from: ObjectId, backend: Backend): Service | undefined {
  const lookup = view.find(serviceOf(from, backend), SERVICE);
  return lookup.state === 'found' ? lookup.record : undefined;
}

/** The release's own Service is at fault, and its problem names the cause. */
function isServiceAtFault(judging: Judging, service: Service): boolean {
  return isApplied(judging, service) && serviceProblems(judging, service).length > 0;
}

function unavailable(judging: Judging, api: ObjectRecord<RouteData>): Problem[] {
  const condition = conditionIs(api, 'Available', 'False');
  if (!condition) return [];
  const [service] = present(api.data.backends.map(each => visibleService(judging, api, each)));
  const own = service ? ownSelected(judging, service) : [];
  const awaitsPods = own.map(countsOf).some(({ wanted, available }) => wanted && available === 0);
  if (service && (awaitsPods || isServiceAtFault(judging, service))) return [];
  const targets = service ? selectedBy(service, namespaceTargets(judging.view, service) ?? []) : [];
  const problem = problemOf(REASONS.APIServiceUnavailable, {
    summary: `${named(api)} is not available: ${gist(condition.message)}.`,
    path: [api],
    command: kubectl('describe', api),
    since: latest([condition.at, readySince(targets)]),
    conditions: reported(api, condition),
  });
  return forWorkloads(judging, afterGrace(judging, problem), targets);
}

function withoutPods(
  judging: Judging,
  configuration: ObjectRecord<WebhooksData>,
  service: Service,
): Problem[] {
  const endpoints = endpointsOf(judging.view, service);
  if (!proxiesToPods(service) || endpoints.some(({ anyReady }) => anyReady)) return [];
  // Pods that are wanted but not ready are their workload's problem.
  const wantsPods = (targets: Target[]): boolean =>
    selectedBy(service, targets).some(target => countsOf(target).wanted !== 0);
  if (wantsPods(ownSelected(judging, service))) return [];
  const all = namespaceTargets(judging.view, service);
  if (!all || wantsPods(all) || isServiceAtFault(judging, service)) return [];
  const problem = problemOf(REASONS.WebhookHasNoPods, {
    summary: `No Pod is behind ${named(service)}, so every request that ${named(configuration)} covers is refused.`,
    path: [configuration, service],
    command: kubectl('describe', service),
    since: latest([
      configuration.data.editedAt,
      configuration.createdAt,
      ...endpoints.map(({ writtenAt }) => writtenAt),
    ]),
  });
  return forWorkloads(judging, afterGrace(judging, problem), selectedBy(service, all));
}

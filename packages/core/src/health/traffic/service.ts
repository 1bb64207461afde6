// Whether a Service leads to the ready Pods that it is meant for.
import { latest } from '../../util/collections';
import { counted, named } from '../../util/words';
import { afterGrace, type Judging } from '../Judging';
import { kubectl } from '../kubectl';
import { problemOf, type Problem } from '../Problem';
import type { Mismatch } from './Mismatch';
import { fits, portMismatches } from './ports';
import { REASONS } from '../reasons';
import { selectorMismatch, wrongPodsMismatch } from './selector';
import {
  countsOf,
  endpointsOf,
  forWorkloads,
  namespaceTargets,
  ownSelected,
  readyPods,
  readySince,
  selectedBy,
  type Service,
  type Target,
} from './targets';

/** An older snapshot has no ports, and does not say which Services are headless. */
export function proxiesToPods({ data }: Service): boolean {
  return !data.dnsOnly && data.ports.length > 0 && Object.keys(data.selector).length > 0;
}

export function serviceProblems(judging: Judging, service: Service): Problem[] {
  if (!proxiesToPods(service) || fitsOwnWorkloads(judging, service)) return [];
  return serviceMismatches(judging, service).flatMap(({ reason, targets, since, ...facts }) => {
    if (!reason) return [];
    const problem = problemOf(reason, {
      ...facts,
      path: [service],
      command: kubectl('describe', service),
      since: latest([since, service.data.editedAt, service.createdAt, readySince(targets)]),
    });
    return forWorkloads(judging, afterGrace(judging, problem), targets);
  });
}

/** The usual case, which needs no look at the rest of the namespace. */
function fitsOwnWorkloads(judging: Judging, service: Service): boolean {
  const { view } = judging;
  const own = ownSelected(judging, service);
  if (own.length === 0 || portMismatches(view, service, own).some(({ reason }) => reason))
    return false;
  if (lacksAllPorts(service, own) && !lacksAllPorts(service, judging.templates)) return false;
  const endpoints = endpointsOf(view, service);
  return (
    endpoints.length === 0 ||
    endpoints.some(({ anyReady }) => anyReady) ||
    own.every(target => countsOf(target).available === 0)
  );
}

/** Then no Pod in the rest of the namespace could give a warning about its selector or ports. */
export function hasOwnTargetForEachPort(judging: Judging, service: Service): boolean {
  const own = ownSelected(judging, service);
  return service.data.ports.every(port => own.some(({ ports }) => fits(port, ports)));
}

function lacksAllPorts({ data }: Service, targets: readonly Pick<Target, 'ports'>[]): boolean {
  return !data.ports.some(port => targets.some(({ ports }) => fits(port, ports)));
}

export function serviceMismatches(judging: Judging, service: Service): Mismatch[] {
  const { view } = judging;
  const all = proxiesToPods(service) && namespaceTargets(view, service);
  if (!all) return [];
  const targets = selectedBy(service, all);
  const endpoints = endpointsOf(view, service);
  const hasEndpoint = endpoints.some(({ anyReady }) => anyReady);
  if (targets.length === 0) {
    // A dump that was made with a label selector may lack the Pods that the endpoints show.
    const mismatch = !hasEndpoint && selectorMismatch(judging, service, all);
    return mismatch ? [mismatch] : [];
  }

  const wrongPods = lacksAllPorts(service, targets) && wrongPodsMismatch(judging, service, all);
  if (wrongPods) return [wrongPods];

  // Until a Pod is ready, the workload's own state says more.
  const ready = readyPods(targets);
  if (ready.length === 0) return [];
  const ofPorts = portMismatches(view, service, targets);
  if (hasEndpoint || endpoints.length === 0 || ofPorts.some(({ reason }) => reason)) return ofPorts;
  return [
    {
      reason: REASONS.NoReadyEndpoints,
      summary: `${named(service)} has no ready endpoints, though it selects ${counted(ready.length, 'ready Pod')}.`,
      targets,
      since: latest(endpoints.map(({ writtenAt }) => writtenAt)),
    },
  ];
}

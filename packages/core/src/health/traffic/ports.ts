// Whether a Service's ports lead to ports of the Pods that it selects.
import type { PodPort, PortRef } from '../../kinds/ports';
import { SERVICE, type ServicePort } from '../../kinds/traffic';
import { CONTROLLER_REVISION, REPLICA_SET, type RevisionData } from '../../kinds/workloads';
import { namespaceKey } from '../../store/indexKeys';
import { isKind } from '../../store/record';
import type { View } from '../../store/View';
import { present, uniqueBy } from '../../util/collections';
import { likenessTo } from '../../util/nearestRefs';
import { listed, named } from '../../util/words';
import type { Mismatch } from './Mismatch';
import { REASONS } from '../reasons';
import { selectedBy, workloadsOf, type Service, type Target } from './targets';

/** DNS, NTP, SNMP, syslog, Jaeger and StatsD. Charts often declare these with no protocol, which reads as TCP. */
const USUALLY_UDP: PortRef[] = [53, 123, 161, 162, 514, 5775, 6831, 6832, 8125, 9125];

function isPort({ name, number }: PodPort, ref: PortRef): boolean {
  return ref === number || ref === name;
}

export function fits({ target, protocol }: ServicePort, ports: readonly PodPort[]): boolean {
  return ports.some(port => isPort(port, target) && port.protocol === protocol);
}

/** `http (8080) and 9090`, the one that is most like `wanted` first. */
export function portList(
  ports: readonly Pick<PodPort, 'name' | 'number'>[],
  wanted: PortRef,
): string {
  const likeness = likenessTo(String(wanted));
  const score = ({ name = '', number }: (typeof ports)[number]): number =>
    likeness(typeof wanted === 'string' ? name : String(number));
  const sorted = uniqueBy(ports, ({ number }) => String(number)).sort(
    (a, b) => score(b) - score(a),
  );
  return listed(sorted.map(({ name, number }) => (name ? `${name} (${number})` : `${number}`)));
}

/** A port has to fit only one target, because the Pods differ during a rollout. */
export function portMismatches(
  view: View,
  service: Service,
  targets: readonly Target[],
): Mismatch[] {
  const { ports } = service.data;
  const found = present(
    ports
      .filter(port => !targets.some(target => fits(port, target.ports)))
      .map(port => portMismatch(view, service, port, targets)),
  );
  const isDown = found.filter(({ reason }) => reason).length === ports.length;
  return found.map(mismatch => ({ ...mismatch, impact: isDown ? 'down' : 'degraded' }));
}

function portMismatch(
  view: View,
  service: Service,
  port: ServicePort,
  targets: readonly Target[],
): Mismatch | undefined {
  const { target, protocol } = port;
  const known = targets.flatMap(({ ports }) => ports);
  // A container may listen on any port, so a number says nothing against one that declares none.
  if (typeof target === 'number' && known.length === 0) return undefined;
  const pods = `the Pods of ${listed(workloadsOf(view, targets).map(named))}`;
  const sends = `${named(service)} sends port ${port.port} to targetPort ${JSON.stringify(target)}`;

  const same = known.filter(each => isPort(each, target));
  const declared = same.find(({ probed }) => !probed) ?? same.at(0);
  if (declared) {
    // A server that speaks both protocols, as for DNS or HTTP/3, often declares only one.
    const isTwin = view
      .list(namespaceKey(service.cluster, service.namespace), SERVICE)
      .filter(each => selectedBy(each, targets).length > 0)
      .some(({ data }) => data.ports.some(other => fits(other, [declared])));
    if (typeof target === 'number' && isTwin) return undefined;
    if (protocol === 'UDP' && USUALLY_UDP.includes(target)) return undefined;
    return {
      reason: declared.probed ? undefined : REASONS.ProtocolMismatch,
      summary: `${sends} with protocol ${protocol}, but ${pods} ${declared.probed ? 'probe' : 'declare'} that port as ${declared.protocol}.`,
      advice: REASONS.ProtocolMismatch.advice,
      targets,
    };
  }

  const theirs = known.length > 0 ? `have only ${portList(known, target)}` : 'declare no ports';
  if (typeof target === 'string') {
    return {
      reason: REASONS.TargetPortMismatch,
      summary: `${sends}, but no container port has that name: ${pods} ${theirs}.`,
      advice: `Set targetPort to the name or number of a container port, or name that port "${target}".`,
      targets,
    };
  }
  const before = howItFitted(view, port, targets);
  return {
    reason: before ? REASONS.TargetPortMismatch : undefined,
    summary: `${sends}, but ${pods} ${theirs}.${before ? ` ${before}` : ''}`,
    advice: `Set targetPort to the port on which the container listens. If that is ${target}, add it to the container’s ports.`,
    targets,
  };
}

/** A sentence, if a change of the Service or the last rollout made the ports differ. */
function howItFitted(
  view: View,
  port: ServicePort,
  targets: readonly Target[],
): string | undefined {
  const former = port.formerTargets?.find(target =>
    targets.some(({ ports }) => fits({ ...port, target }, ports)),
  );
  if (former) return `The targetPort was ${JSON.stringify(former)} before.`;
  const fitted = targets.some(({ record }) => {
    const [, previous] = view
      .owned<RevisionData>(record)
      .filter(each => isKind(each, REPLICA_SET) || isKind(each, CONTROLLER_REVISION))
      .sort((a, b) => b.data.revision - a.data.revision);
    return fits(port, previous?.data.ports.filter(({ probed }) => !probed) ?? []);
  });
  return fitted ? `They declared port ${port.target} until the last rollout.` : undefined;
}

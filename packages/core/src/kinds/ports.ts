import type { Fields } from '../store/Fields';
import { internValue } from '../store/intern';

/** A port's number, or its name. */
export type PortRef = number | string;

/** A port on which a Pod is known to listen. */
export interface PodPort {
  number: number;
  protocol: string;
  name?: string;
  /** It comes from a probe, and not from the container's `ports`. */
  probed?: boolean;
}

const PROBES = ['startupProbe', 'readinessProbe', 'livenessProbe'];
const HANDLERS = ['httpGet', 'tcpSocket', 'grpc'];

export function portRef(object: Fields, ...path: string[]): PortRef | undefined {
  const text = object.string(...path);
  return text && /^\d+$/.test(text) ? Number(text) : text;
}

/** `pod` is a Pod, or a template for one. */
export function trimPodPorts(pod: Fields): PodPort[] {
  const ports: PodPort[] = [];
  for (const container of [
    ...pod.list('spec', 'containers'),
    ...pod.list('spec', 'initContainers'),
  ]) {
    for (const port of container.list('ports')) {
      const number = port.number('containerPort');
      const protocol = port.string('protocol') ?? 'TCP';
      if (number) ports.push({ number, protocol, name: port.string('name') });
    }
    for (const probe of PROBES) {
      for (const handler of HANDLERS) {
        const number = portRef(container, probe, handler, 'port');
        if (typeof number === 'number') ports.push({ number, protocol: 'TCP', probed: true });
      }
    }
  }
  return internValue(ports);
}

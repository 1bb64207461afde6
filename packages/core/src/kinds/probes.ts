import type { Fields } from '../store/Fields';
import { SECOND } from '../util/duration';
import { portRef, type PortRef } from './ports';

export type ProbeType = 'startup' | 'liveness' | 'readiness';

/** Times are in milliseconds. Its path and its command are not kept, since they may hold a secret. */
export interface Probe {
  /** Absent for a command. */
  protocol?: 'HTTP' | 'HTTPS' | 'TCP' | 'gRPC';
  port?: PortRef;

  delay: number;
  period: number;
  timeout: number;
  failureThreshold: number;
}

export function trimProbe(probe: Fields): Probe | undefined {
  if (!probe.has()) return undefined;
  const http = probe.string('httpGet', 'scheme') === 'HTTPS' ? 'HTTPS' : 'HTTP';
  const [handler, protocol] =
    (
      [
        ['httpGet', http],
        ['tcpSocket', 'TCP'],
        ['grpc', 'gRPC'],
      ] as const
    ).find(([name]) => probe.has(name)) ?? [];
  return {
    protocol,
    port: handler && portRef(probe, handler, 'port'),

    delay: (probe.number('initialDelaySeconds') ?? 0) * SECOND,
    period: (probe.number('periodSeconds') ?? 10) * SECOND,
    timeout: (probe.number('timeoutSeconds') ?? 1) * SECOND,
    failureThreshold: probe.number('failureThreshold') ?? 3,
  };
}

/** How long a probe lets a container take to start. */
export function probeWindow(probe: Probe | undefined): number {
  return probe ? probe.delay + probe.period * probe.failureThreshold : 0;
}

// Which probe fails, with what error, and which of its settings is the likely mistake.
import type { Container, Pod, Run } from '../kinds/pods';
import { probeWindow, type Probe, type ProbeType } from '../kinds/probes';
import type { EventRecord } from '../store/events';
import type { View } from '../store/View';
import { SECOND } from '../util/duration';
import { gist, listed } from '../util/words';
import { KUBELET, PROBE } from './messages';

export interface ProbeFailure {
  type: ProbeType;
  /** Goes on from "fails its liveness probe": the probe's error, and the likely mistake. */
  detail: string;
  advice: string;
  /** Empty where only the timing or the spec points to the probe. */
  events: EventRecord[];
}

/** After SIGTERM or SIGKILL. */
const SIGNALLED = [137, 143];
/** The kubelet's times are whole seconds, and a program takes a moment to stop. */
const SLACK = 3 * SECOND;
const TERMINATION_GRACE = 30 * SECOND;

/** The liveness or startup probe that ended a run, if one did. */
export function killingProbe(
  view: View,
  pod: Pod,
  container: Container,
  run: Run | undefined,
): ProbeFailure | undefined {
  if (run?.startedAt === undefined || run.finishedAt === undefined) return undefined;
  if (run.reason === 'OOMKilled') return undefined;
  const { exitCode, startedAt, finishedAt } = run;
  const ranFor = finishedAt - startedAt;
  const isSignalled = SIGNALLED.includes(exitCode);
  const killers = (['startup', 'liveness'] as const).flatMap(type => {
    const probe = container.spec.probes[type];
    if (!probe || ranFor < probeWindow(probe) - probe.period - SLACK) return [];
    const stopping = probe.timeout + SLACK + (isSignalled ? TERMINATION_GRACE : 0);
    const neverPassed = ranFor <= probeWindow(probe) + stopping;
    const events = probeEvents(view, pod, container, type);
    const failedInRun = (events[0]?.data.lastAt ?? 0) >= startedAt;
    // Events are throttled and expire, and a program may answer SIGTERM with any exit code.
    const isKiller = neverPassed
      ? events.length > 0 || isSignalled
      : failedInRun && (isSignalled || exitCode === 0 || failedUntil(events[0], probe, finishedAt));
    return isKiller ? describeFailure(pod, type, probe, events, neverPassed) : [];
  });
  return killers.find(({ events }) => events.length > 0) ?? killers[0];
}

/** The container still listened, and failed the probe often enough, just as it ended. */
function failedUntil({ data }: EventRecord, probe: Probe, end: number): boolean {
  return (
    data.count >= probe.failureThreshold &&
    Math.abs(end - (data.lastAt ?? 0)) <= SLACK &&
    !PROBE.notListening.test(data.message)
  );
}

/** The probe that keeps a running container from being ready. */
export function unreadyProbe(view: View, pod: Pod, container: Container): ProbeFailure {
  const { probes } = container.spec;
  const [startup, readiness] = (['startup', 'readiness'] as const).map(type =>
    probeEvents(view, pod, container, type),
  );
  // The readiness probe runs only once the startup probe has passed.
  const isStarting =
    probes.startup && (!probes.readiness || (startup.length > 0 && readiness.length === 0));
  const type = isStarting ? 'startup' : 'readiness';
  return describeFailure(pod, type, probes[type], isStarting ? startup : readiness, false);
}

function probeEvents(view: View, pod: Pod, { spec }: Container, type: ProbeType): EventRecord[] {
  return view
    .warnings(pod)
    .filter(
      ({ data }) =>
        (data.container ?? spec.name) === spec.name &&
        KUBELET.probeFailed.exec(data.message)?.[1].toLowerCase() === type,
    );
}

function describeFailure(
  pod: Pod,
  type: ProbeType,
  probe: Probe | undefined,
  events: EventRecord[],
  killedAtStart: boolean,
): ProbeFailure {
  const errors = events.map(({ data }) => KUBELET.probeFailed.exec(data.message)![2]);
  // Each restart refuses connections for a moment, which hides the error that matters.
  const error = errors.find(each => !PROBE.notListening.test(each)) ?? errors[0] ?? '';
  const [mistake, advice] = (probe && likelyMistake(pod, probe, error, killedAtStart)) ?? [
    undefined,
    `Read the container’s log to see why it does not pass, and check the ${type} probe’s port and path. If it is only slow to start, allow more time with a startup probe.`,
  ];
  const detail = `${error && `: ${gist(error)}`}${mistake ? `; ${mistake}` : ''}`;
  return { type, detail, advice, events };
}

function likelyMistake(
  pod: Pod,
  probe: Probe,
  error: string,
  killedAtStart: boolean,
): [mistake: string, advice: string] | undefined {
  const { port, protocol } = probe;
  const declared = pod.data.ports.filter(each => !each.probed && each.protocol === 'TCP');
  const target = declared.find(
    ({ number, name }) => port !== undefined && [number, name].includes(port),
  );
  const status = Number(PROBE.httpStatus.exec(error)?.[1]);
  const isClosed = PROBE.notListening.test(error);
  const isSilent = PROBE.timedOut.test(error);

  // A container may listen on a port that it does not declare, so any answer clears a number.
  const isUnanswered = declared.length > 0 && (!error || isClosed || isSilent);
  if (port !== undefined && !target && (typeof port === 'string' || isUnanswered)) {
    const ports = declared.map(({ number, name }) => (name ? `${number} (${name})` : `${number}`));
    return [
      `the probe’s port ${port} is probably wrong, since the Pod declares ${listed(ports) || 'no port'}`,
      'Set the probe’s port to the one that the container listens on.',
    ];
  }
  if (protocol && hasWrongProtocol(pod, probe, error, target?.name)) {
    return [
      `the probe’s protocol is probably wrong, since port ${port} does not answer in ${protocol}`,
      'Make the probe match what the port serves: httpGet with the scheme HTTP or HTTPS, grpc, or tcpSocket.',
    ];
  }
  if ([401, 403, 404].includes(status)) {
    return [
      'the probe’s path is probably wrong',
      'Set the probe’s path to a health endpoint that exists and needs no login.',
    ];
  }
  // The kubelet's gRPC client reports a closed port and another protocol alike.
  const orNotGrpc = protocol === 'gRPC' ? ', or the port does not serve gRPC' : '';
  if (isClosed && killedAtStart) {
    return [
      `the probe gives up after ${probeWindow(probe) / SECOND} s, which may be too early (initialDelaySeconds is ${probe.delay / SECOND}), since nothing listens on port ${port} yet${orNotGrpc}`,
      'Check in the log whether the container was still starting, and on which port it listens. If it needs more time, raise initialDelaySeconds or failureThreshold, or add a startup probe.',
    ];
  }
  if (isClosed && orNotGrpc) {
    return [
      `nothing listens on port ${port}${orNotGrpc}`,
      'Check in the log on which port the container listens, and with which protocol.',
    ];
  }
  if (!isSilent) return undefined;
  return [
    `no answer comes within the probe’s timeout of ${probe.timeout / SECOND} s`,
    'Check whether the container hangs or is short of CPU. If its health check is only slow, raise timeoutSeconds.',
  ];
}

function hasWrongProtocol(
  pod: Pod,
  { port, protocol }: Probe,
  error: string,
  portName = '',
): boolean {
  if (PROBE.wrongProtocol.test(error)) return true;
  if (protocol === 'TCP' || PROBE.httpStatus.test(error)) return false;
  const others = pod.data.containers
    .flatMap(({ spec }) => Object.values(spec.probes))
    .flatMap(other => (other && other.port === port ? (other.protocol ?? []) : []));
  const isClosed = PROBE.notListening.test(error);
  if (protocol === 'gRPC') return isClosed && others.some(other => other.startsWith('HTTP'));
  if (isClosed) return false;
  // A server that is stopping hangs up too, so that alone says nothing.
  const hangsUp = PROBE.hungUp.test(error) && others.includes('TCP');
  return hangsUp || portName.startsWith('grpc') || others.includes('gRPC');
}

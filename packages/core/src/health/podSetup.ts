// What can go wrong between scheduling a Pod and starting its containers.
import { NODE } from '../kinds/infrastructure';
import type { Container, Pod } from '../kinds/pods';
import type { EventRecord } from '../store/events';
import { secretWriterKey } from '../store/indexKeys';
import { conditionIs, idOf, type ObjectId } from '../store/record';
import { latest, present } from '../util/collections';
import { MINUTE } from '../util/duration';
import { gist, listed, named, sinceWords } from '../util/words';
import { judgeObject } from './judgeObject';
import { afterGrace, type Judging } from './Judging';
import { kubectl, kubectlIn, logsCommand } from './kubectl';
import { KUBELET } from './messages';
import { isRoutine, problemOf, type Problem } from './Problem';
import { withCode, type Reason } from './Reason';
import { REASONS } from './reasons';
import { scheduledAt } from './scheduling';

const CANNOT_CREATE = /(Container|ContainerConfig|Hook)Error$/;
/** These reasons have the spelling of the kubelet's own. */
const CREATE_ERRORS = [
  REASONS.CreateContainerError,
  REASONS.CreateContainerConfigError,
  REASONS.RunContainerError,
  REASONS.PostStartHookError,
];
const SETUP_EVENTS = [
  REASONS.FailedAttachVolume,
  REASONS.FailedMount,
  REASONS.FailedMapVolume,
  REASONS.FailedCreatePodSandBox,
  REASONS.NetworkNotReady,
];
const REPEATED_WITHIN = 6 * MINUTE;
/** Longer than the pull of a very large image. */
const SILENT_START = 30 * MINUTE;

export function configProblem(
  judging: Judging,
  pod: Pod,
  container: Container,
): Problem | undefined {
  const { reason = '', message = '' } = container.waiting ?? {};
  if (!CANNOT_CREATE.test(reason)) return undefined;
  const events = judging.view.warnings(pod).filter(({ data }) => data.reason === 'Failed');
  const known = CREATE_ERRORS.find(({ code }) => code === reason);
  const problem =
    missingObjectProblem(judging, pod, message, reason) ??
    problemOf(known ?? withCode(REASONS.CreateContainerError, reason), {
      summary: `${named(pod)} cannot create its container ${container.spec.name} (${reason}): ${gist(message)}.`,
      advice: KUBELET.runsAsRoot.test(message)
        ? `Set a numeric runAsUser other than 0 for container ${container.spec.name}, or build its image with such a USER.`
        : `Check the command, mounts, hooks and securityContext of container ${container.spec.name}.`,
      command: kubectl('describe', pod),
      path: [pod],
    });
  const since = events.at(-1)?.data.firstAt ?? container.previous?.finishedAt ?? scheduledAt(pod);
  return afterGrace(judging, {
    ...problem,
    since,
    events: [...(problem.events ?? []), ...events],
  });
}

export function setupProblem(judging: Judging, pod: Pod): Problem | undefined {
  const { containers, node } = pod.data;
  if (!node || containers.some(({ runningSince }) => runningSince)) return undefined;
  // After a reboot of its node, a Pod that once ran is set up again.
  const lastRanAt = latest(
    containers.map(({ ended, previous }) => (ended ?? previous)?.finishedAt),
  );
  // Once the sandbox is there the volumes are mounted, and earlier warnings about them are history.
  const events = conditionIs(pod, 'PodReadyToStartContainers', 'True')
    ? []
    : judging.view.warnings(pod, lastRanAt).filter(event => isOngoing(judging, pod, event));
  const event = events.find(({ data }) => !KUBELET.mountTimedOut.test(data.message)) ?? events[0];
  const known = SETUP_EVENTS.find(({ code }) => code === event?.data.reason);
  if (!known) return silentStart(judging, pod, lastRanAt);

  const { reason, message, firstAt } = event.data;
  const problem =
    missingObjectProblem(judging, pod, message, reason) ??
    problemOf(known, {
      ...describeSetup(pod, known, message),
      command: kubectl('describe', pod),
      path: [pod],
    });
  return afterGrace(judging, {
    ...problem,
    since: firstAt ?? scheduledAt(pod),
    events: [...(problem.events ?? []), ...events],
  });
}

function isBeingCreated({ waiting }: Container): boolean {
  return !waiting?.reason || /^(ContainerCreating|PodInitializing)$/.test(waiting.reason);
}

/** The kubelet repeats a mount error that lasts, so one that it reported once, a while ago, has passed. */
function isOngoing({ view }: Judging, pod: Pod, { data }: EventRecord): boolean {
  if (!SETUP_EVENTS.some(({ code }) => code === data.reason)) return false;
  if (data.reason === 'NetworkNotReady') {
    // Every new node starts so, and is not Ready until that is over.
    const node = view.get(NODE, pod.cluster, '', pod.data.node ?? '');
    if (node && conditionIs(node, 'Ready', 'True')) return false;
  }
  return (
    data.reason === 'FailedAttachVolume' ||
    data.count > 1 ||
    !view.passed((data.lastAt ?? 0) + REPEATED_WITHIN)
  );
}

/** An init container that waits forever, for a database say, causes no event and no restart. */
export function initProblem({ view, grace }: Judging, pod: Pod): Problem | undefined {
  const running = pod.data.containers.find(
    ({ spec, runningSince }) => spec.role === 'init' && runningSince,
  );
  const since = running?.runningSince;
  if (!running || since === undefined || !view.passed(since + grace.startup)) return undefined;
  const countsAt = since + Math.max(SILENT_START, grace.startup);
  const overdue = view.passed(countsAt);
  return problemOf(REASONS.InitNotFinishing, {
    status: overdue ? 'failing' : 'progressing',
    summary: `Init container ${running.spec.name} of ${named(pod)} has been running${sinceWords(since)}, and nothing else starts until it ends.`,

    command: logsCommand(pod, running.spec.name, false),
    path: [pod],
    since,
    countsAt: overdue ? undefined : countsAt,
    logs: [{ pod, container: running.spec.name, previous: false }],
  });
}

function describeSetup(
  pod: Pod,
  reason: Reason,
  message: string,
): Pick<Problem, 'summary' | 'advice' | 'shared'> {
  const node = pod.data.node ?? '';
  if (KUBELET.oomAtStart.test(message)) {
    const limits = present(pod.data.containers.map(({ spec }) => spec.memoryLimit));
    return {
      summary: `${named(pod)} is OOM-killed before it starts, because its memory limit (${listed(limits)}) is too low.`,
      advice:
        'Raise the memory limit, and check its unit: "Mi" is mebibytes, and "m" is thousandths of a byte.',
    };
  }
  if (reason === REASONS.FailedCreatePodSandBox || reason === REASONS.NetworkNotReady) {
    return {
      summary: `Node ${node} cannot set up the sandbox of ${named(pod)}: ${gist(message)}.`,
      advice: `Check the network plugin and the free Pod addresses on node ${node}.`,
      shared: { type: 'node', name: node },
    };
  }
  const [multiAttach, holder] = KUBELET.multiAttach.exec(message) ?? [];
  if (multiAttach) {
    return {
      summary: `${named(pod)} cannot attach its volume, which ${holder ? `Pod ${holder}` : 'another node'} is still using (Multi-Attach error).`,
      advice:
        'A ReadWriteOnce volume is on one node at a time, so a rolling update waits forever. Set the strategy to Recreate, or make the volume ReadWriteMany.',
    };
  }
  return {
    summary: `${named(pod)} cannot mount a volume (${reason.code}): ${gist(message)}.`,
    advice: `Check the volume, and its storage driver on node ${node}.`,
  };
}

function silentStart({ view }: Judging, pod: Pod, lastRanAt?: number): Problem | undefined {
  const toStart = pod.data.containers.filter(({ ended }) => !ended);
  if (toStart.length === 0 || !toStart.every(isBeingCreated)) return undefined;
  // Containers that the kubelet has lost leave no time, but the Pod turned unready then.
  const unreadyAt = lastRanAt && conditionIs(pod, 'Ready', 'False')?.at;
  const since = latest([lastRanAt, unreadyAt]) ?? scheduledAt(pod);
  if (since === undefined || !view.passed(since + SILENT_START)) return undefined;
  return problemOf(REASONS.PodNeverStarted, {
    summary: `${named(pod)} has started no container on node ${pod.data.node}${sinceWords(since)}, and no event says why.`,
    command: kubectl('describe', pod),
    path: [pod],
    since,
  });
}

/** Secrets and ConfigMaps are never read, so the kubelet's message is the evidence that one is missing. */
function missingObjectProblem(
  judging: Judging,
  pod: Pod,
  message: string,
  state: string,
): Problem | undefined {
  const absent = KUBELET.objectNotFound.exec(message);
  const keyless = KUBELET.keyNotFound.exec(message);
  const [resource, name] = absent?.slice(1) ?? keyless?.slice(2) ?? [];
  if (!resource) return undefined;
  const kind = resource.toLowerCase() === 'secret' ? 'Secret' : 'ConfigMap';
  const object = idOf({ group: '', kind }, pod.cluster, pod.namespace, name);
  const cannotStart = `${named(pod)} cannot start (${state})`;
  const reason = REASONS[`${kind}${keyless ? 'Key' : ''}Missing` as const];

  const writer = kind === 'Secret' ? secretWriterProblem(judging, object) : undefined;
  if (writer) {
    return {
      ...writer,
      status: 'failing',
      grace: 'startup',
      countsAt: undefined,
      summary: `${cannotStart} without Secret ${name}, and ${writer.summary}`,
      path: [pod, object, ...writer.path],
    };
  }
  return problemOf(reason, {
    summary: keyless
      ? `${cannotStart} because ${named(object)} has no key ${keyless[1]}.`
      : `${cannotStart} because ${named(object)} does not exist.`,
    advice: keyless
      ? `Add the key ${keyless[1]} to ${kind} ${name}, or correct the key’s name in the workload.`
      : `Create ${kind} ${name} in namespace ${pod.namespace}, or correct its name in the workload. The Pod then starts by itself.`,
    command: keyless
      ? kubectl('describe', object)
      : kubectlIn(pod, 'get', `${kind.toLowerCase()}s`),
    path: [pod, object],
    conditions: [
      { object: pod, condition: { type: 'Waiting', status: 'True', reason: state, message } },
    ],
  });
}

/** The fault of the ExternalSecret or Certificate that should have written a Secret. */
function secretWriterProblem(judging: Judging, secret: ObjectId): Problem | undefined {
  return judging.view
    .list(secretWriterKey(secret.cluster, secret.namespace, secret.name))
    .filter(writer => writer.deletedAt === undefined)
    .flatMap(writer => judgeObject(judging, writer).problems)
    .find(problem => !isRoutine(problem) && problem.status !== 'healthy');
}

import type { Container, Pod } from '../kinds/pods';
import { probeWindow } from '../kinds/probes';
import { conditionIs, findCondition } from '../store/record';
import { latest } from '../util/collections';
import { SECOND } from '../util/duration';
import { gist, named, sinceWords } from '../util/words';
import { containerName } from './crashes';
import { afterGrace, onlyAfterGrace, type Judging } from './Judging';
import { kubectl, logsCommand } from './kubectl';
import { unreadyProbe } from './probes';
import { problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

export function readinessProblem(
  judging: Judging,
  pod: Pod,
  container: Container,
): Problem | undefined {
  const { spec, ready, runningSince } = container;
  if (ready || runningSince === undefined || spec.role === 'init') return undefined;
  const condition = conditionIs(pod, 'Ready', 'False');
  const readyWithin = probeWindow(spec.probes.startup) + probeWindow(spec.probes.readiness);
  const since = latest([runningSince + readyWithin, condition?.at]) ?? runningSince;
  if (!judging.view.passed(since)) return undefined;
  const { type, detail, advice, events } = unreadyProbe(judging.view, pod, container);
  return afterGrace(
    judging,
    problemOf(REASONS.ReadinessProbeFailing, {
      summary: `${containerName(pod, container)} runs but fails its ${type} probe${detail}.`,
      advice,
      command: logsCommand(pod, spec.name, false),
      path: [pod],
      since,
      events,
      conditions: reported(pod, condition),
      logs: [{ pod, container: spec.name, previous: false }],
    }),
  );
}

/** Goes on from "because", where a Pod is not ready only since its probe has not run yet. */
export function delayedProbe({ view }: Judging, pod: Pod): string | undefined {
  for (const container of pod.data.containers) {
    const { runningSince, ready, spec } = container;
    const delay = Math.max(spec.probes.startup?.delay ?? 0, spec.probes.readiness?.delay ?? 0);
    if (!ready && runningSince !== undefined && !view.passed(runningSince + delay)) {
      return `${containerName(pod, container)} is first probed for readiness after ${delay / SECOND} s (initialDelaySeconds)`;
    }
  }
  return undefined;
}

export function gateProblem(judging: Judging, pod: Pod): Problem | undefined {
  const ready = findCondition(pod, 'Ready');
  if (ready?.reason !== 'ReadinessGatesNotReady') return undefined;
  return afterGrace(
    judging,
    problemOf(REASONS.ReadinessGateFailing, {
      summary: `The containers of ${named(pod)} are ready, but a readiness gate is not: ${gist(ready.message)}.`,

      command: kubectl('describe', pod),
      path: [pod],
      since: latest([ready.at, ...pod.data.containers.map(container => container.runningSince)]),
      conditions: reported(pod, ready),
    }),
  );
}

/** A node that stops answering has its Pods marked not ready, while their containers keep their last status. */
export function markedUnreadyProblem(judging: Judging, pod: Pod): Problem | undefined {
  const { containers, node } = pod.data;
  const ready = conditionIs(pod, 'Ready', 'False');
  const allReady = containers.every(each => each.ready || each.spec.role === 'init');
  if (!ready || !node || !allReady || ready.reason === 'ReadinessGatesNotReady') return undefined;
  return onlyAfterGrace(
    judging,
    problemOf(REASONS.PodMarkedUnready, {
      summary: `${named(pod)} has been marked not ready${sinceWords(ready.at)} although its containers last reported ready, so it gets no traffic.`,
      advice: `Check node ${node} and its kubelet. If both are healthy, delete the Pod so that it is recreated.`,
      command: kubectl('describe', pod),
      path: [pod],
      since: ready.at,
      conditions: reported(pod, ready),
      events: judging.view.warnings(pod, ready.at),
    }),
  );
}

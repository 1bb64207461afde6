import type { Container, Pod } from '../kinds/pods';
import { conditionIs, findCondition } from '../store/record';
import { latest } from '../util/collections';
import { gist, named, sinceWords } from '../util/words';
import { containerName } from './crashes';
import { afterGrace, onlyAfterGrace, type Judging } from './Judging';
import { kubectl, logsCommand } from './kubectl';
import { KUBELET } from './messages';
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
  const since = latest([runningSince + spec.readyWithin, condition?.at]) ?? runningSince;
  if (!judging.view.passed(since)) return undefined;
  const events = judging.view
    .warnings(pod, runningSince)
    .filter(({ data }) => data.reason === 'Unhealthy');
  const answer = KUBELET.probeFailed.exec(events[0]?.data.message ?? '')?.[2];
  return afterGrace(
    judging,
    problemOf(REASONS.ReadinessProbeFailing, {
      summary: `${containerName(pod, container)} runs but fails its readiness probe${answer ? `: ${gist(answer)}` : ''}.`,
      advice:
        'Check the probe’s port and path, and read the log to see what the container is waiting for. If it is only slow to start, add a startup probe.',
      command: logsCommand(pod, spec.name, false),
      path: [pod],
      since,
      events,
      conditions: reported(pod, condition),
      logs: [{ pod, container: spec.name, previous: false }],
    }),
  );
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

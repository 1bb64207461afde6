import type { Pod } from '../kinds/pods';
import { gist } from '../util/words';
import { describeRun, terminationMessage } from './crashes';
import type { Judging } from './Judging';
import { kubectl, logsCommand } from './kubectl';
import { problemOf, type Problem } from './Problem';
import { REASONS } from './reasons';

/** Why a Pod that runs to an end has failed. `what` names the Job or hook that it runs for. */
export function failedRunProblem({ view }: Judging, pod: Pod, what: string): Problem {
  const container = pod.data.containers.find(({ ended }) => ended?.exitCode);
  const run = container?.ended;
  const base = {
    path: [pod],
    podCreatedAt: pod.createdAt,
    events: view.warnings(pod),
  };
  if (!container || !run) {
    return problemOf(REASONS.RunFailed, {
      ...base,
      summary: `${what} failed: ${gist(pod.data.message ?? pod.data.reason)}.`,
      command: kubectl('describe', pod),
    });
  }
  const outOfMemory = run.reason === 'OOMKilled';
  const how = outOfMemory
    ? 'ran out of memory (OOMKilled)'
    : `ended with exit code ${run.exitCode}`;
  return problemOf(REASONS.RunFailed, {
    ...base,
    summary: `${what} failed: its container ${container.spec.name} ${how}.`,
    conditions: terminationMessage(pod, run),
    advice: outOfMemory
      ? describeRun(container, run).advice
      : 'Fix the error in its log. Before you run it again, check whether the failed run made only some of its changes.',
    command: logsCommand(pod, container.spec.name, false),
    since: run.finishedAt,
    exitCode: run.exitCode,
    logs: [{ pod, container: container.spec.name, previous: false }],
  });
}

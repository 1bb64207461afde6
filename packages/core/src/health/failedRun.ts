import type { Pod } from '../kinds/pods';
import { gist } from '../util/words';
import { describeRun, lastWords } from './crashes';
import type { Judging } from './Judging';
import { kubectl, logsCommand } from './kubectl';
import type { Problem } from './Problem';
import { REASONS } from './reasons';

/** Why a Pod that runs to an end has failed. `what` names the Job or hook that it runs for. */
export function failedRunProblem({ view }: Judging, pod: Pod, what: string): Problem {
  const container = pod.data.containers.find(({ ended }) => ended?.exitCode);
  const run = container?.ended;
  const base = {
    status: 'failing' as const,
    reason: REASONS.RunFailed,
    path: [pod],
    podCreatedAt: pod.createdAt,
    events: view.warnings(pod),
  };
  if (!container || !run) {
    return {
      ...base,
      summary: `${what} failed: ${gist(pod.data.message ?? pod.data.reason)}.`,
      command: kubectl('describe', pod),
    };
  }
  const outOfMemory = run.reason === 'OOMKilled';
  const how = outOfMemory
    ? 'ran out of memory (OOMKilled)'
    : `ended with exit code ${run.exitCode}`;
  return {
    ...base,
    summary: `${what} failed: container ${container.spec.name} ${how}.`,
    conditions: lastWords(pod, run),
    advice: outOfMemory
      ? describeRun(container, run).advice
      : 'Its log should say why. Mend that, and check what the run left half done before you run it again.',
    command: logsCommand(pod, container.spec.name, false),
    since: run.finishedAt,
    exitCode: run.exitCode,
    logs: [{ pod, container: container.spec.name, previous: false }],
  };
}

import type { Container, Pod, Run } from '../kinds/pods';
import { conditionIs } from '../store/record';
import { earliest } from '../util/collections';
import { MINUTE } from '../util/duration';
import { counted, lastClauses, named } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { logsCommand } from './kubectl';
import { KUBELET } from './messages';
import { killingProbe, type ProbeFailure } from './probes';
import { problemOf, reported, type Problem, type Reported } from './Problem';
import type { Reason } from './Reason';
import { REASONS } from './reasons';

/** The type of the condition that carries a container's termination message. */
export const TERMINATED = 'Terminated';

const LOOP_RESTARTS = 2;
const SHORT_RUN = 10 * MINUTE;
const SETTLED_AFTER = 2 * MINUTE;

/** `Pod shop/web-1`, or `Init container migrate of Pod shop/web-1` where the Pod has several. */
export function containerName(pod: Pod, { spec }: Container): string {
  if (pod.data.containers.length === 1) return named(pod);
  const role = { init: 'Init container', sidecar: 'Sidecar', main: 'Container' }[spec.role];
  return `${role} ${spec.name} of ${named(pod)}`;
}

export function crashProblem(
  judging: Judging,
  pod: Pod,
  container: Container,
): Problem | undefined {
  const run = container.ended ?? container.previous;
  const backingOff = container.waiting?.reason === 'CrashLoopBackOff';
  if (!backingOff && (!run || !isRestartedAfter(pod, container, run))) return undefined;

  const looping =
    container.restarts >= LOOP_RESTARTS && (backingOff || keepsEnding(judging, container, run));
  if (!looping && !backingOff && !container.ended?.exitCode) return undefined;

  const events = judging.view
    .warnings(pod)
    .filter(({ data }) => /^(BackOff|Unhealthy)$/.test(data.reason));
  const probe = killingProbe(judging.view, pod, container, run);
  const previous = !container.ended;
  const { reason, how, advice } = describeRun(container, run, probe);
  const facts = {
    advice,
    command: logsCommand(pod, container.spec.name, previous),
    path: [pod],
    since:
      earliest([
        ...events.filter(({ data }) => data.reason === 'BackOff').map(({ data }) => data.firstAt),
        conditionIs(pod, 'Ready', 'False')?.at,
      ]) ?? run?.finishedAt,
    exitCode: run?.exitCode,
    conditions: terminationMessage(pod, run),
    events,
    logs: [{ pod, container: container.spec.name, previous }],
  };
  if (looping) {
    const summary = `${containerName(pod, container)} ${how} (${reason.code}, ${counted(container.restarts, 'restart')}).`;
    return afterGrace(judging, problemOf(reason, { ...facts, summary }), pod.createdAt);
  }
  return problemOf(REASONS.Restarting, {
    ...facts,
    summary: `${containerName(pod, container)} has exited (${run?.reason ?? 'Error'}, exit code ${run?.exitCode ?? 'unknown'})${probe ? ` after its ${probe.type} probe failed,` : ''} and will be restarted; a second restart counts as a crash loop.`,
  });
}

/** A container that is meant to end is not restarted after it succeeds. A sidecar always is. */
function isRestartedAfter({ data }: Pod, { spec }: Container, run: Run): boolean {
  if (spec.role === 'sidecar') return true;
  if (data.restartPolicy === 'Never') return false;
  return run.exitCode !== 0 || (spec.role === 'main' && data.restartPolicy === 'Always');
}

function keepsEnding({ view }: Judging, container: Container, run: Run | undefined): boolean {
  // A run that the kubelet lost track of, as when its node restarts, has no times.
  if (run?.finishedAt === undefined) return false;
  if (run.finishedAt - (run.startedAt ?? run.finishedAt) >= SHORT_RUN) return false;
  const { runningSince } = container;
  return runningSince === undefined || !view.passed(runningSince + SETTLED_AFTER);
}

/** How a run ended, and what to do about it. */
export function describeRun(
  { spec }: Container,
  run: Run | undefined,
  probe?: ProbeFailure,
): { reason: Reason; how: string; advice: string } {
  const reason = REASONS.CrashLoopBackOff;
  if (run?.reason === 'OOMKilled' || KUBELET.oomAtStart.test(run?.message ?? '')) {
    return {
      reason: REASONS.OOMKilled,
      how: `keeps running out of memory${spec.memoryLimit ? ` at its limit of ${spec.memoryLimit}` : ''}`,
      advice: spec.memoryLimit
        ? `Raise the memory limit of container ${spec.name} above ${spec.memoryLimit}, or revert the change that made it need more.`
        : `Container ${spec.name} has no memory limit, so the node ran out: request the memory that it needs.`,
    };
  }
  if (probe) {
    const because = probe.events.length > 0 ? ' because' : ', probably because';
    return {
      reason,
      how: `keeps being killed${because} its ${probe.type} probe fails${probe.detail}`,
      advice: probe.advice,
    };
  }
  if (run?.reason === 'StartError' || run?.exitCode === 126 || run?.exitCode === 127) {
    return {
      reason,
      how: `cannot run its command: ${run.message ? lastClauses(run.message, 3) : `exit code ${run.exitCode}`}`,
      advice: `Check that the command of container ${spec.name} exists in ${spec.image} and is executable.`,
    };
  }
  if (run?.exitCode === 137) {
    return {
      reason,
      how: 'keeps being killed with SIGKILL, exit code 137',
      advice:
        'Check its liveness probe, and whether the node or one of its child processes runs out of memory.',
    };
  }
  if (run?.exitCode === 0) {
    return {
      reason,
      how: 'keeps exiting with code 0, where it should stay running',
      advice: 'Make its command run in the foreground, or run it as a Job if it is meant to end.',
    };
  }
  return {
    reason,
    how: `keeps crashing${run ? ` with exit code ${run.exitCode}` : ''}`,
    advice:
      'Fix the error in the log of its last run. A wrong setting or an unreachable dependency is the usual cause.',
  };
}

/** A container's termination message is all the log there is for those who may not read logs. */
export function terminationMessage(pod: Pod, run: Run | undefined): Reported[] {
  if (!run?.message) return [];
  return reported(pod, {
    type: TERMINATED,
    status: 'True',
    reason: run.reason,
    message: run.message,
    at: run.finishedAt,
  });
}

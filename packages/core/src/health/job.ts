import { POD, type Pod } from '../kinds/pods';
import type { JobData } from '../kinds/workloads';
import { conditionIs, type ObjectRecord } from '../store/record';
import { maxBy, present } from '../util/collections';
import { HOUR } from '../util/duration';
import { gist, named } from '../util/words';
import { creationProblem } from './creation';
import { failedRunProblem } from './failedRun';
import { formerPodWarnings } from './formerPods';
import { afterGrace, type Judging } from './Judging';
import { kubectl } from './kubectl';
import { isLive, podProblems } from './pod';
import {
  inProgress,
  NO_PROBLEMS,
  problemOf,
  reported,
  under,
  type Health,
  type Problem,
} from './Problem';
import { REASONS } from './reasons';
import { podsNotCreatedProblem } from './shortage';
import { unseenProblem } from './unseen';

export type Job = ObjectRecord<JobData>;

const LINGERING = HOUR;

export function judgeJob(judging: Judging, job: Job, what = named(job)): Health {
  const { view } = judging;
  if (conditionIs(job, 'Complete', 'True') ?? conditionIs(job, 'SuccessCriteriaMet', 'True'))
    return NO_PROBLEMS;
  const pods = view.owned(job, POD);
  const failedPod = maxBy(
    pods.filter(pod => pod.data.phase === 'Failed'),
    pod => pod.createdAt,
  );
  const lastRun = failedPod && failedRunProblem(judging, failedPod, what);
  const failed = conditionIs(job, 'Failed', 'True') ?? conditionIs(job, 'FailureTarget', 'True');

  if (failed) {
    const overdue = failed.reason === 'DeadlineExceeded';
    const problem: Problem = {
      ...(lastRun ??
        problemOf(REASONS.JobFailed, {
          summary: `${what} failed, and its Pods are gone: ${gist(failed.message)}.`,
          advice: 'Look for its output in your log store, or run it again and watch it.',
          command: kubectl('describe', job),
          podCreatedAt: job.createdAt,
          events: formerPodWarnings(view, job, job.createdAt),
        })),
      ...(overdue && {
        summary: `${what} was stopped because it ran longer than its activeDeadlineSeconds.`,
        advice: 'Find what it was waiting for, or give it more time.',
      }),
      reason: REASONS.JobFailed,
      since: failed.at,
      conditions: reported(job, failed),
    };
    return { problems: under(job, [problem]) };
  }
  if (job.data.suspended) {
    const summary = `${what} is suspended.`;
    return { problems: [problemOf(REASONS.JobSuspended, { summary, path: [job] })] };
  }

  const hidden = view.unseen(job.cluster, POD, job.namespace);
  const live = hidden ? [] : pods.filter(isLive);
  const refused = live.length === 0 ? creationProblem(judging, job, job, pods) : undefined;
  const { podless, startedAt = job.createdAt } = job.data;
  // Until its controller has seen it resumed, its times are those from before.
  const isResuming = conditionIs(job, 'Suspended', 'True') !== undefined;
  const unexplained = podless && pods.length === 0 && !refused && !hidden && !isResuming;
  const problems = present([
    // A Job's Pod need never be ready.
    ...podProblems(judging, live).filter(({ reason }) => reason.category !== 'slow-start'),
    ...live.map(pod => lingerProblem(judging, pod, what)),
    refused,
    unexplained &&
      podsNotCreatedProblem(judging, job, { has: `${what} has had no Pod`, since: startedAt }),
    hidden && unseenProblem(view, job, hidden),
    lastRun && {
      ...lastRun,
      status: 'progressing' as const,
      summary: `${lastRun.summary.slice(0, -1)}; it has retries left.`,
    },
  ]);
  return {
    problems: under(
      job,
      problems.length > 0 ? problems : [inProgress(REASONS.JobRunning, `${what} is running.`)],
    ),
  };
}

/** A plain sidecar keeps running after the work has ended, and so the Job never does. */
function lingerProblem(judging: Judging, pod: Pod, what: string): Problem | undefined {
  const main = pod.data.containers.filter(({ spec }) => spec.role === 'main');
  const done = main.find(({ ended }) => ended?.exitCode) ?? main.find(({ ended }) => ended);
  const running = main.find(({ runningSince }) => runningSince);
  if (!done?.ended || !running || (done.ended.exitCode !== 0 && pod.data.restartPolicy !== 'Never'))
    return undefined;
  const advice = `If ${running.spec.name} is a sidecar, make it an init container with restartPolicy: Always, which is stopped when the work ends.`;
  if (done.ended.exitCode !== 0)
    return afterGrace(judging, {
      ...failedRunProblem(judging, pod, what),
      followUp: advice,
      grace: 'startup',
    });
  // A Job may have two containers that both do real work.
  const since = done.ended.finishedAt ?? 0;
  if (!judging.view.passed(since + Math.max(LINGERING, judging.grace.startup))) return undefined;
  return problemOf(REASONS.SidecarLingers, {
    summary: `${what} cannot finish: its container ${done.spec.name} has exited, but its container ${running.spec.name} is still running.`,
    advice,
    command: kubectl('describe', pod),
    path: [pod],
    since,
  });
}

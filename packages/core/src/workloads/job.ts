import { POD } from '../kinds/pods';
import { JOB, type CronJobData, type JobData } from '../kinds/workloads';
import { podEventsKey, type EventRecord } from '../store/events';
import { conditionIs, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { maxBy, present } from '../util/collections';
import { gist, named } from '../util/words';
import { creationProblem } from './creation';
import type { Judging } from './Judging';
import { kubectl } from './kubectl';
import { failedRunProblem, isLive, podProblems } from './pod';
import { inProgress, reported, under, WELL, type Health, type Problem } from './Problem';
import { unseenProblem } from './unseen';

type Job = ObjectRecord<JobData>;

export function judgeJob(judging: Judging, job: Job, what = named(job)): Health {
  const { view } = judging;
  if (conditionIs(job, 'Complete', 'True') ?? conditionIs(job, 'SuccessCriteriaMet', 'True'))
    return WELL;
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
      ...(lastRun ?? {
        status: 'failing',
        summary: `${what} failed, and its Pods are gone: ${gist(failed.message)}.`,
        advice: 'Look for its output in your log store, or run it again and watch it.',
        command: kubectl('describe', job),
        path: [],
        podCreatedAt: job.createdAt,
        events: formerPodWarnings(view, job, job.createdAt),
      }),
      ...(overdue && {
        summary: `${what} was stopped because it ran longer than its activeDeadlineSeconds.`,
        advice: 'Find what it was waiting for, or give it more time.',
      }),
      reason: 'JobFailed',
      since: failed.at,
      conditions: reported(job, failed),
    };
    return { problems: under(job, [problem]) };
  }
  if (job.data.suspended) {
    const summary = `${what} is suspended.`;
    return { problems: [{ status: 'suspended', reason: 'JobSuspended', summary, path: [job] }] };
  }

  const hidden = view.unseen(job.cluster, POD, job.namespace);
  const live = hidden ? [] : pods.filter(isLive);
  const problems = present([
    ...podProblems(judging, live),
    live.length === 0 && creationProblem(judging, job, job, pods),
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
      problems.length > 0 ? problems : [inProgress('JobRunning', `${what} is running.`)],
    ),
  };
}

/** Only the newest run counts, and one that is simply running is no change under way. */
export function judgeCronJob(judging: Judging, cronJob: ObjectRecord<CronJobData>): Health {
  const { suspended, exclusive, succeededAt = 0, template } = cronJob.data;
  const job = maxBy(judging.view.owned(cronJob, JOB), each => each.createdAt);
  if (!job || suspended || (job.createdAt ?? 0) < succeededAt) return WELL;
  const ended = conditionIs(job, 'Failed', 'True') !== undefined;
  const holdsNextRun = exclusive && !ended;
  if (!holdsNextRun && job.data.template.images.join() !== template.images.join()) return WELL;

  const problems = judgeJob(judging, job, `The last run of ${named(cronJob)}`)
    .problems.filter(problem => problem.status === 'failing')
    .map(problem => ({
      ...problem,
      advice: holdsNextRun
        ? `${problem.advice ?? ''} No later run starts while Job ${job.name} is active.`.trim()
        : problem.advice,
      impact: 'degraded' as const,
      scheduled: true,
    }));
  return { problems: under(cronJob, problems) };
}

/** The warnings of a workload's Pods since some time, newest first, whether or not the Pods remain. */
export function formerPodWarnings(view: View, workload: ObjectId, since = 0): EventRecord[] {
  return (
    view.list(podEventsKey(workload.cluster, workload.namespace, workload.name)) as EventRecord[]
  )
    .filter(({ data }) => (data.firstAt ?? 0) >= since)
    .sort((a, b) => (b.data.lastAt ?? 0) - (a.data.lastAt ?? 0));
}

import { JOB, type CronJobData } from '../kinds/workloads';
import { conditionIs, type ObjectRecord } from '../store/record';
import { latest, maxBy, present } from '../util/collections';
import { named } from '../util/words';
import { creationProblem } from './creation';
import { judgeJob, type Job } from './job';
import type { Judging } from './Judging';
import { under, NO_PROBLEMS, type Health } from './Problem';

/** Runs that have ended before the newest are history, and one that is simply running is no change under way. */
export function judgeCronJob(judging: Judging, cronJob: ObjectRecord<CronJobData>): Health {
  const { suspended, exclusive, succeededAt = 0, template } = cronJob.data;
  if (suspended) return NO_PROBLEMS;
  const jobs = judging.view.owned(cronJob, JOB);
  const newest = maxBy(jobs, job => job.createdAt);
  const isActive = (job: Job): boolean =>
    !conditionIs(job, 'Failed', 'True') && !conditionIs(job, 'Complete', 'True');
  const blocksNextRun = (job: Job): boolean => exclusive && isActive(job);
  const runs = jobs
    .filter(job => (job === newest || isActive(job)) && (job.createdAt ?? 0) >= succeededAt)
    .filter(job => blocksNextRun(job) || job.data.template.images.join() === template.images.join())
    .flatMap(job =>
      judgeJob(judging, job, `The last run of ${named(cronJob)}`).problems.map(problem => ({
        ...problem,
        followUp: blocksNextRun(job)
          ? `No later run starts while Job ${job.name} is active.`
          : undefined,
      })),
    );
  const refused = creationProblem(
    judging,
    cronJob,
    cronJob,
    [],
    latest([newest?.createdAt, succeededAt]),
  );
  const problems = present([...runs, refused])
    .filter(problem => problem.status === 'failing')
    .map(problem => ({ ...problem, impact: 'degraded' as const }));
  return { problems: under(cronJob, problems), scheduled: true };
}

// Which attempt a HelmRelease's status describes, and what the next one waits for.
import {
  clockTime,
  conditionIs,
  findCondition,
  isoTime,
  named,
  present,
  type Attempt,
  type ToolProblem,
  type View,
} from '../../extension';
import { awaitedChart, hasNewChart, isChartSpecBehind, unfetchedVersion } from './helmChart';
import { hasUntriedSpec, remediationOf } from './helmReleaseFailure';
import type { HelmRelease, Source } from './kinds';
import { MESSAGES } from './messages';

/** When the Helm action that is running now times out, if one is. */
export function helmActionEnd(release: HelmRelease): number | undefined {
  const running = conditionIs(release, 'Ready', 'Unknown');
  return running?.at !== undefined && MESSAGES.runningHelm.test(running.message ?? '')
    ? running.at + release.data.timeout
    : undefined;
}

/** What Flux must finish or fetch, by itself, before it can try the newest change. */
export function awaitedInput(
  view: View,
  release: HelmRelease,
  chain: Source[],
  wanted: string | undefined,
): string | undefined {
  const [source] = chain;
  const endsAt = helmActionEnd(release);
  if (endsAt !== undefined && (hasUntriedSpec(release) || hasNewChart(release, source))) {
    const { attemptedRevision } = release.data;
    const change =
      wanted && wanted !== attemptedRevision ? `Chart version ${wanted}` : 'A newer change';
    return `${change} is queued behind the running Helm action for ${attemptedRevision}, which times out at ${clockTime(endsAt)}.`;
  }
  if (isChartSpecBehind(release, source) && conditionIs(source, 'Ready', 'False')) {
    return `Flux has not yet passed the new chart version on to ${named(source)}.`;
  }
  return awaitedChart(view, chain);
}

export function attemptOf(
  release: HelmRelease,
  source: Source | undefined,
  state: {
    wanted?: string;
    running?: string;
    hasWork: boolean;
    acting: boolean;
    failure?: ToolProblem;
    awaited?: string;
  },
): Attempt {
  const { wanted, running, hasWork, acting, failure, awaited } = state;
  const { attemptedRevision, attemptedDigest, attemptedGeneration, history } = release.data;
  const ready = findCondition(release, 'Ready');
  let phase: Attempt['phase'] = hasWork ? 'pending' : 'succeeded';
  if (acting) phase = hasUntriedSpec(release) ? 'pending' : 'running';
  if (failure?.status === 'failing')
    phase = remediationOf(release)?.endsWith('Succeeded') ? 'rolled-back' : 'failed';
  if (awaited) phase = 'pending';
  if (release.deletedAt !== undefined) phase = 'removed';

  const pending = phase === 'pending';
  const artifact = source?.data.artifact;
  const isOtherChart = pending ? unfetchedVersion(release, source) : hasNewChart(release, source);
  const names = isOtherChart
    ? [pending ? undefined : attemptedDigest]
    : [artifact?.revision, artifact?.originRevision];
  const revisions = [...new Set(present([pending ? wanted : attemptedRevision, ...names]))];
  return {
    phase,
    id: `${revisions[0]}/${pending ? release.generation : (attemptedGeneration ?? release.observedGeneration)}`,
    revisions,
    applied: present(phase === 'succeeded' ? [...new Set([running, ...names])] : [running]),
    startedAt: isoTime(acting ? ready?.at : history[0]?.at),
    finishedAt: isoTime(acting ? undefined : findCondition(release, 'Released')?.at),
  };
}

import {
  afterGrace,
  BLOCKS_APPLY,
  conditionIs,
  controllerProblem,
  DELAYS_APPLY,
  findCondition,
  gist,
  inProgress,
  judgingWith,
  latest,
  listCommand,
  MINUTE,
  named,
  present,
  problemOf,
  readFetchFailure,
  REASONS,
  reported,
  SECOND,
  shortRevision,
  sinceWords,
  under,
  unseenProblem,
  type Condition,
  type ObjectId,
  type ObjectRecord,
  type ToolProblem,
  type View,
} from '../../extension';
import { fluxCommand } from './commands';
import type { Source, SourceData } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import {
  isOfEarlierSpec,
  isReady,
  isUnseenSpec,
  suspendedProblem,
  unansweredProblem,
} from './reconciled';

export interface SourceState {
  /** The source, then the repository behind it. */
  chain: Source[];
  problems: ToolProblem[];
}

const LONGEST_BACK_OFF = 15 * MINUTE;
const BACK_OFF_SLACK = 1.25;
const FAILURES = ['FetchFailed', 'BuildFailed', 'StorageOperationFailed', 'IncludeUnavailable'];

/** How a release's source stands, in terms of what that means for the release. */
export function judgeSource(view: View, id: ObjectId, consumer: ObjectRecord): SourceState {
  const state = followSource(view, id, consumer);
  const down = controllerProblem(view, id.cluster, 'source-controller');
  return down ? { ...state, problems: [down] } : state;
}

function followSource(view: View, id: ObjectId, consumer: ObjectRecord): SourceState {
  const lookup = view.find<SourceData>(id);
  if (lookup.state !== 'found') {
    // The consumer's own report is evidence, also where the kind is not visible.
    const said = conditionIs(consumer, 'Ready', 'False')?.message ?? '';
    const absent =
      lookup.state === 'missing' || MESSAGES.objectNotFound.exec(said)?.[1] === id.name;
    const problem = absent
      ? missingProblem(
          view,
          id,
          latest([consumer.createdAt, lookup.state === 'missing' ? lookup.deletedAt : 0]),
        )
      : { ...unseenProblem(view, id, lookup.coverage), effect: DELAYS_APPLY };
    return { chain: [], problems: [problem] };
  }

  const source = lookup.record;
  const own = present([sourceProblem(view, source, consumer.kind === 'HelmRelease')]);
  const upstreamName = consumer.kind === 'HelmChart' ? undefined : source.data.chart?.source;
  if (!upstreamName) return { chain: [source], problems: own };

  const upstream = followSource(view, { ...upstreamName, cluster: id.cluster }, source);
  const deeper = under(source, upstream.problems);
  const chain = [source, ...upstream.chain];
  // A chart that has no artifact because its repository is broken is blocked by that repository.
  const broken = deeper.find(({ status }) => status === 'blocked' || status === 'outdated');
  if (broken && own[0]?.status === 'blocked') {
    return { chain, problems: [{ ...broken, status: 'blocked', effect: BLOCKS_APPLY }] };
  }
  if (broken?.status === 'blocked' && source.data.artifact) {
    return { chain, problems: [{ ...broken, status: 'outdated', effect: DELAYS_APPLY }] };
  }
  return { chain, problems: broken ? deeper : [...own, ...deeper] };
}

function missingProblem(view: View, id: ObjectId, since: number | undefined): ToolProblem {
  const problem = problemOf(FLUX_REASONS.SourceMissing, {
    summary: `The source ${named(id)} does not exist.`,
    command: listCommand(id),
    path: [id],
  });
  return afterGrace(judgingWith(view), problem, since);
}

/** Its last failure to fetch, which stays while it tries again. */
function fetchFailureOf(source: Source): Condition | undefined {
  return (
    FAILURES.map(type => conditionIs(source, type, 'True')).find(Boolean) ??
    conditionIs(source, 'SourceVerified', 'False') ??
    conditionIs(source, 'Ready', 'False')
  );
}

/**
 * A condition's time moves whenever its message does, and a network error has a new port in it each time.
 * So go back through the events for as long as they look like one back-off, whose gaps only ever grow.
 */
function failingSince(view: View, source: Source, failure: Condition): number | undefined {
  let [since, longestGap] = [failure.at, LONGEST_BACK_OFF];
  for (const { data } of view
    .warnings(source)
    .filter(event => event.data.reason === failure.reason)) {
    const gap = (since ?? 0) - (data.lastAt ?? Infinity);
    if (gap > longestGap * BACK_OFF_SLACK) break;
    if (gap > SECOND) [since, longestGap] = [data.lastAt, gap];
  }
  return since;
}

/** Names a source that cannot fetch now, also while that may be brief and changes no status. */
export function failingFetch({ chain }: SourceState, problems: ToolProblem[]): string | undefined {
  // What blocks a release is a fault to report, and nothing to wait for.
  if (problems.some(({ status }) => status === 'blocked')) return undefined;
  const source = chain.filter(each => !each.data.suspended && currentFailure(each)).at(-1);
  if (!source) return undefined;
  const failure = currentFailure(source);
  return `${named(source)} cannot fetch${sinceWords(failure?.at)}: ${gist(failure?.message)}.`;
}

/** Its last failure, unless that was with an earlier spec. */
export function currentFailure(source: Source): Condition | undefined {
  if (source.data.isStatic || isUnseenSpec(source)) return undefined;
  const failure = conditionIs(source, 'Stalled', 'True') ?? fetchFailureOf(source);
  return failure && !isOfEarlierSpec(source, failure) ? failure : undefined;
}

/** Its artifact, if it has one, is not what its spec asks for now. */
export function hasUnfetchedSpec(source: Source): boolean {
  const { generation = 0, observedGeneration = generation, data } = source;
  if (data.isStatic || data.suspended || source.kind === 'ExternalArtifact') return false;
  const storedFor = findCondition(source, 'ArtifactInStorage')?.observedGeneration ?? generation;
  return observedGeneration < generation || (!isReady(source) && storedFor < generation);
}

export function sourceProblem(
  view: View,
  source: Source,
  forHelm = source.kind === 'HelmChart',
): ToolProblem | undefined {
  const { isStatic, suspended, artifact, interval, url, chart } = source.data;
  if (isStatic) return undefined;
  if (suspended) {
    const problem = { ...suspendedProblem(source), path: [source] };
    return artifact ? { ...problem, effect: DELAYS_APPLY } : { ...problem, status: 'blocked' };
  }
  const stalled = conditionIs(source, 'Stalled', 'True');
  const failure = currentFailure(source);
  if (!failure) {
    // An ExternalArtifact is written by some other controller, at times of its own.
    const unanswered =
      source.kind === 'ExternalArtifact' ? undefined : unansweredProblem(view, source);
    if (unanswered) {
      return {
        ...unanswered,
        status: artifact ? 'outdated' : 'blocked',
        path: [source],
        effect: artifact ? DELAYS_APPLY : BLOCKS_APPLY,
      };
    }
    const fetching = !artifact || isUnseenSpec(source) || (forHelm && hasUnfetchedSpec(source));
    return fetching
      ? inProgress(FLUX_REASONS.Fetching, `${named(source)} is being fetched.`, [source])
      : undefined;
  }

  const { why, advice, shared, transport } = readFetchFailure(failure.message ?? '', url);
  const isBuilt = !transport && chart !== undefined && chart.source.kind !== 'HelmRepository';
  const since = failingSince(view, source, failure);
  const because = why ? ` because ${why}` : `: ${gist(failure.message)}`;
  const problem = problemOf(REASONS.SourceFailed, {
    summary: `${named(source)} cannot be ${isBuilt ? 'built' : 'fetched'}${because}.`,
    advice: isBuilt
      ? `Fix the chart in ${chart.name}, and push. In a checkout, "helm lint" shows most such errors.`
      : `${advice ?? 'Check its URL, its reference and its Secret.'} Then reconcile the source, so that Flux tries again at once.`,
    // Alone, a chart would only look in the same index again.
    command: fluxCommand(
      'reconcile',
      source,
      ...(source.kind === 'HelmChart' ? ['--with-source'] : []),
    ),
    action: 'reconcile',
    path: [source],
    since,
    shared,
    conditions: reported(source, findCondition(source, 'Ready')),
    events: view.warnings(source, since),
  });
  if (stalled) return problem;
  // A HelmRelease takes nothing from a source whose new spec has not been fetched.
  const unbuilt = forHelm && source.observedGeneration !== source.generation;
  if (!artifact || unbuilt)
    return transport ? afterGrace(judgingWith(view), { ...problem, grace: 'creation' }) : problem;

  const tolerated = Math.max(2 * interval, view.settings.grace.source);
  if (since !== undefined && !view.passed(since + tolerated)) return undefined;
  return {
    ...problem,
    status: 'outdated',
    reason: FLUX_REASONS.StaleArtifact,
    summary: `${named(source)} has been stuck on ${shortRevision(artifact.revision)}${sinceWords(since)}, unable to fetch${because}.`,
    grace: 'source',
    effect: DELAYS_APPLY,
  };
}

// How far the chart of a HelmRelease has come: from its repository, through its source, to Helm.
import {
  clockTime,
  conditionIs,
  earliest,
  findCondition,
  latest,
  MINUTE,
  named,
  type View,
} from '../../extension';
import type { HelmRelease, Source } from './kinds';
import { MESSAGES } from './messages';
import { handledRequestAt, nextRunBy } from './reconciled';
import { currentFailure, hasUnfetchedSpec } from './source';

const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;

/** A chart is built again as soon as its repository moves, unless source-controller is in trouble. */
const LONGEST_PACKAGING = 2 * MINUTE;

/** Its source has a chart that it has not tried. */
export function hasNewChart({ data }: HelmRelease, source: Source | undefined): boolean {
  const revision = source?.data.artifact?.revision;
  if (!revision || !data.attemptedRevision) return false;
  if (source.kind === 'HelmChart') return revision !== data.attemptedRevision;
  // From an OCIRepository, the chart's version and the source's revision are spelt differently.
  return data.attemptedDigest !== undefined && !revision.endsWith(data.attemptedDigest);
}

/** The chart version that is asked for by name, while the source still holds another. */
export function unfetchedVersion(
  release: HelmRelease,
  source: Source | undefined,
): string | undefined {
  if (!source || !(hasUnfetchedSpec(source) || isChartSpecBehind(release, source)))
    return undefined;
  const chart = release.data.chart ?? source.data.chart;
  // A chart in Git or a bucket has the version of its Chart.yaml, whatever is asked for.
  const version = chart ? chart.source.kind === 'HelmRepository' && chart.version : source.data.ref;
  return version && EXACT_VERSION.test(version) ? version : undefined;
}

/** helm-controller has not yet copied the release's new chart name or version to its HelmChart. */
export function isChartSpecBehind(release: HelmRelease, source: Source | undefined): boolean {
  const [asked, copied] = [release.data.chart, source?.data.chart];
  if (!asked || !copied || release.observedGeneration === release.generation) return false;
  return asked.name !== copied.name || (asked.version ?? '*') !== (copied.version ?? '*');
}

/** The chart in storage is not known to be the one that the spec and the repository give now. */
export function isChartOutdated([chart, repository]: Source[]): boolean {
  if (!chart) return false;
  if (hasUnfetchedSpec(chart) || hasRepositoryMoved(chart, repository)) return true;
  if (!repository) return false;
  // A version that has left an index is still the same chart. A folder that no longer builds is not.
  const isBroken = repository.kind !== 'HelmRepository' && currentFailure(chart) !== undefined;
  return (
    isBroken || ['ArtifactOutdated', 'BuildFailed'].some(type => conditionIs(chart, type, 'True'))
  );
}

function hasRepositoryMoved(chart: Source, repository: Source | undefined): boolean {
  const [seen, newest] = [chart.data.upstreamRevision, repository?.data.artifact?.revision];
  return seen !== undefined && newest !== undefined && seen !== newest;
}

/** What source-controller is still to do by itself, and may give another chart. */
export function awaitedChart(view: View, [chart, repository]: Source[]): string | undefined {
  if (!chart || chart.data.suspended) return undefined;
  const failure = currentFailure(chart);
  if (!failure && hasUnfetchedSpec(chart)) return `Flux is fetching ${named(chart)}.`;
  if (!repository?.data.artifact) return undefined;
  const fetchedAt = repository.data.artifact.at;
  if (hasRepositoryMoved(chart, repository) && !view.passed((fetchedAt ?? 0) + LONGEST_PACKAGING)) {
    return `Flux is building ${named(chart)} from the new revision of ${named(repository)}.`;
  }

  const isNewRequest = !chart.data.artifact || hasUnfetchedSpec(chart);
  if (!isNewRequest || !MESSAGES.notInIndex.test(failure?.message ?? '')) return undefined;
  if (repository.data.isStatic || repository.data.suspended) return undefined;
  const askedAt = earliest([failure?.at, findCondition(chart, 'FetchFailed')?.at]);
  const lastFetch = latest([fetchedAt, handledRequestAt(repository)]) ?? 0;
  if (askedAt === undefined || Math.floor(lastFetch / 1000) * 1000 > askedAt) return undefined;
  // A fetch that finds the same index leaves no trace, so only time can tell that there was one.
  const until = nextRunBy(repository, askedAt);
  if (view.passed(until)) return undefined;
  return `The chart version is not in the index that Flux has, and may have been published since. ${named(repository)} fetches a new index by ${clockTime(until)}, or at once if you reconcile it.`;
}

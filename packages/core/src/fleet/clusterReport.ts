import { CRD, crdKey } from '../kinds/infrastructure';
import type { ClusterFreshness, ClusterReport, CoverageGap, KindCoverage } from '../model';
import type { ClusterState } from '../store/ClusterState';
import { rbacRule } from '../store/rbac';
import { kindKey, refOf } from '../store/record';
import type { View } from '../store/View';
import { compareText, groupBy } from '../util/collections';
import { isoTime } from '../util/words';
import { failedTools } from './contain';
import type { FleetState } from './FleetState';
import { showsReleases } from './lastKnown';

export function freshnessOf(view: View, cluster: ClusterState): ClusterFreshness {
  const { name, environment, frozenAt } = cluster.info;
  const kinds = (cluster.connection === 'unreachable' ? [] : cluster.allCoverage()).map(each =>
    hidesReleases(view, each) ? { ...each, state: 'stale' as const } : each,
  );
  return {
    name,
    environment,
    state: cluster.isDump ? 'dump' : cluster.connection,
    synced: cluster.judged,
    asOf: isoTime(frozenAt ?? cluster.heardAt),
    message: cluster.message,
    gaps: sorted(kinds.filter(({ state }) => state === 'forbidden' || state === 'stale')).map(
      each => toGap(view, name, each),
    ),
  };
}

/** The first list of another kind that fails shows in the releases that have that kind. */
function hidesReleases({ kinds }: View, coverage: KindCoverage): boolean {
  const hasFailed = coverage.state === 'pending' && coverage.message !== undefined;
  return hasFailed && (kinds.isRelease(coverage) || showsReleases(kinds.spec(coverage)));
}

function sorted(kinds: KindCoverage[]): KindCoverage[] {
  const place = (coverage: KindCoverage): string =>
    `${kindKey(coverage)}/${coverage.namespace ?? ''}`;
  return kinds.sort((a, b) => compareText(place(a), place(b)));
}

function toGap(view: View, cluster: string, coverage: KindCoverage): CoverageGap {
  const spec = view.kinds.spec(coverage);
  const plural =
    spec.plural || view.list(crdKey(cluster, spec.group, spec.kind), CRD)[0]?.data.plural;
  const rule = coverage.state === 'forbidden' ? rbacRule({ ...spec, plural }) : undefined;
  return { ...coverage, cost: spec.cost, rule };
}

export function clusterReportOf(
  view: View,
  { registry, store, releases }: FleetState,
  cluster: ClusterState,
): ClusterReport {
  const own = releases.inCluster(cluster.info.name).map(({ release }) => release);
  const unwatched = groupBy(
    own.filter(({ destination }) => !destination.cluster),
    ({ destination }) => destination.alias ?? '',
  );
  const unreadable = store.allUnreadable().filter(record => record.cluster === cluster.info.name);
  return {
    ...freshnessOf(view, cluster),
    releases: Object.fromEntries(
      [...groupBy(own, ({ tool }) => tool.name)].map(([tool, all]) => [tool, all.length]).sort(),
    ),
    kinds: sorted(cluster.allCoverage()),
    unwatchedDestinations: [...unwatched]
      .map(([alias, all]) => ({ alias, releases: all.length }))
      .sort((a, b) => compareText(a.alias, b.alias)),
    skipped: [
      ...failedTools(view, registry.tools, cluster.info.name),
      ...[...cluster.skipped].map(([object, message]) => ({ object, message })),
      ...unreadable.map(record => ({
        object: refOf({ ...record, cluster: '' }),
        message: record.unreadable ?? '',
      })),
    ].sort((a, b) => compareText(a.object, b.object)),
  };
}

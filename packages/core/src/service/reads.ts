import type { ClusterFreshness, FieldChange, Finding, ReleaseReport } from '../model';
import { present } from '../util/collections';
import { pace } from '../util/pace';
import type { FleetReader } from '../fleet/FleetReader';
import type { ReleaseScope } from '../fleet/search';
import type { FleetService, ObservedRelease, ReportOptions } from './FleetService';

/** One deploy changes its workloads one by one. */
const ONE_APPLY_MS = 5_000;
/** Of a release's images, and of its changed fields. */
const MAX_OBSERVED = 50;

export type Reads = Pick<
  FleetService,
  | 'search'
  | 'workloadsMatching'
  | 'findByPod'
  | 'workloadOfPod'
  | 'statuses'
  | 'reports'
  | 'details'
  | 'occurrences'
  | 'overviews'
  | 'causes'
  | 'graph'
  | 'resources'
  | 'origins'
  | 'toolHistories'
  | 'changedMembers'
  | 'observe'
>;

/** The calls that answer from memory. */
export function fleetReads(fleet: FleetReader, freshness: () => ClusterFreshness[]): Reads {
  const reports = (
    releases: ReleaseScope[],
    options?: ReportOptions,
  ): ReturnType<Reads['reports']> =>
    mapPaced(releases, ({ ref, slice }) => fleet.report(ref, { ...options, slice }));
  return {
    reports,
    search: async text => [...fleet.search(text)],
    workloadsMatching: (refs, text) => mapPaced(refs, ref => fleet.workloadsMatching(ref, text)),
    findByPod: async ({ clusters, ...query }) =>
      (clusters ?? [undefined]).flatMap(cluster => fleet.findByPod({ ...query, cluster })),
    workloadOfPod: async (ref, pod) => fleet.workloadOfPod(ref, pod),
    statuses: (releases, options) =>
      mapPaced(releases, ({ ref, slice }) => fleet.status(ref, { ...options, slice })),
    async details(releases, options) {
      const found = present(await reports(releases, options));
      const stages = fleet.stages(found.map(({ ref }) => ref));
      const causes = found.flatMap(({ diagnosis }) =>
        diagnosis ? [diagnosis, ...diagnosis.others] : [],
      );
      return {
        reports: found,
        overviews: Object.fromEntries(causes.map(({ id }) => [id, fleet.causeOverview(id)])),
        findings: findingsOn(fleet, found),
        ...stages,
        clusters: freshness(),
      };
    },
    occurrences: releases =>
      mapPaced(
        releases,
        ({ ref, slice }) => fleet.status(ref) && fleet.causeOccurrences(ref, { slice }),
      ),
    overviews: causeIds =>
      mapPaced(causeIds, causeId => {
        const overview = fleet.causeOverview(causeId);
        return overview && { overview, dependsOnOthers: fleet.mayHaveLikelyCause(causeId) };
      }),
    causes: wanted =>
      mapPaced(wanted, ({ ref, slice, causeId }) => {
        const cause = fleet.cause(ref, causeId, { slice });
        if (!cause || cause.release === ref) return cause;
        return fleet.cause(cause.release, causeId) ?? cause;
      }),
    async graph(focus, { slices, ...options }) {
      const sliceOf = new Map(slices.map(({ ref, slice }) => [ref, slice]));
      const graph = fleet.graph(focus, options);
      const nodes = await mapPaced(graph.nodes, node => {
        const slice = sliceOf.get(node.id);
        return slice ? { ...node, status: fleet.status(node.id, { slice }) } : node;
      });
      const wholes = focus.filter(ref => !sliceOf.has(ref));
      const syncPlans = present(await mapPaced(wholes, ref => fleet.syncPlan(ref)));
      return { ...graph, nodes, syncPlans };
    },
    resources: async ({ ref, slice }) => fleet.resources(ref, { slice }),
    origins: releases => mapPaced(releases, ({ ref, slice }) => fleet.origin(ref, { slice })),
    toolHistories: refs => mapPaced(refs, ref => fleet.toolHistory(ref)),
    changedMembers: async (ref, token) => fleet.changedMembers(ref, token),
    async observe(wanted) {
      const releases: (ObservedRelease | undefined)[] = [];
      for (const { ref, slices } of wanted) {
        const report = fleet.report(ref);
        const ofSlices = await reports(slices.map(slice => ({ ref, slice })));
        releases.push(
          report && {
            report: { ...report, images: report.images.slice(0, MAX_OBSERVED) },
            versions: fleet.versions(ref),
            toolHistory: fleet.toolHistory(ref).slice(0, 5),
            ...fleet.attemptFacts(ref),
            slices: ofSlices,
            changedFields: [report, ...ofSlices].map(each => latestFields(fleet, each)),
          },
        );
        await pace();
      }
      return { releases, clusters: freshness() };
    },
  };
}

async function mapPaced<T, R>(items: readonly T[], step: (item: T) => R): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    results.push(step(item));
    // Most steps cost less than an `await` would.
    const pause = pace();
    if (pause) await pause;
  }
  return results;
}

function latestFields(fleet: FleetReader, report: ReleaseReport | undefined): FieldChange[] {
  if (!report?.lastChange) return [];
  const since = Date.parse(report.lastChange.at) - ONE_APPLY_MS;
  return fleet.changedFields(report.ref, since, { slice: report.slice }).slice(0, MAX_OBSERVED);
}

function findingsOn(fleet: FleetReader, releases: ReleaseScope[]): Finding[] {
  const byRef = new Map(releases.map(release => [release.ref, release]));
  const concerns = ({ subject, related }: Finding, { ref, slice }: ReleaseScope): boolean => {
    if (!slice) return true;
    const objects = [subject, ...related].map(object => fleet.workloadOfPod(ref, object) ?? object);
    const named = fleet.selectableObjects(ref, objects);
    return named.length === 0 || named.some(object => slice.includes(object));
  };
  return fleet
    .findings(byRef.keys())
    .filter(finding =>
      finding.releases.some(ref => byRef.has(ref) && concerns(finding, byRef.get(ref)!)),
    );
}

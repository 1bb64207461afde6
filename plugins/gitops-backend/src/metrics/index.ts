import { type CoverageState, STATUSES } from '@gitops-health/plugin-gitops-common';
import type { PluginContext } from '../context';

const GAP_STATES: CoverageState[] = ['stale', 'forbidden'];
const JUDGE_BUCKETS = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Every label is a cluster's name or one of a fixed few, so series never grow with the fleet. */
export function registerMetrics({
  metrics,
  fleet,
  releases,
  tools,
}: Pick<PluginContext, 'metrics' | 'fleet' | 'releases' | 'tools'>): void {
  metrics
    .createObservableGauge('gitops.releases', { description: 'Releases by status' })
    .addCallback(async result => {
      const counts = new Map<string, number>();
      for (const { cluster, tool, status } of releases.all()) {
        const key = `${cluster}/${tool}/${status}`;
        counts.set(key, (counts.get(key) ?? 0) + 1);
      }
      // Zeros too: an exporter repeats the last value of a series that is no longer observed.
      for (const { name: cluster } of await fleet.freshness()) {
        for (const tool of Object.keys(tools)) {
          for (const status of STATUSES) {
            const count = counts.get(`${cluster}/${tool}/${status}`) ?? 0;
            result.observe(count, { cluster, tool, status });
          }
        }
      }
    });

  metrics
    .createObservableGauge('gitops.cluster.up', {
      description: '1 while a cluster answers and its first lists have ended, else 0',
    })
    .addCallback(async result => {
      for (const { name, state, synced } of await fleet.freshness()) {
        const isUp = synced && (state === 'connected' || state === 'dump');
        result.observe(Number(isUp), { cluster: name });
      }
    });

  metrics
    .createObservableGauge('gitops.watch.age', {
      description: 'Time since a cluster last answered',
      unit: 's',
    })
    .addCallback(async result => {
      for (const { name, state, asOf } of await fleet.freshness()) {
        if (state === 'dump' || !asOf) continue;
        result.observe(Math.max(Date.now() - Date.parse(asOf), 0) / 1000, { cluster: name });
      }
    });

  metrics
    .createObservableGauge('gitops.watch.gaps', {
      description: 'Kinds that the portal cannot read now',
    })
    .addCallback(async result => {
      for (const { name, gaps } of await fleet.freshness()) {
        for (const state of GAP_STATES) {
          result.observe(gaps.filter(gap => gap.state === state).length, { cluster: name, state });
        }
      }
    });

  const errors = metrics.createCounter('gitops.watch.errors', {
    description: 'Errors while watching a cluster',
  });

  const judged = metrics.createCounter('gitops.judge.releases', {
    description: 'Releases judged, counting each time',
  });
  const duration = metrics.createHistogram('gitops.judge.duration', {
    description: 'Time for one round of judging',
    unit: 's',
    advice: { explicitBucketBoundaries: JUDGE_BUCKETS },
  });
  releases.onEvent(event => {
    if (event.type === 'clusterProblem') errors.add(1, { cluster: event.cluster });
    if (event.type !== 'judged') return;
    judged.add(event.count);
    duration.record(event.milliseconds / 1000);
  });
}

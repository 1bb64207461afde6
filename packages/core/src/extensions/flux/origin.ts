import { posix } from 'node:path';
import {
  commitIn,
  isKind,
  present,
  type Deploy,
  type GitSource,
  type Release,
  type ToolOrigin,
  type View,
} from '../../extension';
import { deploysOf, helmRecords, hooksOf } from '../helm';
import { helmActionEnd } from './helmReleaseAttempt';
import {
  KUSTOMIZATION,
  type HelmRelease,
  type HelmSnapshot,
  type Kustomization,
  type Source,
  type SourceData,
} from './kinds';

export function fluxOrigin(view: View, release: Release): ToolOrigin {
  const chain = (release.sources ?? []).flatMap(id => {
    const lookup = view.find<SourceData>(id);
    return lookup.state === 'found' ? lookup.record : [];
  });
  return isKind(release.id, KUSTOMIZATION)
    ? kustomizationOrigin(release, chain.at(0))
    : helmReleaseOrigin(view, release, chain);
}

function kustomizationOrigin({ record, revision }: Release, source?: Source): ToolOrigin {
  const { data } = record as Kustomization;
  const { artifact, url, ref } = source?.data ?? {};
  const isArtifact = data.source.kind !== 'GitRepository';
  const origins = new Map([
    ...data.history.map(run => [run.revision, run.originRevision] as const),
    [data.appliedRevision, data.appliedOriginRevision],
    [artifact?.revision, artifact?.originRevision],
  ]);
  const commit = (name?: string): string | undefined =>
    commitIn(isArtifact ? origins.get(name) : name);

  const runs = data.history.map((run): Omit<Deploy, 'commits'> => ({
    revision: run.revision ?? '',
    outcome: run.result === 'ReconciliationSucceeded' ? 'succeeded' : 'failed',
    finishedAt: run.firstAt,
  }));
  // Flux keeps a history since 2.7, and leaves out of it a run that is under way or did not build.
  const { appliedRevision: applied, attemptedRevision: attempted } = data;
  if (applied && !runs.some(run => run.revision === applied))
    runs.push({ revision: applied, outcome: 'succeeded' });
  if (attempted && attempted !== applied && attempted !== runs[0]?.revision)
    runs.unshift({ revision: attempted, outcome: 'failed' });

  const path = data.path ?? '.';
  const place: GitSource = {
    url: isArtifact ? artifact?.originUrl : url,
    ref: isArtifact ? undefined : ref,
    path,
    recurse: true,
    extraPaths: data.components.map(each => posix.join(path, each)),
    isArtifact,
    wanted: commit(revision.wanted),
    attempted: commit(attempted),
    running: commit(revision.running),
  };
  return {
    sources: isArtifact && !place.wanted ? [] : [place],
    deploys: runs.map(run => ({ ...run, commits: [commit(run.revision)] })),
    inputs: [data.source],
  };
}

export function snapshotOutcome({ status = '', action }: HelmSnapshot): Deploy['outcome'] {
  if (status === 'failed') return 'failed';
  if (status.startsWith('pending')) return 'running';
  return action === 'rollback' ? 'rolled-back' : 'succeeded';
}

/** With `reconcileStrategy: Revision`, a chart's version ends in the commit that it was built from. */
function builtFrom(version: string | undefined): string | undefined {
  return /\+([0-9a-f]{12})(\.\d+)?$/.exec(version ?? '')?.[1];
}

function helmReleaseOrigin(
  view: View,
  release: Release,
  [chart, repository]: Source[],
): ToolOrigin {
  const { data } = release.record as HelmRelease;
  const { wanted, running } = release.revision;
  const path = chart?.data.chart?.name;
  const fetched = commitIn(chart?.data.upstreamRevision);
  const cluster = release.destination.cluster ?? '';
  const place = { cluster, namespace: data.targetNamespace, name: data.releaseName };
  const records = helmRecords(view, { ...place, namespace: data.storageNamespace });
  const deploys = data.history.map((snapshot): Deploy => ({
    revision: snapshot.chartVersion ?? '',
    outcome: snapshotOutcome(snapshot),
    startedAt: snapshot.at,
    chartVersion: snapshot.chartVersion,
    commits: [builtFrom(snapshot.chartVersion)],
  }));
  // It has a history since Flux 2.2.
  for (const deploy of deploys.length > 0 ? [] : deploysOf(view, place, records))
    deploys.push({ ...deploy, revision: deploy.chartVersion ?? '' });
  // Its history is written when a Helm action ends, and not at all if the chart does not render.
  const isTrying =
    /^(running|failed)$/.test(release.attempt.phase) ||
    helmActionEnd(release.record as HelmRelease) !== undefined;
  if (isTrying && deploys[0]?.outcome !== 'failed') {
    const chartVersion = data.attemptedRevision;
    deploys.unshift({ revision: chartVersion ?? '', outcome: 'failed', chartVersion });
  }
  return {
    sources: present([
      repository?.kind === 'GitRepository' &&
        path !== undefined && {
          url: repository.data.url,
          ref: repository.data.ref,
          path,
          extraPaths: chart.data.chart?.valuesFiles,
          versionFile: builtFrom(wanted) ? undefined : posix.join(path, 'Chart.yaml'),
          wanted: commitIn(repository.data.artifact?.revision),
          attempted: builtFrom(data.attemptedRevision) ?? fetched,
          running: builtFrom(running) ?? (running === wanted ? fetched : undefined),
        },
    ]),
    deploys,
    inputs: [...data.valuesFrom, ...(data.chart ? [] : [data.source])],
    hooks: hooksOf(view, place, records),
  };
}

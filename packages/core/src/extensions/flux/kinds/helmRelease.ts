import {
  internValue,
  MINUTE,
  trimIgnoredFields,
  type Fields,
  type IgnoredField,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
} from '../../../extension';
import { helmClaimKey } from '../../helm';
import { helmReleaseName } from '../helmReleaseName';
import { FLUX_KIND, ownNamespace } from './common';
import { release, withRemovedConfig, type FluxReleaseData } from './release';
import { chartOf, sourceName, type SourceData } from './sources';

export interface HelmSnapshot {
  version: number;
  status?: string;
  action?: string;
  chart?: string;
  chartVersion?: string;
  at?: number;
}

export interface HelmReleaseData extends FluxReleaseData {
  /** Its own HelmChart, or what `chartRef` names. */
  source: ObjectName;
  /** Present where Flux makes the HelmChart. */
  chart?: SourceData['chart'];
  releaseName: string;
  targetNamespace: string;
  storageNamespace: string;
  valuesFrom: ObjectName[];
  /** Its last install or upgrade left out the chart's `crds/` folder. */
  skipsCrds: boolean;
  waits: boolean;
  /** `enabled` corrects drift, and `warn` only reports it. */
  driftDetection: string;
  ignored: IgnoredField[];
  /** How often a failed upgrade is tried again before it stalls. */
  retries: number;
  failedAttempts: number;
  attemptedGeneration?: number;
  attemptedDigest?: string;
  /** Newest first. */
  history: HelmSnapshot[];
}

export type HelmRelease = ObjectRecord<HelmReleaseData>;

function retriesOf(action: Fields): number {
  const retries = action.number('remediation', 'retries') ?? 0;
  return retries < 0 || action.string('strategy', 'name') === 'RetryOnFailure' ? Infinity : retries;
}

/** By default an install creates them, and an upgrade does not. */
function skipsCrds(spec: Fields, version: number): boolean {
  if (version > 1) return (spec.string('upgrade', 'crds') ?? 'Skip') === 'Skip';
  return spec.string('install', 'crds') === 'Skip' || spec.isTrue('install', 'skipCRDs');
}

export const HELM_RELEASE: KindSpec<HelmReleaseData> = {
  ...FLUX_KIND,
  group: 'helm.toolkit.fluxcd.io',
  kind: 'HelmRelease',
  plural: 'helmreleases',
  cost: 'Flux’s HelmReleases are not shown.',
  trim(object) {
    const [spec, status] = [object.at('spec'), object.at('status')];
    const namespace = ownNamespace(object);
    const name = object.string('metadata', 'name') ?? '';
    const chart = chartOf(spec.at('chart', 'spec'), namespace);
    const target = spec.word('targetNamespace');
    return {
      ...release(object, () => 5 * MINUTE),
      source: chart
        ? { ...chart.source, kind: 'HelmChart', name: `${namespace}-${name}` }
        : sourceName(spec.at('chartRef'), namespace),
      chart,
      releaseName: helmReleaseName(name, spec.string('releaseName'), target),
      targetNamespace: target ?? namespace,
      storageNamespace: spec.word('storageNamespace') ?? namespace,
      valuesFrom: spec.list('valuesFrom').map(reference => ({
        group: '',
        kind: reference.word('kind') ?? '',
        namespace,
        name: reference.word('name') ?? '',
      })),
      skipsCrds: skipsCrds(spec, status.list('history')[0]?.number('version') ?? 1),
      waits: !spec.isTrue(status.has('history') ? 'upgrade' : 'install', 'disableWait'),
      driftDetection: spec.word('driftDetection', 'mode') ?? 'disabled',
      ignored: internValue(
        spec
          .list('driftDetection', 'ignore')
          .flatMap(rule => trimIgnoredFields(rule.list('paths'), rule.at('target'))),
      ),
      retries: retriesOf(spec.at(status.has('history') ? 'upgrade' : 'install')),
      failedAttempts:
        (status.number('installFailures') ?? 0) + (status.number('upgradeFailures') ?? 0),
      attemptedGeneration: status.number('lastAttemptedGeneration'),
      attemptedDigest: status.string('lastAttemptedRevisionDigest'),
      history: status.list('history').map(entry => ({
        version: entry.number('version') ?? 0,
        status: entry.word('status'),
        action: entry.word('action'),
        chart: entry.word('chartName'),
        chartVersion: entry.word('chartVersion'),
        at: entry.time('lastDeployed'),
      })),
    };
  },
  remember: (data, before) => withRemovedConfig(data, before, data.history[0]?.at),
  indexKeys: ({ data }) =>
    [...new Set([data.storageNamespace, data.targetNamespace])].map(namespace =>
      helmClaimKey(namespace, data.releaseName),
    ),
};

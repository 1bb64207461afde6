import {
  coreObject,
  excusingFailures,
  hasUnknown,
  joinBuilds,
  joinPath,
  lenientList,
  present,
  type Build,
  type Checkout,
  type Fields,
  type Manifest,
  type ObjectName,
  type Rendering,
} from '../../../extension';
import { remoteChart } from '../../helm';
import { helmReleaseName } from '../helmReleaseName';
import { sourceName } from '../kinds/sources';
import { locate } from './sources';

export async function renderHelmRelease(release: Manifest, checkout: Checkout): Promise<Rendering> {
  const spec = release.object.at('spec');
  const reference = spec.has('chartRef')
    ? spec.at('chartRef')
    : spec.at('chart', 'spec', 'sourceRef');
  const source = sourceName(reference, release.namespace);
  const namespace = spec.string('targetNamespace') ?? release.namespace;
  const target = [coreObject('Namespace', '', namespace)];
  const build = await buildChart(release, source, namespace, checkout);
  const manifests = build.manifests.filter(
    ({ object }) => !object.has('metadata', 'annotations', 'helm.sh/hook'),
  );
  return {
    ...build,
    manifests,
    namespace,
    source,
    ...(spec.isTrue('install', 'createNamespace') ? { makes: target } : { needs: target }),
    prunes: ({ object }) =>
      object.string('metadata', 'annotations', 'helm.sh/resource-policy') !== 'keep',
  };
}

async function buildChart(
  release: Manifest,
  source: ObjectName,
  namespace: string,
  checkout: Checkout,
): Promise<Build> {
  const spec = release.object.at('spec');
  const referred = checkout.find(source)?.object.at('spec');
  const chart: Fields =
    source.kind === 'HelmChart' && referred ? referred : spec.at('chart', 'spec');
  const path = chart.string('chart') ?? referred?.string('url') ?? source.name;
  const origin = chart.has('sourceRef')
    ? sourceName(chart.at('sourceRef'), source.namespace)
    : source;
  const location = origin.kind === 'GitRepository' ? locate(origin, path, checkout) : undefined;
  const inputs = valuesFrom(release, checkout);
  if (location?.folder === undefined || path.endsWith('.tgz')) {
    const name = joinPath(path).split('/').at(-1) ?? path;
    return joinBuilds({
      notChecked: [{ ...remoteChart(name, spec.at('values'), release.name), inputs }],
    });
  }

  const values = present([...inputs, spec.raw('values')]);
  const build = await checkout.chart(location.folder, {
    release: helmReleaseName(
      release.name,
      spec.string('releaseName'),
      spec.string('targetNamespace'),
    ),
    namespace,
    valueFiles: lenientList(chart, 'valuesFiles')
      .map(file => joinPath(file.string() ?? ''))
      .filter(file => !chart.isTrue('ignoreMissingValuesFiles') || checkout.typeOf(file)),
    values,
    skipCrds: spec.string('install', 'crds') === 'Skip',
  });
  const lacksValues =
    inputs.includes(undefined) || hasUnknown(JSON.stringify([release.name, values]));
  const doubt =
    lacksValues && checkout.typeOf(location.folder)
      ? 'Some of its values are not in Git.'
      : location.doubt;
  return doubt ? excusingFailures(build, location.folder, doubt) : build;
}

/** Undefined for each that is secret, or not in Git. */
function valuesFrom(release: Manifest, checkout: Checkout): (string | undefined)[] {
  return lenientList(release.object, 'spec', 'valuesFrom').map(input =>
    input.string('kind') === 'ConfigMap' && !input.has('targetPath')
      ? checkout
          .find(coreObject('ConfigMap', release.namespace, input.string('name') ?? ''))
          ?.object.document('data', input.string('valuesKey') ?? 'values.yaml')
      : undefined,
  );
}

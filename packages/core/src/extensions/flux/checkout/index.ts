import {
  isKind,
  joinBuilds,
  manifestsIn,
  named,
  notBuilt,
  type CheckoutReader,
  type Manifest,
} from '../../../extension';
import { mayDefine } from '../../helm';
import { CANCEL_GATE } from '../healthChecks';
import { FLUX_ANNOTATIONS, KUSTOMIZATION } from '../kinds';
import { sourceName } from '../kinds/sources';
import { renderHelmRelease } from './helmRelease';
import { renderKustomization } from './kustomization';
import { artifactsOf, targetIn } from './sources';

const NAMESPACE = 'flux-system';
const OPERATOR_GROUP = 'fluxcd.controlplane.io';

function destinationOf({ object, namespace }: Manifest): string | undefined {
  const config = object.at('spec', 'kubeConfig');
  const name = config.string('secretRef', 'name') ?? config.string('configMapRef', 'name');
  return name && `${namespace}/${name}`;
}

export const fluxCheckout: CheckoutReader = {
  marker:
    /^apiVersion: *["']?(kustomize\.toolkit\.fluxcd|fluxcd\.controlplane)\.io|^ {4}instance:/m,

  targets(manifest) {
    const spec = manifest.object.at('spec');
    if (!isKind(manifest, KUSTOMIZATION) || !spec.has('sourceRef')) return [];
    return [targetIn(sourceName(spec.at('sourceRef'), ''), spec.string('path') ?? '.')];
  },

  rootOf(manifest) {
    const spec = manifest.object.at('spec');
    if (isKind(manifest, KUSTOMIZATION))
      return manifest.name === NAMESPACE && spec.has('sourceRef')
        ? (spec.string('path') ?? '.')
        : undefined;
    // A FluxInstance, or the values of its chart.
    return (manifest.group === OPERATOR_GROUP ? spec : spec.at('values', 'instance')).string(
      'sync',
      'path',
    );
  },

  standIn: path => ({
    apiVersion: `${KUSTOMIZATION.group}/v1`,
    kind: KUSTOMIZATION.kind,
    metadata: { name: NAMESPACE, namespace: NAMESPACE },
    spec: { path, prune: true, sourceRef: { kind: 'GitRepository', name: NAMESPACE } },
  }),

  async render(release, checkout) {
    const render = isKind(release, KUSTOMIZATION) ? renderKustomization : renderHelmRelease;
    const rendering = await render(release, checkout);
    return {
      ...rendering,
      destination: destinationOf(release),
      mayDefine: kind => mayDefine(rendering.notChecked, kind),
    };
  },

  generate(manifest) {
    if (manifest.group === OPERATOR_GROUP && manifest.kind === 'ResourceSet')
      return notBuilt(named(manifest), 'The templates of a ResourceSet are not rendered.');
    if (manifest.kind !== 'ArtifactGenerator') return undefined;
    return joinBuilds({
      manifests: artifactsOf(manifest).flatMap(each => manifestsIn(each, manifest.file)),
    });
  },

  keepAdvice: `annotate it with ${FLUX_ANNOTATIONS.prune}: disabled`,

  status: applied => ({
    // Otherwise a HelmRelease would look for more objects by their annotations.
    conditions: [{ type: 'Ready', status: 'True' }],
    inventory: {
      entries: applied.map(({ namespace, name, group, kind }) => ({
        id: [namespace, name.replaceAll(':', '__'), group, kind].join('_'),
      })),
    },
  }),

  // The feature gate is often set in a patch, or in values, for a controller that is not in Git.
  implied(manifests, checkout) {
    const isSet = ({ kind, object }: Manifest): boolean =>
      /^(FluxInstance|HelmRelease|Kustomization|ConfigMap)$/.test(kind) &&
      JSON.stringify(object.value).includes(CANCEL_GATE);
    const isInstalledElsewhere = !manifests.some(({ name }) =>
      /^(kustomize-controller|flux(-instance)?)$/.test(name),
    );
    if (
      !checkout.mentions(new RegExp(CANCEL_GATE)) ||
      !(isInstalledElsewhere || manifests.some(isSet))
    )
      return [];
    const name = 'kustomize-controller';
    const containers = [{ name, args: [`--feature-gates=${CANCEL_GATE}`] }];
    const metadata = { name, namespace: NAMESPACE, labels: { app: name } };
    return [
      {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata,
        spec: { template: { spec: { containers } } },
      },
    ];
  },
};

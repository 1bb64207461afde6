import type { ObjectRecord, Release, View } from '../../extension';
import type { FluxReleaseData } from './kinds';

/** On each object that a HelmRelease applies. */
export const HELM_RELEASE_LABEL = 'helm.toolkit.fluxcd.io/name';

/** A kubeconfig is never read, so the other cluster is known by the name of the object that holds it. */
export function fluxDestination(
  view: View,
  release: ObjectRecord<FluxReleaseData>,
  namespace: string,
): Release['destination'] {
  const { kubeConfig } = release.data;
  if (!kubeConfig) return { cluster: release.cluster, namespace };
  const alias = `${release.namespace}/${kubeConfig}`;
  const cluster = view.clusterCalled([alias, kubeConfig, kubeConfig.replace(/-kubeconfig$/, '')]);
  return { cluster, namespace, alias };
}

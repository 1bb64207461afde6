import { isKind, type GroupKind, type KindSpec } from '../../../extension';
import { HELM_RELEASE, type HelmRelease } from './helmRelease';
import { KUSTOMIZATION, type Kustomization } from './kustomization';
import { SOURCE_KINDS } from './sources';

export { FLUX_ANNOTATIONS, type ReconciledData } from './common';
export * from './helmRelease';
export * from './kustomization';
export { conditionOf, type Dependency, type FluxReleaseData } from './release';
export { SOURCE_GROUP, sourceName, type Source, type SourceData } from './sources';

export type FluxRelease = Kustomization | HelmRelease;

export const FLUX_KINDS: readonly KindSpec[] = [KUSTOMIZATION, HELM_RELEASE, ...SOURCE_KINDS];

export function isFluxRelease(kind: GroupKind): boolean {
  return isKind(kind, KUSTOMIZATION) || isKind(kind, HELM_RELEASE);
}

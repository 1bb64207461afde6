// What the tools add to the table of kinds. Apart from `index.ts`, since judging reads that table.
import type { KindSpec } from '../store/KindSpec';
import { APPLICATION, ARGOCD_ANNOTATIONS, ARGOCD_KINDS } from './argocd/kinds';
import { FLUX_ANNOTATIONS, FLUX_KINDS, HELM_RELEASE, KUSTOMIZATION } from './flux/kinds';
import { HELM_ANNOTATIONS, HELM_KIND, HELM_RECORD } from './helm/kinds';

export { notesOnGenerators, typeByShape } from './argocd/printed';

export const TOOL_KINDS: readonly KindSpec[] = [...FLUX_KINDS, ...ARGOCD_KINDS, HELM_RECORD];

/** A kind that the ref of a release can have. @public */
export interface ReleaseKind {
  tool: string;
  kind: string;
  /** False where no object has this kind, and the release is known by its records and workloads. */
  isObject: boolean;
}

/** @public */
export const RELEASE_KINDS: readonly ReleaseKind[] = [
  { tool: 'flux', kind: KUSTOMIZATION.kind, isObject: true },
  { tool: 'flux', kind: HELM_RELEASE.kind, isObject: true },
  { tool: 'argocd', kind: APPLICATION.kind, isObject: true },
  { tool: 'helm', kind: HELM_KIND, isObject: false },
];

/** The least of the tools' kinds that a useful dump has, as `kubectl get` takes them. */
export const TOOL_RESOURCES =
  'kustomizations,helmreleases,gitrepositories,ocirepositories,helmrepositories,helmcharts,applications.argoproj.io';

export const TOOL_ANNOTATIONS: ReadonlySet<string> = new Set([
  ...Object.values(FLUX_ANNOTATIONS),
  ...Object.values(ARGOCD_ANNOTATIONS),
  ...Object.values(HELM_ANNOTATIONS),
]);

/** Whether a field manager is a tool that applies objects, and so is not their controller. */
export function isApplier(manager: string): boolean {
  return /^(argocd-|kustomize-controller|helm|kubectl|flux|gotk-)/.test(manager);
}

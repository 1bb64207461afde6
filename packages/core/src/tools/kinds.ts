// What the tools add to the table of kinds. Apart from `index.ts`, since judging reads that table.
import type { KindSpec } from '../store/KindSpec';
import { ARGOCD_ANNOTATIONS, ARGOCD_KINDS } from './argocd/kinds';
import { FLUX_ANNOTATIONS, FLUX_KINDS } from './flux/kinds';
import { HELM_ANNOTATIONS, HELM_RECORD } from './helm/kinds';

export const TOOL_KINDS: readonly KindSpec[] = [...FLUX_KINDS, ...ARGOCD_KINDS, HELM_RECORD];

export const TOOL_ANNOTATIONS: ReadonlySet<string> = new Set([
  ...Object.values(FLUX_ANNOTATIONS),
  ...Object.values(ARGOCD_ANNOTATIONS),
  ...Object.values(HELM_ANNOTATIONS),
]);

/** Whether a field manager is a tool that applies objects, and so is not their controller. */
export function isApplier(manager: string): boolean {
  return /^(argocd-|kustomize-controller|helm|kubectl|flux|gotk-)/.test(manager);
}

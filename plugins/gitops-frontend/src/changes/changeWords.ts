import type { FieldChange } from '@gitops-health/plugin-gitops-common';

/** `1.4 → 1.5`, `added: 8080`, or `changed` where the values are hidden. */
export function describeValues({ field, before, after }: FieldChange): string {
  if (field === 'object') return after ?? '';
  if (before === undefined) return `added: ${after}`;
  if (after === undefined) return `removed: ${before}`;
  return before === after ? 'changed' : `${before} → ${after}`;
}

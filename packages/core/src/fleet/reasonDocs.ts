import { BUILT_IN_EXTENSIONS } from '../extensions';
import type { Reason } from '../health/Reason';
import { REASONS } from '../health/reasons';

const DOCUMENTED = new Set(
  [REASONS, ...BUILT_IN_EXTENSIONS.map(({ reasons = {} }) => reasons)].flatMap(Object.values),
);

/** A reason's entry in the manual, which lists no reason of a third-party extension. */
export function docsOf(reason: Reason): string | undefined {
  const entry = reason.variantOf ?? reason;
  return DOCUMENTED.has(entry) ? `docs/reasons.md#${entry.code}` : undefined;
}

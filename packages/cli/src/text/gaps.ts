import type { CoverageGap } from '@gitops-health/core/model';
import { some } from './words';

export interface GapGroup {
  /** Such as `Pod, Job: forbidden in shop`. */
  title: string;
  gaps: CoverageGap[];
}

/** Puts together the kinds that are unseen for the same reason. */
export function groupGaps(gaps: readonly CoverageGap[], mostKinds: number): GapGroup[] {
  const groups = new Map<string, CoverageGap[]>();
  for (const gap of gaps) groups.set(reasonOf(gap), [...(groups.get(reasonOf(gap)) ?? []), gap]);
  return [...groups].map(([reason, members]) => ({
    title: `${some(
      members.map(gap => gap.kind),
      mostKinds,
    )}: ${reason}`,
    gaps: members,
  }));
}

function reasonOf({ state, namespace, message }: CoverageGap): string {
  const where = namespace ? ` in ${namespace}` : '';
  // The server's refusal differs for each kind, and says no more than this.
  if (state === 'forbidden') return `forbidden${where || ' across the cluster'}.`;
  return `${state === 'stale' ? 'out of date' : 'not read'}${where}. ${message ?? ''}`.trim();
}

import type { Kinds } from '@gitops-health/core';
import type { CoverageGap, KindCoverage } from '@gitops-health/core/model';
import { some } from './words';

export interface GapGroup {
  /** Such as `Pod, Job: forbidden in shop.` */
  title: string;
  gaps: CoverageGap[];
  /** The namespaces in which these kinds are read all the same. */
  readIn: string[];
}

/** Groups the kinds that are not visible for the same reason. `kinds` is all of the coverage. */
export function groupGaps(
  gaps: readonly CoverageGap[],
  kinds: readonly KindCoverage[],
  table: Kinds,
  mostNamed = Infinity,
): GapGroup[] {
  // The table starts with the kinds that matter most.
  const rank = (gap: CoverageGap): number =>
    table.has(gap) ? table.all.indexOf(table.spec(gap)) : table.all.length;
  const groups = new Map<string, Omit<GapGroup, 'title'>>();
  for (const gap of [...gaps].sort((a, b) => rank(a) - rank(b))) {
    const readIn = kinds
      .filter(each => each.group === gap.group && each.kind === gap.kind && !gap.namespace)
      .flatMap(({ state, namespace }) => (state === 'current' && namespace) || []);
    const reason = reasonOf(gap, readIn);
    groups.set(reason, { readIn, gaps: [...(groups.get(reason)?.gaps ?? []), gap] });
  }
  return [...groups].map(([reason, group]) => {
    const names = group.gaps.map(gap => gap.kind);
    return { ...group, title: `${some(names, mostNamed)}: ${reason}` };
  });
}

function reasonOf({ state, namespace, message = '' }: CoverageGap, readIn: string[]): string {
  const beyond = readIn.length > 0 ? `outside ${readIn.join(', ')}` : 'across the cluster';
  const where = namespace ? `in ${namespace}` : beyond;
  // The server's refusal differs for each kind, and says no more than this.
  if (state === 'forbidden') return `forbidden ${where}.`;
  return `${state === 'stale' ? 'out of date' : 'not read'} ${where}. ${message}`.trim();
}

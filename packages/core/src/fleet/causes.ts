import type { Judged, Releases } from '../diagnosis/Releases';
import { isInScope, worthShowing } from '../diagnosis/verdict';
import type { CauseOccurrence } from '../model';
import { groupBy } from '../util/collections';
import { briefOf } from './report';
import { membersIn, scopeOf, type ReportScope } from './scope';

/** Every cause of a release, the worst first. A report has only the first few. */
export function occurrencesOf(
  releases: Releases,
  judged: Judged,
  narrowed: ReportScope,
): CauseOccurrence[] {
  const scope = scopeOf(membersIn(judged, narrowed), narrowed);
  const links = judged.verdict.causes.filter(
    link => link.status !== 'healthy' && isInScope(link, scope),
  );
  return [...groupBy(worthShowing(links), ({ id }) => id)].map(([causeId, causes]) => {
    const { holdsUp, ...brief } = briefOf(
      releases,
      { ...judged, verdict: { ...judged.verdict, causes } },
      {},
    );
    return { ...brief, causeId, ref: judged.release.ref, blocks: holdsUp };
  });
}

import type { CauseGroup } from '@gitops-health/plugin-gitops-common';
import { listOf, nameOf } from '../common/words';
import { CauseCard } from '../diagnostics/CauseCard';
import { titleOf } from '../diagnostics/causeWords';
import { CopyReportButton } from '../diagnostics/CopyReportButton';
import { overviewOf } from '../diagnostics/overviewOf';

/** Why the cause is listed, where no release that has it fits the filters. */
function waitingMatches({ releases, matches }: CauseGroup): string | undefined {
  if (!releases.every(({ waits }) => waits)) return undefined;
  const names = releases.map(({ ref }) => nameOf(ref));
  return `${listOf(names, matches)} ${matches === 1 ? 'waits' : 'wait'} for it.`;
}

/** The cause's own counts are of the whole fleet, and the status filters' are not. */
function readableShare({ count: readable, cause }: CauseGroup): string | undefined {
  const { count } = overviewOf(cause);
  if (readable >= count) return undefined;
  return `You have permission to see ${readable} of its ${count} releases.`;
}

/** One root cause in the list. It opens in place to its advice and evidence. */
export function CauseGroupCard(props: {
  group: CauseGroup;
  open: boolean;
  onToggle(): void;
}): JSX.Element {
  const { group, ...toggle } = props;
  const note = [waitingMatches(group), readableShare(group)].filter(Boolean).join(' ');
  return (
    <CauseCard root={group} note={note} toggle={toggle}>
      <CopyReportButton
        title={`${titleOf(group.cause)} is ${group.status}`}
        causes={[group]}
        findings={[]}
        releases={[]}
      />
    </CauseCard>
  );
}

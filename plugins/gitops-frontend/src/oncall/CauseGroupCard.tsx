import type { CauseGroup } from '@gitops-health/plugin-gitops-common';
import { listOf, nameOf } from '../common/words';
import { CauseCard } from '../diagnostics/CauseCard';
import { titleOf } from '../diagnostics/causeWords';
import { CopyReportButton } from '../diagnostics/CopyReportButton';

/** Why the cause is listed, where no release that has it fits the filters. */
function waitingMatches({ releases, matches }: CauseGroup): string | undefined {
  if (!releases.every(({ waits }) => waits)) return undefined;
  const names = releases.map(({ ref }) => nameOf(ref));
  return `${listOf(names, matches)} ${matches === 1 ? 'waits' : 'wait'} for it.`;
}

/** One root cause in the list. It opens in place to its advice and evidence. */
export function CauseGroupCard(props: {
  group: CauseGroup;
  open: boolean;
  onToggle(): void;
}): JSX.Element {
  const { group, ...toggle } = props;
  return (
    <CauseCard root={group} note={waitingMatches(group)} toggle={toggle}>
      <CopyReportButton
        title={`${titleOf(group.cause)} is ${group.status}`}
        causes={[group]}
        findings={[]}
        releases={[]}
      />
    </CauseCard>
  );
}

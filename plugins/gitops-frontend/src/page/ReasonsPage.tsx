import type { ReasonEntry } from '@gitops-health/plugin-gitops-common';
import { useLocation } from 'react-router-dom';
import { Answer } from '../common/Answer';
import { DataTable, type Column } from '../common/DataTable';
import { Code } from '../common/layout';
import { StatusLabel } from '../common/StatusLabel';
import { useLive } from '../data/useLive';

// The table arrives after the browser has looked for the anchor.
function scrollTo(element: HTMLElement | null): void {
  element?.scrollIntoView?.({ block: 'center' });
}

function ReasonCode({ code }: { code: string }): JSX.Element {
  const isLinkedTo = useLocation().hash === `#${code}`;
  return <Code>{isLinkedTo ? <mark ref={scrollTo}>{code}</mark> : code}</Code>;
}

const COLUMNS: Column<ReasonEntry>[] = [
  { title: 'Reason', width: 280, render: ({ code }) => <ReasonCode code={code} /> },
  { title: 'Status', width: 150, render: ({ status }) => <StatusLabel status={status} /> },
  { title: 'Meaning', render: ({ meaning }) => meaning },
];

export function ReasonsPage(): JSX.Element {
  return (
    <Answer live={useLive('/v1/reasons', {})} what="the reasons">
      {({ reasons }) => (
        <DataTable
          label="Reasons"
          columns={COLUMNS}
          items={[...reasons].sort((a, b) => a.code.localeCompare(b.code))}
          keyOf={({ code, meaning }) => `${code} ${meaning}`}
        />
      )}
    </Answer>
  );
}

import type { CausingChange, PortalCause } from '@gitops-health/plugin-gitops-common';
import { CommandBlock } from '../common/CommandBlock';
import { Muted, Part } from '../common/layout';
import { Notice } from '../common/Notice';
import { clusterOf } from '../common/words';
import { useLive } from '../data/useLive';
import { Revision } from '../releases/Revision';
import { ChangedFields, Commits } from './ChangeLists';

/** The change behind a cause, and how to undo it. */
export function WhatChanged(props: { change: CausingChange; release: string }): JSX.Element {
  const { fields, commits, lastGood, note, undo, readingCommits } = props.change;
  return (
    <>
      <Part label="What changed">
        <ChangedFields fields={fields} />
        <Commits commits={commits} cluster={clusterOf(props.release)} suspects />
        {readingCommits && <Muted>Reading the commits from Git…</Muted>}
        {note && <Muted>{note}</Muted>}
        {lastGood && (
          <div>
            <Muted>Last good revision</Muted> <Revision revision={lastGood} />
          </div>
        )}
        {undo.refusal && undo.refusal !== note && <Muted>Nothing to undo. {undo.refusal}</Muted>}
      </Part>
      {undo.command && (
        <Part label="How to undo it">
          <CommandBlock text={undo.command} cluster={undo.commandCluster} noun="undo command" />
          {undo.warnings.map(warning => (
            <Notice key={warning} severity="warning">
              {warning}
            </Notice>
          ))}
        </Part>
      )}
    </>
  );
}

/** Asks for the cause's own release, where that is not on the page. */
export function WhatChangedElsewhere({ cause }: { cause: PortalCause }): JSX.Element | null {
  const { diagnosis } =
    useLive('/v1/release', { query: { ref: cause.release } }).data?.release ?? {};
  if (diagnosis?.id !== cause.id || !diagnosis.change) return null;
  return <WhatChanged change={diagnosis.change} release={cause.release} />;
}

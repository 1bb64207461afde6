import {
  imageArtifact,
  type HistoryEntry,
  type PortalRelease,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { makeStyles } from '@material-ui/core/styles';
import { DateTime } from 'luxon';
import { useState } from 'react';
import { ChangedFields, Commits } from '../changes/ChangeLists';
import { Code, Muted, Row, Stack } from '../common/layout';
import { ClusterName, ReleaseLink } from '../common/names';
import { StatusLabel, Tag } from '../common/StatusLabel';
import { TextButton } from '../common/TextButton';
import { formatTime } from '../common/Time';
import { formatSeconds } from '../common/words';
import { CauseDetails } from '../diagnostics/CauseDetails';
import { LogLine } from '../diagnostics/LogLine';
import { Revision } from '../releases/Revision';

const OUTCOMES: Record<NonNullable<HistoryEntry['outcome']>, { look: Status; label: string }> = {
  succeeded: { look: 'healthy', label: 'Deployed' },
  failed: { look: 'failing', label: 'Deploy failed' },
  'rolled-back': { look: 'outdated', label: 'Rolled back' },
  running: { look: 'progressing', label: 'Deploying' },
  removed: { look: 'unknown', label: 'Removed' },
};

const useStyles = makeStyles(theme => ({
  entry: {
    display: 'grid',
    gridTemplateColumns: '76px minmax(0, 1fr)',
    alignItems: 'baseline',
    padding: theme.spacing(1.5, 2),
    '& + &': { borderTop: `1px solid ${theme.palette.divider}` },
    [theme.breakpoints.down('xs')]: { gridTemplateColumns: 'minmax(0, 1fr)', gap: 4 },
  },
}));

const ACTIONS: Record<NonNullable<HistoryEntry['action']>, string> = {
  reconcile: 'Reconcile',
  retry: 'Retry',
  sync: 'Sync',
  terminate: 'Terminate',
  suspend: 'Suspend',
  resume: 'Resume',
};

function Verdict({
  entry: { type, status, outcome, action },
}: {
  entry: HistoryEntry;
}): JSX.Element {
  if (action) return <Tag>{ACTIONS[action]} requested</Tag>;
  // The tool reported success at a time when the portal saw the release fail.
  if (outcome === 'succeeded' && status === 'failing')
    return <StatusLabel status={status}>Deployed while failing</StatusLabel>;
  if (outcome && type !== 'incident') {
    return <StatusLabel status={OUTCOMES[outcome].look}>{OUTCOMES[outcome].label}</StatusLabel>;
  }
  if (type === 'deploy') return <StatusLabel status="unknown">Deploy overtaken</StatusLabel>;
  return <StatusLabel status={status} />;
}

function remarksOf(entry: HistoryEntry, toolTitle = 'the tool'): string[] {
  const { type, at, endedAt, previousStatus, secondsToReady, secondsToRecover, flaps } = entry;
  const lasted = endedAt && formatSeconds((Date.parse(endedAt) - Date.parse(at)) / 1000);
  return [
    entry.origin === 'tool' && `recorded by ${toolTitle}`,
    entry.startedBy && `by ${entry.startedBy}`,
    entry.deployId && 'caused by its deploy',
    type === 'status' && previousStatus && `was ${previousStatus}`,
    secondsToReady !== undefined && `ready after ${formatSeconds(secondsToReady)}`,
    secondsToRecover !== undefined
      ? `recovered after ${formatSeconds(secondsToRecover)}`
      : type === 'incident' && lasted && `lasted ${lasted}`,
    flaps && `failed ${flaps.count} times, last on ${formatTime(flaps.lastAt)}`,
  ].flatMap(remark => remark || []);
}

export function TimelineEntry(props: {
  entry: HistoryEntry;
  release?: PortalRelease;
}): JSX.Element {
  const { entry, release } = props;
  const { at, diagnosis, images = [] } = entry;
  const [open, setOpen] = useState(false);
  const versions = images.map(imageArtifact).map(({ name, version }) => `${name}:${version}`);

  return (
    <li className={useStyles().entry}>
      <Muted>
        <time dateTime={at} title={formatTime(at)}>
          {DateTime.fromISO(at).toFormat('HH:mm:ss')}
        </time>
      </Muted>
      <Stack gap={0.5}>
        <Row gap={1.5}>
          <Verdict entry={entry} />
          <ClusterName name={entry.destination ?? entry.cluster} past />
          <ReleaseLink release={entry.ref} />
          {entry.revision && (
            <span>
              <Muted>revision</Muted>{' '}
              <Revision revision={entry.revision} source={release?.source?.url} />
            </span>
          )}
          <Muted>{remarksOf(entry, release?.toolTitle).join(' · ')}</Muted>
        </Row>
        {entry.description && <Muted>{entry.description}</Muted>}
        {entry.changed && !entry.fields && versions.length > 0 && (
          <Muted>
            <Code title={images.join('\n')}>{versions.join(', ')}</Code>
          </Muted>
        )}
        <ChangedFields fields={entry.fields ?? []} />
        <Commits commits={entry.commits ?? []} cluster={entry.cluster} />
        {diagnosis && (
          <>
            <div>{diagnosis.summary}</div>
            <LogLine of={diagnosis} />
            <TextButton expanded={open} onClick={() => setOpen(!open)}>
              {open ? 'Hide' : 'Show'} the saved diagnosis
            </TextButton>
            {open &&
              [diagnosis, ...diagnosis.others].map(cause => (
                <Box key={cause.id} mt={1}>
                  {cause !== diagnosis && <Box mb={1}>Also: {cause.summary}</Box>}
                  <CauseDetails cause={cause} saved />
                </Box>
              ))}
          </>
        )}
      </Stack>
    </li>
  );
}

import type { LogEvidence } from '@gitops-health/plugin-gitops-common';
import { useContext, useEffect, useState } from 'react';
import useSWR from 'swr';
import { Failure, Loading } from '../common/Answer';
import { Code, Muted, Row, Stack } from '../common/layout';
import { TextButton } from '../common/TextButton';
import { nameOf } from '../common/words';
import { useBackend } from '../data/useBackend';
import { LogText } from './LogText';
import { logKey, ShownLogsContext } from './shownLogs';

const LONGER_TAIL = 500;
const AWAIT_LINES_MS = 10_000;

// Not written in place: SWR starts its timer over whenever it is given a new function.
function untilItHasLines(log: LogEvidence | undefined): number {
  return log?.lines?.length ? 0 : AWAIT_LINES_MS;
}

function LogName({ log }: { log: LogEvidence }): JSX.Element {
  return (
    <Muted>
      <Code>{nameOf(log.pod)}</Code>, container <Code>{log.container}</Code>
      {log.previous && ', before its last restart'}
    </Muted>
  );
}

function Lines({ log }: { log: LogEvidence }): JSX.Element {
  if (log.lines?.length) return <LogText lines={log.lines} />;
  return <span>{log.error ? `No log: ${log.error}` : 'The log is empty.'}</span>;
}

/** A log as it was saved. Its Pod may be long gone. */
export function SavedLog({ log }: { log: LogEvidence }): JSX.Element {
  return (
    <Stack gap={0.5}>
      <LogName log={log} />
      {log.lines || log.error ? (
        <Lines log={log} />
      ) : (
        <span>No lines were saved, or you do not have permission to read logs.</span>
      )}
    </Stack>
  );
}

/** A container's log, read from the cluster. Once it has lines it changes only on request. */
export function PodLog({ release, log }: { release: string; log: LogEvidence }): JSX.Element {
  const backend = useBackend();
  const [tail, setTail] = useState<number>();
  const [otherRun, setOtherRun] = useState(false);
  const previous = log.previous !== otherRun;
  const { data, error, mutate } = useSWR(
    { ref: release, pod: log.pod, container: log.container, previous, lines: tail },
    query => backend.get('/v1/logs', { query }),
    {
      refreshInterval: untilItHasLines,
      revalidateOnFocus: false,
      shouldRetryOnError: false,
      keepPreviousData: true,
    },
  );

  const shownLogs = useContext(ShownLogsContext);
  const shown = error ? undefined : data;
  useEffect(() => {
    if (!shown) return undefined;
    shownLogs.set(logKey(shown), shown);
    return () => void shownLogs.delete(logKey(shown));
  }, [shownLogs, shown]);

  function body(): JSX.Element {
    if (error) return <Failure what="this log" error={error} retry={mutate} />;
    return data ? <Lines log={data} /> : <Loading what="the log" />;
  }

  return (
    <Stack gap={0.5}>
      <Row spread>
        <LogName log={error || !data ? { ...log, previous } : data} />
        <Row gap={2}>
          {!tail && Boolean(data?.lines?.length) && (
            <TextButton onClick={() => setTail(LONGER_TAIL)}>More lines</TextButton>
          )}
          <TextButton onClick={() => setOtherRun(!otherRun)}>
            {previous ? 'Current run' : 'Previous run'}
          </TextButton>
          <TextButton onClick={() => mutate()}>Reload</TextButton>
        </Row>
      </Row>
      {body()}
    </Stack>
  );
}

import { Progress } from '@backstage/core-components';
import Button from '@material-ui/core/Button';
import { createContext, useContext, type ReactNode } from 'react';
import { messageOf, statusCodeOf } from '../data/useBackend';
import type { Live } from '../data/useLive';
import { Muted, Stack } from './layout';
import { Notice } from './Notice';
import { Time } from './Time';

const StaleSinceContext = createContext<string | undefined>(undefined);

/** When the displayed data was received, if it has stopped updating. */
export function useStaleSince(): string | undefined {
  return useContext(StaleSinceContext);
}

function sentenceOf(error: Error): string {
  return messageOf(error).replace(/\.?$/, '.');
}

function RetryButton({ onClick }: { onClick(): void }): JSX.Element {
  return (
    <Button size="small" color="inherit" onClick={onClick}>
      Retry
    </Button>
  );
}

export function Busy({ doing }: { doing: string }): JSX.Element {
  return (
    <Stack gap={1}>
      <Progress aria-label={doing} />
      <Muted>{doing}…</Muted>
    </Stack>
  );
}

export function Loading({ what }: { what: string }): JSX.Element {
  return <Busy doing={`Loading ${what}`} />;
}

/** Why there is no answer, and what to do. */
export function Failure(props: { what: string; error: Error; retry(): void }): JSX.Element {
  const { what, error } = props;
  switch (statusCodeOf(error)) {
    case 401:
      return (
        <Notice severity="warning" title="Your session has expired.">
          Reload the page to sign in again.
        </Notice>
      );
    case 403:
      return (
        <Notice severity="warning" title={`You do not have permission to see ${what}.`}>
          {sentenceOf(error)} Ask the portal's administrators for access.
        </Notice>
      );
    case 400:
    case 404:
      return (
        <Notice severity="warning" title={`Could not find ${what}.`}>
          {sentenceOf(error)}
        </Notice>
      );
    default:
      return (
        <Notice
          severity="error"
          title={`Could not load ${what}.`}
          action={<RetryButton onClick={props.retry} />}
        >
          {sentenceOf(error)} If this continues, check the portal's backend, or query the cluster
          directly with <code>gitops explain</code>.
        </Notice>
      );
  }
}

/** Shows an answer, or that it is loading, refused or no longer current. */
export function Answer<Data>(props: {
  live: Live<Data>;
  /** A noun phrase, such as `the releases`. */
  what: string;
  children(data: Data): ReactNode;
}): JSX.Element {
  const { data, error, receivedAt, superseded, retry } = props.live;
  if (data === undefined) {
    return error ? (
      <Failure what={props.what} error={error} retry={retry} />
    ) : (
      <Loading what={props.what} />
    );
  }
  return (
    <Stack>
      {error && (
        <Notice severity="error" title="Not updating." action={<RetryButton onClick={retry} />}>
          What you see is from {receivedAt ? <Time at={receivedAt} /> : 'earlier'} and may be out of
          date. The last request to the backend failed: {sentenceOf(error)}
        </Notice>
      )}
      {superseded && <Loading what={props.what} />}
      {/* Old data loses its colours, so that an old green never reads as a present one. */}
      <div aria-busy={superseded} style={error ? { filter: 'grayscale(1)' } : undefined}>
        <StaleSinceContext.Provider value={error && receivedAt}>
          <Stack>{props.children(data)}</Stack>
        </StaleSinceContext.Provider>
      </div>
    </Stack>
  );
}

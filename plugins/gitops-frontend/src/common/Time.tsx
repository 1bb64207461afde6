import { DateTime } from 'luxon';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { useCluster } from './clusterContext';
import { formatSeconds } from './words';

const TICK_MS = 10_000;

export function formatTime(at: string): string {
  return DateTime.fromISO(at).toLocaleString({ ...DateTime.DATETIME_MED, timeZoneName: 'short' });
}

/**
 * `12 min ago` or `in 40 s`, or with `lasting`, `for 12 min`. In a cluster that is a dump, it is
 * counted from when the dump was taken.
 */
export function Time(props: { at: string; cluster?: string; lasting?: boolean }): JSX.Element {
  const { at, lasting } = props;
  const source = useCluster(props.cluster);
  useInterval(useUpdate(), TICK_MS);
  const now = source?.state === 'dump' && source.asOf ? Date.parse(source.asOf) : Date.now();
  const seconds = (now - Date.parse(at)) / 1000;

  function words(): string {
    if (Number.isNaN(seconds)) return at;
    // The cluster's clock and the reader's may differ a little.
    if (Math.abs(seconds) < 5 || (lasting && seconds < 0)) return 'just now';
    if (seconds < 0) return `in ${formatSeconds(-seconds)}`;
    return lasting ? `for ${formatSeconds(seconds)}` : `${formatSeconds(seconds)} ago`;
  }

  return (
    <time dateTime={at} title={formatTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {words()}
    </time>
  );
}

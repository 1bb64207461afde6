import { DateTime } from 'luxon';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { useCluster } from './clusterContext';
import { formatSeconds } from './words';

const TICK_MS = 10_000;

export function formatTime(at: string): string {
  return DateTime.fromISO(at).toLocaleString({ ...DateTime.DATETIME_MED, timeZoneName: 'short' });
}

/** `12 min ago` or `in 40 s`. In a cluster that is a dump, counted from when the dump was taken. */
export function Time({ at, cluster }: { at: string; cluster?: string }): JSX.Element {
  const source = useCluster(cluster);
  useInterval(useUpdate(), TICK_MS);
  const now = source?.state === 'dump' && source.asOf ? Date.parse(source.asOf) : Date.now();
  const seconds = (now - Date.parse(at)) / 1000;
  if (Number.isNaN(seconds)) return <>{at}</>;

  const span = formatSeconds(Math.abs(seconds));
  const relative = seconds < 0 ? `in ${span}` : `${span} ago`;
  return (
    <time dateTime={at} title={formatTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {Math.abs(seconds) < 5 ? 'just now' : relative}
    </time>
  );
}

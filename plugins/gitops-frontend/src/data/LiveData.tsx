import { useApiHolder } from '@backstage/core-plugin-api';
import { signalApiRef } from '@backstage/plugin-signals-react';
import { SIGNAL_CHANNEL } from '@gitops-health/plugin-gitops-common';
import { useEffect, useMemo, type PropsWithChildren } from 'react';
import { SWRConfig, useSWRConfig, type SWRConfiguration } from 'swr';

const POLL_MS = 10_000;
// A signal can be lost, and a backend that has died sends none.
const POLL_BESIDE_SIGNALS_MS = 30_000;

const LIVE = 'live ';
let keysMade = 0;

/**
 * A new cache key for an answer that follows the cluster. None is used twice, or a view that is
 * opened again would begin with what was true an hour ago.
 */
export function newLiveKey(name: string): string {
  keysMade += 1;
  return `${LIVE}${keysMade} ${name}`;
}

export function isLiveKey(key: unknown): boolean {
  return typeof key === 'string' && key.startsWith(LIVE);
}

function RefreshOnSignal(): null {
  const signals = useApiHolder().get(signalApiRef);
  const { mutate } = useSWRConfig();

  useEffect(() => {
    let running = false;
    let wanted = false;
    // One round at a time: a newer request voids the one before, so a busy fleet could starve a page.
    async function refresh(): Promise<void> {
      wanted = true;
      if (running) return;
      running = true;
      while (wanted && !document.hidden) {
        wanted = false;
        await mutate(isLiveKey);
      }
      running = false;
    }
    const subscription = signals?.subscribe(SIGNAL_CHANNEL, refresh);
    return () => {
      // SWR drops its cache with the page, and throws if it is asked for another round.
      wanted = false;
      subscription?.unsubscribe();
    };
  }, [signals, mutate]);

  return null;
}

/** Keeps the answers beneath it current. */
export function LiveData({ children }: PropsWithChildren): JSX.Element {
  const hasSignals = Boolean(useApiHolder().get(signalApiRef));
  const config = useMemo(
    (): SWRConfiguration => ({
      provider: () => new Map(),
      refreshInterval: hasSignals ? POLL_BESIDE_SIGNALS_MS : POLL_MS,
      // Offline, a request must be made and fail, or the page would go on looking current.
      refreshWhenOffline: true,
      dedupingInterval: 500,
      focusThrottleInterval: 1000,
      onErrorRetry: (_error, _key, _config, retry, options) => {
        setTimeout(() => retry(options), POLL_MS);
      },
    }),
    [hasSignals],
  );
  return (
    <SWRConfig value={config}>
      <RefreshOnSignal />
      {children}
    </SWRConfig>
  );
}

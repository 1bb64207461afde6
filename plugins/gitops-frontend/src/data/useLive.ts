import type { Route, RouteAnswer, RouteParams } from '@gitops-health/plugin-gitops-common';
import { useEffect, useMemo, useRef, useState } from 'react';
import useSWR, { useSWRConfig } from 'swr';
import { newLiveKey } from './LiveData';
import { statusCodeOf, useBackend } from './useBackend';

type PagedRoute =
  '/v1/releases' | '/v1/causes' | '/v1/history' | '/v1/entities/{kind}/{namespace}/{name}';

export interface Live<Answer> {
  /** Stays while the backend does not answer, beside `error`. */
  data?: Answer;
  error?: Error;
  /** When `data` came. */
  receivedAt?: string;
  /** `data` answers the request before this one. */
  superseded: boolean;
  retry(): void;
}

export interface LivePages<Page> extends Live<Page[]> {
  /** Absent on the last page. */
  showMore?(): void;
}

function useLiveAnswer<Answer>(
  request: string,
  load: () => Promise<Answer>,
  { keepPrevious, pages = 1 }: { keepPrevious: boolean; pages?: number },
): Live<Answer> {
  const key = useMemo(() => newLiveKey(`${request} ${pages}`), [request, pages]);
  const { cache } = useSWRConfig();
  useEffect(() => () => cache.delete(key), [cache, key]);

  const received = useRef<{ request: string; at: string }>();
  const { data, error, isLoading, mutate } = useSWR<Answer, Error>(key, load, {
    keepPreviousData: keepPrevious,
    onSuccess: () => {
      received.current = { request, at: new Date().toISOString() };
    },
  });
  // "Forbidden" and "not found" are answers, and replace the one before.
  const refused = [400, 401, 403, 404].includes(statusCodeOf(error) ?? 0);
  // The answer to another search may fill a pause, but cannot stand in for one that failed.
  const unanswered = error !== undefined && received.current?.request !== request;
  return {
    data: refused || unanswered ? undefined : data,
    error,
    receivedAt: received.current?.at,
    superseded: isLoading && data !== undefined,
    retry: () => mutate(),
  };
}

/** An answer that keeps itself current. With `keepPrevious`, the last one shows while another loads. */
export function useLive<R extends Route>(
  route: R,
  params: RouteParams<R>,
  { keepPrevious = false } = {},
): Live<RouteAnswer<R>> {
  const backend = useBackend();
  const request = JSON.stringify([route, params]);
  return useLiveAnswer(request, () => backend.get(route, params), { keepPrevious });
}

/** The pages that the reader has opened. All are read again together, as cursors move with the fleet. */
export function useLivePages<R extends PagedRoute>(
  route: R,
  params: RouteParams<R>,
): LivePages<RouteAnswer<R>> {
  const backend = useBackend();
  const request = JSON.stringify([route, params]);
  const [opened, setOpened] = useState({ request, count: 1 });
  const count = opened.request === request ? opened.count : 1;

  async function load(): Promise<RouteAnswer<R>[]> {
    const pages: RouteAnswer<R>[] = [];
    let cursor: string | undefined;
    do {
      const page: RouteAnswer<R> = await backend.get(route, {
        ...params,
        query: { ...params.query, cursor },
      });
      pages.push(page);
      cursor = page.nextCursor;
    } while (cursor && pages.length < count);
    return pages;
  }

  const live = useLiveAnswer(request, load, { keepPrevious: true, pages: count });
  const hasMore = Boolean(live.data?.at(-1)?.nextCursor);
  return {
    ...live,
    showMore: hasMore ? () => setOpened({ request, count: count + 1 }) : undefined,
  };
}

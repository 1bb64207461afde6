import { useRouteRef, type RouteRef } from '@backstage/core-plugin-api';
import { rootRouteRef } from '../routes';

type Query = Record<string, string | undefined>;

/** Leaves out the empty values. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Undefined where the app has not mounted that page or tab. */
export function useOptionalPath(routeRef: RouteRef<undefined>): string | undefined {
  try {
    return useRouteRef(routeRef)();
  } catch {
    return undefined;
  }
}

/** Gives the address of a release's own page. */
export function useReleasePath(): (ref: string, query?: Query) => string | undefined {
  const root = useOptionalPath(rootRouteRef);
  return (ref, query) => root && withQuery(`${root}/release`, { ref, ...query });
}

/** The address if it is safe to link to. Addresses from a cluster may have any scheme. */
export function webUrl(address: string | undefined): string | undefined {
  try {
    const url = new URL(address ?? '');
    return ['http:', 'https:'].includes(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

import type { paths } from './openapi.generated';

/** A route of the backend, such as `/v1/releases`. @public */
export type Route = keyof paths;

/** The `path` and `query` parameters of a GET. @public */
export type RouteParams<R extends Route> = paths[R]['get']['parameters'];

/** The query parameters of a GET. @public */
export type RouteQuery<R extends Route> = NonNullable<RouteParams<R>['query']>;

/** The answer to a GET that succeeds. @public */
export type RouteAnswer<R extends Route> =
  paths[R]['get']['responses'][200]['content']['application/json'];

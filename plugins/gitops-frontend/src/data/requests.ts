import { parseEntityRef } from '@backstage/catalog-model';
import type {
  ActionName,
  ActionPlan,
  CausesResponse,
  ClustersResponse,
  EntityResponse,
  GraphResponse,
  HistoryResponse,
  LogEvidence,
  LogsResponse,
  ReleaseResponse,
  ReleasesResponse,
  ResourcesResponse,
} from '@gitops-health/plugin-gitops-common';

/** A path of the backend, typed with its answer. It is also the key of that answer in the cache. */
export type Request<Answer> = string & { readonly answer?: Answer };

/** What a view is about: a catalog entity, or one release. */
export type Subject = { entity: string; ref?: never } | { ref: string; entity?: never };

export type Query = Record<string, string | number | boolean | undefined>;

export function withQuery(path: string, query: Query): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== '') params.set(name, String(value));
  }
  const search = params.toString();
  return search ? `${path}?${search}` : path;
}

// The most that the backend gives. Crowded stages are folded here, where the unwell can be kept in view.
const GRAPH_NODES = 1000;

export const requests = {
  entity(entityRef: string): Request<EntityResponse> {
    const { kind, namespace, name } = parseEntityRef(entityRef);
    return `/entities/${[kind, namespace, name].map(encodeURIComponent).join('/')}`;
  },
  release: (ref: string): Request<ReleaseResponse> => withQuery('/release', { ref }),
  releases: (filters: Query): Request<ReleasesResponse> => withQuery('/releases', filters),
  causes: (filters: Query): Request<CausesResponse> => withQuery('/causes', filters),
  clusters: (): Request<ClustersResponse> => '/clusters',
  graph: (subject: Subject, depth: number): Request<GraphResponse> =>
    withQuery('/graph', { ...subject, depth, limit: GRAPH_NODES }),
  history: (subject: Subject): Request<HistoryResponse> => withQuery('/history', subject),
  resources: (ref: string, entity?: string): Request<ResourcesResponse> =>
    withQuery('/resources', { ref, entity }),
  logs: (ref: string, log: LogEvidence, lines?: number): Request<LogsResponse> =>
    withQuery('/logs', {
      ref,
      pod: log.pod,
      container: log.container,
      previous: log.previous,
      lines,
    }),
  actionPlan: (action: ActionName, ref: string): Request<ActionPlan> =>
    withQuery(`/actions/${action}`, { ref }),
};

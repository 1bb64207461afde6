import type { RouteQuery, Status } from '@gitops-health/plugin-gitops-common';
import { useUrlState } from '../common/useUrlState';

/** The URL's parameters have the names that the backend's have. */
const NAMES = ['q', 'owner', 'cluster', 'tool', 'status', 'namespace', 'pod'] as const;

export type Filters = Partial<Record<(typeof NAMES)[number], string>>;

export interface FilterState {
  filters: Filters;
  /** Whether any filter is set. */
  narrowed: boolean;
  change(changes: Filters): void;
  clear(): void;
}

export function toQuery({
  owner,
  cluster,
  tool,
  status,
  ...texts
}: Filters): RouteQuery<'/v1/releases'> {
  return {
    ...texts,
    owner: owner?.split(','),
    cluster: cluster?.split(','),
    tool: tool?.split(','),
    // The backend refuses a status that it does not know.
    status: status?.split(',') as Status[] | undefined,
  };
}

export function useFilters(): FilterState {
  const url = useUrlState();
  const filters: Filters = Object.fromEntries(NAMES.map(name => [name, url.get(name)]));
  function change(changes: Filters): void {
    // Typing on is one step in the browser's history, however often it pauses.
    const isTypingOn = Boolean(filters.q && changes.q?.startsWith(filters.q));
    // Another list starts with nothing selected.
    url.set({ ...changes, cause: undefined }, { push: !isTypingOn });
  }
  return {
    filters,
    narrowed: Object.values(filters).some(Boolean),
    change,
    clear: () => change(Object.fromEntries(NAMES.map(name => [name, undefined]))),
  };
}

import { useSearchParams } from 'react-router-dom';

export interface UrlState {
  get(name: string): string | undefined;
  /** Changes these parameters and keeps the rest. An empty value removes one. With `push`, Back undoes it. */
  set(changes: Record<string, string | undefined>, options?: { push: boolean }): void;
}

/** Filters and selection live in the URL, so that a view can be shared and reloaded. */
export function useUrlState(): UrlState {
  const [params, setParams] = useSearchParams();
  return {
    get: name => params.get(name) || undefined,
    set(changes, options) {
      const next = new URLSearchParams(params);
      for (const [name, value] of Object.entries(changes)) {
        if (value) next.set(name, value);
        else next.delete(name);
      }
      setParams(next, { replace: !options?.push, preventScrollReset: true });
    },
  };
}

// Where an Application's manifests come from. Values and parameters are compared, and never kept.
import { digest, type Fields } from '../../extension';

export interface AppSource {
  url?: string;
  path?: string;
  chart?: string;
  ref?: string;
  recurse?: boolean;
  /** The name by which other sources take value files from it. */
  alias?: string;
  /** Its value files and components. */
  files?: string[];
}

/** `holder` is a spec, or a copy of its sources in the status. */
export function readSources(holder: Fields): AppSource[] {
  if (holder.has('sourceHydrator')) {
    const synced = holder.at('sourceHydrator', 'syncSource');
    const url =
      synced.message('repoURL') ?? holder.message('sourceHydrator', 'drySource', 'repoURL');
    return [{ url, path: synced.message('path'), ref: synced.word('targetBranch') }];
  }
  const several = holder.list('sources');
  return (several.length > 0 ? several : [holder.at('source')]).map(source => ({
    url: source.message('repoURL'),
    path: source.message('path'),
    chart: source.word('chart'),
    ref: source.word('targetRevision'),
    recurse: source.isTrue('directory', 'recurse'),
    alias: source.word('ref'),
    files: [
      ...source.list('helm', 'valueFiles'),
      ...source.list('kustomize', 'components'),
    ].flatMap(file => file.message() ?? []),
  }));
}

export function areSamePlaces(a: AppSource[], b: AppSource[]): boolean {
  const places = (sources: AppSource[]): string =>
    JSON.stringify(sources.map(({ url, path, chart, ref }) => [url, path, chart, ref]));
  return places(a) === places(b);
}

/** Whether Argo CD sees a difference between a spec's sources and those of the last sync. */
export function sourcesDiffer(spec: Fields, synced: Fields): boolean {
  // A hydrated branch holds plain manifests, so it has no parameters.
  const comparable = (holder: Fields): unknown =>
    spec.has('sourceHydrator')
      ? readSources(holder)
      : withoutDefaults(holder.raw(holder.list('sources').length > 0 ? 'sources' : 'source'));
  return digest([comparable(spec)]) !== digest([comparable(synced)]);
}

/** Argo CD compares Go structs, in which `false`, `""`, `[]` and an absent field are the same. */
function withoutDefaults(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value || undefined;
  const entries = Object.entries(value)
    // It compares Helm's valuesObject as written.
    .map(([key, field]) => [key, key === 'valuesObject' ? field : withoutDefaults(field)])
    .filter(([, field]) => field !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Of several sources, the one with a path or chart is what is deployed; the others only supply values. */
export function mainSourceIndex(sources: AppSource[]): number {
  const index = sources.findIndex(({ path, chart }) => path ?? chart);
  return Math.max(0, index);
}

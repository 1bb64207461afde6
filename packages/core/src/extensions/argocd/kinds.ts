import {
  internValue,
  removedConfig,
  trimCustom,
  trimIgnoredFields,
  type CustomData,
  type Fields,
  type GroupKind,
  type IgnoredField,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
  type RemovedConfig,
} from '../../extension';
import { ARGOCD_CONFIG } from './config';
import { describeLoneSet } from './loneSet';
import { areSamePlaces, readSources, sourcesDiffer, type AppSource } from './sources';
import { standInForParameters } from './standIn';

const GROUP = 'argoproj.io';

export const ARGOCD_ANNOTATIONS = {
  syncOptions: 'argocd.argoproj.io/sync-options',
  skipReconcile: 'argocd.argoproj.io/skip-reconcile',
  trackingId: 'argocd.argoproj.io/tracking-id',
};

const GENERATE_PATHS = 'argocd.argoproj.io/manifest-generate-paths';

export interface AppResource extends ObjectName {
  sync?: string;
  wave: number;
  hook: boolean;
  extraneous: boolean;
  /** Argo CD 3 keeps these two in the Application only if it is set to. */
  health?: string;
  healthMessage?: string;
}

export interface SyncedResource extends ObjectName {
  status?: string;
  phase?: string;
  hookType?: string;
  message?: string;
}

export interface Operation {
  /** Argo CD's phase, or `Abandoned` if somebody removed `.operation` while it ran. */
  phase?: string;
  message?: string;
  startedAt?: number;
  finishedAt?: number;
  retries: number;
  selfHeals: number;
  /** It synced chosen resources only, and ran no hooks. */
  partial: boolean;
  prunes: boolean;
  /** It applied nothing, or files from somebody's disk. It names a revision all the same. */
  notFromGit?: 'dry run' | 'local sync';
  /** Each retry takes the newest revision. */
  retriesNewest: boolean;
  revisions: string[];
  resources: SyncedResource[];
}

export interface ApplicationData {
  project: string;
  sources: AppSource[];
  /** The sources have changed since Argo CD last compared. */
  uncompared: boolean;
  /** It is out of sync, and its sources or their parameters have changed since its last sync. */
  specChanged: boolean;
  /** Until the next sync, Argo CD compares it with the files of a local one, and not with Git. */
  comparesWithLocalFiles: boolean;
  isChart: boolean;
  /** A commit that touches none of its folders does not count as a new one. */
  watchesPaths: boolean;
  /** The source hydrator's latest run, which renders a "dry" commit into the branch that is synced. */
  hydration?: { phase?: string; message?: string; drySha?: string; hydratedSha?: string };
  destination: { server?: string; name?: string; namespace: string };
  automated?: { prune: boolean; selfHeal: boolean };
  controllerNamespace?: string;
  sync?: string;
  health?: string;
  healthAt?: number;
  revisions: string[];
  reconciledAt?: number;
  resources: AppResource[];
  removedConfig?: RemovedConfig[];
  ignored: IgnoredField[];
  /** An operation is asked for or under way. */
  requested: boolean;
  operation?: Operation;
  /** Oldest first. A local sync has no revisions. */
  history: { revisions: string[]; startedAt?: number; at?: number }[];
}

export interface ApplicationSetData extends CustomData {
  /** Empty unless it syncs in steps. */
  steps: { application: string; step: number; status?: string; at?: number }[];
}

export interface SyncWindow {
  kind?: string;
  schedule: string;
  /** Absent if it cannot be parsed. */
  duration?: number;
  timeZone?: string;
  applications: string[];
  namespaces: string[];
  clusters: string[];
  matchAll: boolean;
  manualSync: boolean;
}

export type AppProject = ObjectRecord<{ windows: SyncWindow[] }>;
export type ApplicationSet = ObjectRecord<ApplicationSetData>;
export type Application = ObjectRecord<ApplicationData>;

/** The Applications that list this one among their resources. */
export function parentsKey(cluster: string, namespace: string, name: string): string {
  return `argocd-parents:${cluster}/${namespace}/${name}`;
}

export function isApplication({ group, kind }: GroupKind): boolean {
  return group === GROUP && kind === 'Application';
}

/** Whether a destination's name or server is that of the cluster that Argo CD runs in. */
export function isOwnCluster(alias: string | undefined): boolean {
  return (
    !alias ||
    /^in-cluster$|^https:\/\/kubernetes\.default\.svc(\.cluster\.local)?(:443)?\/?$/.test(alias)
  );
}

/** Argo CD reads the annotation with Go's ParseBool. */
export function skipsReconcile(annotation = ''): boolean {
  return /^(1|t|T|true|True|TRUE)$/.test(annotation);
}

function resourceName(resource: Fields): ObjectName {
  return {
    group: resource.word('group') ?? '',
    kind: resource.word('kind') ?? '',
    namespace: resource.word('namespace') ?? '',
    name: resource.word('name') ?? '',
  };
}

// With several sources, the singular fields are empty filler.
function revisions(holder: Fields): string[] {
  const several = holder.words('revisions');
  const single = holder.word('revision');
  return several.length > 0 || !single ? several : internValue([single]);
}

function notFromGit(sync: Fields): Operation['notFromGit'] {
  if (sync.isTrue('dryRun')) return 'dry run';
  return sync.list('manifests').length > 0 ? 'local sync' : undefined;
}

function history(status: Fields, last: Operation | undefined): ApplicationData['history'] {
  const entries = status.list('history').map(entry => ({
    revisions: revisions(entry),
    startedAt: entry.time('deployStartedAt'),
    at: entry.time('deployedAt'),
  }));
  // Argo CD records a local sync like any other, under the revision that Git had.
  const recordsLocalSync =
    last?.notFromGit === 'local sync' && last.phase === 'Succeeded' && !last.partial;
  if (recordsLocalSync && entries.length > 0) entries[entries.length - 1].revisions = [];
  return entries;
}

function hydration(run: Fields): ApplicationData['hydration'] {
  return {
    phase: run.word('phase'),
    message: run.message('message'),
    drySha: run.word('drySHA'),
    hydratedSha: run.word('hydratedSHA'),
  };
}

function operation(state: Fields, requested: boolean): Operation | undefined {
  if (!state.has()) return undefined;
  const sync = state.at('operation', 'sync');
  const resolved = revisions(state.at('syncResult'));
  const phase = state.word('phase');
  return {
    phase: !requested && (phase === 'Running' || phase === 'Terminating') ? 'Abandoned' : phase,
    message: state.message('message'),
    startedAt: state.time('startedAt'),
    finishedAt: state.time('finishedAt'),
    retries: state.number('retryCount') ?? 0,
    selfHeals: sync.number('autoHealAttemptsCount') ?? 0,
    partial: sync.list('resources').length > 0,
    prunes: sync.isTrue('prune'),
    notFromGit: notFromGit(sync),
    retriesNewest: state.isTrue('operation', 'retry', 'refresh'),
    revisions: resolved.length > 0 ? resolved : revisions(sync),
    resources: state.list('syncResult', 'resources').map(resource => ({
      ...resourceName(resource),
      status: resource.word('status'),
      phase: resource.word('hookPhase'),
      hookType: resource.word('hookType'),
      message: phase === 'Succeeded' ? undefined : resource.message('message'),
    })),
  };
}

const ARGOCD_KIND = { group: GROUP, namespaced: true, role: 'base' } as const;

export const APPLICATION: KindSpec<ApplicationData> = {
  ...ARGOCD_KIND,
  kind: 'Application',
  plural: 'applications',
  // `argocd app get -o json` prints neither apiVersion nor kind.
  shape: ['destination', 'project'],
  cost: 'Argo CD’s Applications are not shown.',
  standIn: standInForParameters,
  remember(data, before) {
    const at = data.operation?.finishedAt ?? data.reconciledAt;
    const removed = removedConfig(
      before.removedConfig,
      before.resources.filter(({ hook }) => !hook),
      data.resources,
      at,
    );
    return removed ? { ...data, removedConfig: removed } : data;
  },
  trim(app) {
    const [spec, status] = [app.at('spec'), app.at('status')];
    const automated = spec.at('syncPolicy', 'automated');
    const synced = status.at('operationState', 'syncResult');
    const wanted = readSources(spec);
    const compared = readSources(status.at('sync', 'comparedTo'));
    const types = [status.string('sourceType'), ...status.words('sourceTypes')];
    const comparesWithLocalFiles =
      status.list('operationState', 'operation', 'sync', 'manifests').length > 0;
    const requested = app.has('operation');
    const last = operation(status.at('operationState'), requested);
    return {
      project: spec.word('project') ?? 'default',
      sources: wanted,
      uncompared: Boolean(wanted[0].url && compared[0].url) && !areSamePlaces(wanted, compared),
      specChanged:
        status.string('sync', 'status') === 'OutOfSync' &&
        readSources(synced)[0].url !== undefined &&
        sourcesDiffer(spec, synced),
      comparesWithLocalFiles,
      isChart: types.includes('Helm') || wanted.some(source => source.chart),
      watchesPaths: app.has('metadata', 'annotations', GENERATE_PATHS),
      hydration: spec.has('sourceHydrator')
        ? hydration(status.at('sourceHydrator', 'currentOperation'))
        : undefined,
      destination: internValue({
        server: spec.message('destination', 'server'),
        name: spec.word('destination', 'name'),
        namespace: spec.word('destination', 'namespace') ?? '',
      }),
      automated:
        automated.has() && automated.raw('enabled') !== false
          ? internValue({
              prune: automated.isTrue('prune'),
              selfHeal: automated.isTrue('selfHeal'),
            })
          : undefined,
      controllerNamespace: status.word('controllerNamespace'),
      sync: status.word('sync', 'status'),
      health: status.word('health', 'status'),
      healthAt: status.time('health', 'lastTransitionTime'),
      // It then shows targetRevision as written, which is a revision only if it is pinned.
      revisions: revisions(status.at('sync')).filter(
        name => !comparesWithLocalFiles || /^[\da-f]{40,}$/.test(name),
      ),
      reconciledAt: status.time('reconciledAt'),
      resources: status
        .list('resources')
        // One with no sync status is not Argo CD's to apply, as with `hook: Skip`.
        .filter(
          resource =>
            resource.has('status') || resource.isTrue('hook') || resource.isTrue('requiresPruning'),
        )
        .map(resource => ({
          ...resourceName(resource),
          sync: resource.word('status'),
          wave: resource.number('syncWave') ?? 0,
          hook: resource.isTrue('hook'),
          extraneous: resource.isTrue('requiresPruning'),
          health: resource.word('health', 'status'),
          healthMessage:
            resource.string('health', 'status') === 'Degraded'
              ? resource.message('health', 'message')
              : undefined,
        })),
      ignored: internValue(
        spec
          .list('ignoreDifferences')
          .flatMap(rule =>
            trimIgnoredFields(
              [...rule.list('jsonPointers'), ...rule.list('jqPathExpressions')],
              rule,
            ),
          ),
      ),
      requested,
      operation: last,
      history: history(status, last),
    };
  },
  indexKeys: ({ cluster, data }) =>
    data.resources
      .filter(isApplication)
      .map(child => parentsKey(cluster, child.namespace, child.name)),
};

export const APPLICATION_SET: KindSpec<ApplicationSetData> = {
  ...ARGOCD_KIND,
  kind: 'ApplicationSet',
  plural: 'applicationsets',
  shape: ['generators', 'template'],
  describeAlone: describeLoneSet,
  cost: 'An Application that waits for its step of a RollingSync looks outdated.',
  byConvention: true,
  trim: set => ({
    ...trimCustom(set),
    steps: (set.string('spec', 'strategy', 'type') === 'RollingSync'
      ? set.list('status', 'applicationStatus')
      : []
    )
      .map(entry => ({
        application: entry.word('application') ?? '',
        step: entry.number('step') ?? -1,
        status: entry.word('status'),
        at: entry.time('lastTransitionTime'),
      }))
      // An Application that no step selects is left to be synced by hand.
      .filter(({ step }) => step > 0),
  }),
};

export const APP_PROJECT: KindSpec<AppProject['data']> = {
  ...ARGOCD_KIND,
  kind: 'AppProject',
  plural: 'appprojects',
  cost: 'Sync windows are not seen.',
  trim: project => ({
    windows: project.list('spec', 'syncWindows').map(window => ({
      kind: window.word('kind'),
      schedule: window.string('schedule') ?? '',
      duration: window.duration('duration'),
      timeZone: window.word('timeZone'),
      applications: window.words('applications'),
      namespaces: window.words('namespaces'),
      clusters: window.words('clusters'),
      matchAll: window.isTrue('andOperator'),
      manualSync: window.isTrue('manualSync'),
    })),
  }),
};

export const ARGOCD_KINDS: readonly KindSpec[] = [
  APPLICATION,
  APPLICATION_SET,
  APP_PROJECT,
  ARGOCD_CONFIG,
];

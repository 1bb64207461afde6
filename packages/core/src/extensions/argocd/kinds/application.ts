import {
  internValue,
  removedConfig,
  trimIgnoredFields,
  type Fields,
  type GroupKind,
  type IgnoredField,
  type KindSpec,
  type ObjectName,
  type ObjectRecord,
  type RemovedConfig,
} from '../../../extension';
import { areSamePlaces, readSources, sourcesDiffer, type AppSource } from '../sources';
import { standInForParameters } from '../standIn';
import { ARGOCD_KIND, readRevisions, resourceName } from './common';
import { readOperation, type Operation } from './operation';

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

export type Application = ObjectRecord<ApplicationData>;

/** The Applications that list this one among their resources. */
export function parentsKey(cluster: string, namespace: string, name: string): string {
  return `argocd-parents:${cluster}/${namespace}/${name}`;
}

export function isApplication({ group, kind }: GroupKind): boolean {
  return group === ARGOCD_KIND.group && kind === 'Application';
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

function history(status: Fields, last: Operation | undefined): ApplicationData['history'] {
  const entries = status.list('history').map(entry => ({
    revisions: readRevisions(entry),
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
    const last = readOperation(status.at('operationState'), requested);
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
      revisions: readRevisions(status.at('sync')).filter(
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

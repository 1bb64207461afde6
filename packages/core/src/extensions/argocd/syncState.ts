import { Fields, formatRef, parseRef, type ClientOf } from '../../extension';
import { REFRESH } from './actions';
import { APPLICATION, isApplication } from './kinds';
import { isUnderWay } from './revisions';

/** Where an Application stands, for somebody who syncs it and its children in order. @public */
export interface SyncState {
  refreshing: boolean;
  syncing: boolean;
  automated: boolean;
  /** A sync would change something, or make up for one that failed or never ran. */
  needsSync: boolean;
  /** What its source has now. */
  revisions: string[];
  /** The child Applications that a running sync has yet to apply, without their cluster: they are in its destination. */
  childrenToApply: string[];
}

/** Reads it from the cluster. Gives undefined if `ref` is no Application that exists. @public */
export async function readSyncState(
  clientOf: ClientOf,
  ref: string,
): Promise<SyncState | undefined> {
  const { cluster, kind, namespace = '', name = '' } = parseRef(ref) ?? {};
  const client = cluster ? clientOf(cluster) : undefined;
  if (!client || kind !== APPLICATION.kind) return undefined;
  const object = new Fields(await client.get({ group: APPLICATION.group, kind, namespace, name }));
  const data = object.has() ? APPLICATION.trim(object) : undefined;
  if (!data) return undefined;

  const { operation, resources, history, requested } = data;
  const running = isUnderWay(operation);
  const applied = running ? (operation?.resources ?? []).filter(isApplication) : [];
  const refOf = (child: { namespace: string; name: string }): string =>
    formatRef({ kind, namespace: child.namespace, name: child.name });
  const differing = resources.filter(
    each => each.sync !== 'Synced' && !each.extraneous && !each.hook,
  );
  return {
    refreshing: object.has('metadata', 'annotations', REFRESH),
    syncing: requested,
    automated: data.automated !== undefined,
    needsSync:
      differing.length > 0 ||
      data.sync === 'Unknown' ||
      data.comparesWithLocalFiles ||
      (['Failed', 'Error', 'Abandoned'].includes(operation?.phase ?? '') &&
        operation?.notFromGit !== 'dry run') ||
      // An Application of hooks alone is Synced before any of them has run.
      (resources.length === 0 && history.length === 0),
    revisions: data.revisions,
    childrenToApply: requested
      ? differing
          .filter(isApplication)
          .map(refOf)
          .filter(child => !applied.some(each => refOf(each) === child))
      : [],
  };
}

import { idOf, objectKey, uniqueBy, type Member } from '../../extension';
import type { Application } from './kinds';
import { hookName } from './operation';
import {
  isSyncing,
  runningOperation,
  standingFailure,
  unfinishedHooks,
  wasSynced,
} from './revisions';

export function membersOf(app: Application, cluster: string): Member[] {
  const { resources, operation, sync } = app.data;
  const syncing = isSyncing(app);
  const whole = wasSynced(app);
  // An object that is gone is listed as OutOfSync, like one that was never applied.
  const applied = new Set(
    (operation?.notFromGit === 'dry run' ? [] : (operation?.resources ?? []))
      .filter(({ status }) => status === 'Synced')
      .map(each => objectKey({ ...each, cluster })),
  );
  const objects = resources
    // When the comparison fails, everything says that it needs pruning.
    .filter(({ hook, extraneous }) => !hook && (!extraneous || sync === 'Unknown' || app.deletedAt))
    .map(({ group, kind, namespace, name, wave, sync: own, health }): Member => {
      const id = { cluster, group, kind, namespace, name };
      const expected = !syncing && (own === 'Synced' || whole || applied.has(objectKey(id)));
      const reportedMissing = health === 'Missing';
      return {
        cluster,
        group,
        kind,
        namespace,
        name,
        wave,
        expected,
        reportedMissing,
        awaited: true,
      };
    });
  const pruning = resources
    .filter(({ hook, extraneous }) => extraneous && !hook && syncing)
    .map((resource): Member => ({
      ...idOf(resource, cluster, resource.namespace, resource.name),
      expected: false,
      awaited: true,
      leaving: true,
    }));

  const last = runningOperation(app) ?? standingFailure(app);
  const hooks = unfinishedHooks(last).map((hook): Member => ({
    ...idOf(hook, cluster, hook.namespace, hook.name),
    expected: false,
    awaited: true,
    hook: hookName(hook),
    notBefore: last?.startedAt,
  }));
  return hooks.length + pruning.length > 0
    ? uniqueBy([...hooks, ...objects, ...pruning], objectKey)
    : objects;
}

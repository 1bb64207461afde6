import type { RemovedConfig } from '../kinds/configObjects';
import { POD } from '../kinds/pods';
import { templateOf, type Counts } from '../kinds/workloads';
import { namespaceKey, secretWriterKey } from '../store/indexKeys';
import { conditionIs, isKind, objectKey, refOf, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { listed, named } from '../util/words';
import type { Draft, Rule } from './Rule';

export const configRemoved: Rule = {
  name: 'config-removed',
  needs: 'observed',
  onRelease({ release }, { view, releases }) {
    const { cluster } = release.destination;
    if (!cluster || release.attempt.phase === 'running') return undefined;
    return (release.removedConfig ?? []).flatMap((config): Draft[] => {
      const { kind, namespace, name } = config;
      const hasOtherSource =
        releases.holdersOf(objectKey({ ...config, cluster })).length > 0 ||
        (kind === 'Secret' && view.list(secretWriterKey(cluster, namespace, name)).length > 0) ||
        // Such as a SealedSecret.
        release.members.some(member => member.name === name && member.kind.endsWith(kind));
      if (hasOtherSource) return [];
      const users = view
        .list(namespaceKey(cluster, namespace))
        .filter(each => stillNeeds(view, each, config));
      if (users.length === 0) return [];
      return [
        {
          severity: 'warning',
          message: `${named(config)} was removed from ${named(release.id)}, but the Pods of ${listed(users.map(named))} still need it. They keep running, but once it is deleted their next restart will fail.`,
          fix: `Restore ${named(config)}, or remove the reference to it from ${listed(users.map(named))}.`,
          related: users.map(refOf),
        },
      ];
    });
  },
};

/** By its template: the old Pods of a rollout are about to go. */
function stillNeeds(
  view: View,
  workload: ObjectRecord,
  { kind, name, at }: RemovedConfig,
): boolean {
  if (!templateOf(workload)?.needs.includes(`${kind}/${name}`)) return false;
  // A Pod that has started since then shows that the object is still there.
  const hasStarted = view
    .owned(workload)
    .flatMap(each => (isKind(each, POD) ? each : view.owned(each, POD)))
    .some(pod => (pod.createdAt ?? 0) > (at ?? Infinity) && conditionIs(pod, 'Ready', 'True'));
  return !hasStarted && Boolean((workload.data as Partial<Counts>).available);
}

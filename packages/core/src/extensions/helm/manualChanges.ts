import { isKind, type ManualChange, type ObjectRecord, type View } from '../../extension';
import { helmRecords, type HelmPlace } from './members';

/** `storage` is where the release's records are. Undefined where they cannot be read. */
export function differsFromChart(
  view: View,
  storage: HelmPlace,
  workload: ObjectRecord,
  { field, value }: ManualChange,
): boolean | undefined {
  // After a failed upgrade, the workload may be that of either revision.
  const specs = helmRecords(view, storage)
    .filter(({ data }, index) => index === 0 || data.status === 'deployed')
    .flatMap(({ data }) => data.content?.objects ?? [])
    .filter(
      each =>
        isKind(each, workload) &&
        each.name === workload.name &&
        [workload.namespace, ''].includes(each.namespace),
    )
    .flatMap(({ spec }) => spec ?? []);
  if (specs.length === 0) return undefined;
  return specs.every(({ replicas, images }) =>
    field === 'image'
      ? !images.includes(value)
      : replicas !== undefined && String(replicas) !== value,
  );
}

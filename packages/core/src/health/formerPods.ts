import { podEventsKey, type EventRecord } from '../store/events';
import type { ObjectId } from '../store/record';
import type { View } from '../store/View';

/** The warnings of a workload's Pods since some time, newest first, whether or not the Pods remain. */
export function formerPodWarnings(view: View, workload: ObjectId, since = 0): EventRecord[] {
  return (
    view.list(podEventsKey(workload.cluster, workload.namespace, workload.name)) as EventRecord[]
  )
    .filter(({ data }) => (data.firstAt ?? 0) >= since)
    .sort((a, b) => (b.data.lastAt ?? 0) - (a.data.lastAt ?? 0));
}

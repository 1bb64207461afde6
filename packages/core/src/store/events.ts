import { intern } from './intern';
import type { KindSpec } from './KindSpec';
import { groupOf, type ObjectRecord } from './record';

export interface EventTarget {
  kind: string;
  namespace: string;
  name: string;
}

export interface EventData {
  target: EventTarget;
  /** Absent where the event does not say. */
  targetGroup?: string;
  targetUid?: string;
  /** The container of a Pod that it is about. */
  container?: string;
  warning: boolean;
  reason: string;
  message: string;
  count: number;
  firstAt?: number;
  lastAt?: number;
}

export type EventRecord = ObjectRecord<EventData>;

export function eventsKey(cluster: string, { kind, namespace, name }: EventTarget): string {
  return `events:${cluster}/${kind}/${namespace}/${name}`;
}

/** Events outlive their Pods. This finds them by the name of the workload that made those. */
export function podEventsKey(cluster: string, namespace: string, workload: string): string {
  return `pod-events:${cluster}/${namespace}/${workload}`;
}

/** `web-6d5f-x7k2p` may be a Pod of `web-6d5f` or of `web`. */
export function possibleWorkloadNames(pod: string): string[] {
  const parts = pod.split('-');
  return [1, 2].filter(cut => cut < parts.length).map(cut => parts.slice(0, -cut).join('-'));
}

// Reads both `v1` and `events.k8s.io/v1`, which names the same fields differently.
export const EVENT: KindSpec<EventData> = {
  group: '',
  kind: 'Event',
  plural: 'events',
  namespaced: true,
  role: 'base',
  cost: 'Diagnoses have no events, and miss volumes that do not mount and some refused Pods.',
  fieldSelectors: [
    'type=Warning',
    'reason=Completed,involvedObject.kind=Job',
    'type=Normal,reason=Progressing',
  ],
  trim(event) {
    const target = event.at(event.has('regarding') ? 'regarding' : 'involvedObject');
    const kind = target.word('kind') ?? '';
    const reason = event.word('reason') ?? '';
    const warning = event.string('type') === 'Warning';
    // A Progressing event lists the objects that a tool's apply has changed.
    const isUsed =
      warning || reason === 'Progressing' || (kind === 'Job' && reason === 'Completed');
    if (!isUsed) return undefined;
    const apiVersion = target.string('apiVersion');
    const container = /\{(.+)\}$/.exec(target.string('fieldPath') ?? '')?.[1];
    const firstAt =
      event.time('firstTimestamp') ??
      event.time('deprecatedFirstTimestamp') ??
      event.time('eventTime') ??
      event.time('metadata', 'creationTimestamp');
    return {
      target: {
        kind,
        namespace: target.word('namespace') ?? '',
        name: target.string('name') ?? '',
      },
      targetGroup: apiVersion && intern(groupOf(apiVersion)),
      targetUid: target.string('uid'),
      container: container && intern(container),
      warning,
      reason,
      message: event.message('message') ?? event.message('note') ?? '',
      count:
        event.number('series', 'count') ??
        event.number('count') ??
        event.number('deprecatedCount') ??
        1,
      firstAt,
      lastAt:
        event.time('series', 'lastObservedTime') ??
        event.time('lastTimestamp') ??
        event.time('deprecatedLastTimestamp') ??
        firstAt,
    };
  },
  indexKeys: ({ cluster, data: { target } }) => [
    eventsKey(cluster, target),
    ...(target.kind === 'Pod' ? possibleWorkloadNames(target.name) : []).map(workload =>
      podEventsKey(cluster, target.namespace, workload),
    ),
  ],
};

import { REGISTRY } from '../../__testUtils__/judge';
import { formatRef, type KindCoverage } from '../../model';
import type { ClusterSink, DumpExtent, ListScope } from '../../store/ClusterSink';
import { isKind, type GroupKind, type ObjectName, type ObjectRecord } from '../../store/record';

const refOf = ({ kind, namespace, name }: ObjectName) => formatRef({ kind, namespace, name });

/** Keeps what it is fed, and the order in which states changed. */
export class RecordingSink implements ClusterSink {
  readonly kinds = REGISTRY.kinds;
  readonly name = 'test';
  readonly records = new Map<string, ObjectRecord<any>>();
  readonly coverage: KindCoverage[] = [];
  readonly connections: string[] = [];
  readonly skipped: [string, string][] = [];
  extent?: DumpExtent;
  message?: string;
  synced = false;
  heardCount = 0;
  private readonly listeners = new Set<(kind: GroupKind) => void>();

  refs() {
    return [...this.records.keys()].sort();
  }

  /** Every state that a kind has had, oldest first. */
  states(kind: string, namespace?: string) {
    return this.coverage
      .filter(each => each.kind === kind && each.namespace === namespace)
      .map(each => each.state)
      .filter((state, index, all) => state !== all[index - 1]);
  }

  state(kind: string, namespace?: string) {
    return this.states(kind, namespace).at(-1);
  }

  want(kind: GroupKind) {
    for (const listener of this.listeners) listener(kind);
  }

  put(record: ObjectRecord) {
    this.records.set(refOf(record), record);
  }

  remove(object: ObjectName) {
    this.records.delete(refOf(object));
  }

  async replace(scope: ListScope, records: readonly ObjectRecord[]) {
    for (const record of this.records.values()) {
      const inScope = !scope.namespace || scope.namespace === record.namespace;
      if (inScope && isKind(record, scope)) this.remove(record);
    }
    for (const record of records) this.put(record);
  }

  cover(coverage: KindCoverage) {
    this.coverage.push(coverage);
  }

  setExtent(extent: DumpExtent) {
    this.extent = extent;
  }

  setConnection(state: string, message?: string) {
    if (state !== this.connections.at(-1)) this.connections.push(state);
    this.message = message;
  }

  heard() {
    this.heardCount += 1;
  }

  markSynced() {
    this.synced = true;
  }

  skip(object: string, message: string) {
    this.skipped.push([object, message]);
  }

  onKindWanted(listener: (kind: GroupKind) => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

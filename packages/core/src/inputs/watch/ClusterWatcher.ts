import { POD, staysRunning, type Pod } from '../../kinds/pods';
import { isLongRunning } from '../../kinds/workloads';
import type { KindCoverage } from '../../model';
import type { ClusterSink } from '../../store/ClusterSink';
import type { KindSpec } from '../../store/KindSpec';
import {
  isKind,
  kindKey,
  parseObjectKey,
  type GroupKind,
  type ObjectRecord,
  type RawObject,
} from '../../store/record';
import { messageOf, type ClusterError } from '../../util/errors';
import type { ClusterConnection } from '../api/connection';
import { Transport } from '../api/Transport';
import { abortable, sleep } from '../async';
import { KindWatch } from './KindWatch';
import { Session } from './Session';
import { backoff, DEFAULT_TIMING, type WatchTiming } from './timing';
import type { ClusterWatch, WatchOptions } from './watchCluster';

/** Anybody who can create a Pod can name any kind as its owner. */
const MAX_OWNER_KINDS = 100;

interface WatchedKind {
  spec: KindSpec;
  reported: Set<string>;
  watch?: KindWatch;
}

/** Keeps a sink fed from one cluster, through any number of outages. */
export class ClusterWatcher implements ClusterWatch {
  readonly synced: Promise<void>;
  private readonly timing: WatchTiming;
  private readonly transport: Transport;
  private readonly life = new AbortController();
  private readonly kinds = new Map<string, WatchedKind>();
  private readonly ended: Promise<void>;
  private session?: Session;
  private endFirstSync?: () => void;
  private lastOutage?: string;
  private ownerKinds = 0;
  private readonly told = new Map<string, string>();

  constructor(
    private readonly connection: ClusterConnection,
    private readonly sink: ClusterSink,
    private readonly options: WatchOptions,
  ) {
    this.timing = { ...DEFAULT_TIMING, ...options.timing };
    this.transport = new Transport(connection);
    this.synced = new Promise(resolve => {
      this.endFirstSync = resolve;
    });
    this.ended = this.run();
  }

  /** How many kinds it has been asked for. */
  get kindCount(): number {
    return this.kinds.size;
  }

  async idle(): Promise<void> {
    await this.synced;
    await this.firstLists();
  }

  stop(): Promise<void> {
    this.life.abort();
    return this.ended;
  }

  private async run(): Promise<void> {
    const { signal } = this.life;
    this.sink.setConnection('connecting');
    for (const spec of this.sink.kinds.all) this.add(spec);
    const unsubscribe = this.sink.onKindWanted(kind => this.add(this.sink.kinds.spec(kind)));

    for (let failures = 1; !signal.aborted; failures += 1) {
      const session = new Session(this.transport, this.timing, signal);
      const error = await this.serve(session).catch(caught => caught as ClusterError);
      if (this.session) failures = 1;
      if (error && !signal.aborted) this.reportOutage(messageOf(error));
      await this.close(session);
      if (this.options.listOnly) break;
      const wait = backoff(failures, this.timing.retryMs * 2, this.timing.slowRetryMs / 2);
      await sleep(Math.max(wait, error?.retryAfterMs ?? 0), signal);
    }
    unsubscribe();
    this.endFirstSync?.();
  }

  /** Throws when the cluster is lost. */
  private async serve(session: Session): Promise<undefined> {
    await session.check();
    this.session = session;
    for (const kind of this.kinds.values()) this.start(kind, session);
    const monitoring = session.monitor(() => this.sink.heard());
    // Until every kind is listed again, old and new objects stand side by side and prove nothing.
    await abortable(Promise.race([this.firstLists(), monitoring]), session.signal);
    if (session.signal.aborted) return undefined;
    this.sink.heard();
    this.sink.setConnection('connected');
    if (this.lastOutage) this.options.onProblem?.('The cluster is reachable again.');
    this.lastOutage = undefined;
    this.markSynced();
    await monitoring;
    return undefined;
  }

  private async close(session: Session): Promise<void> {
    this.session = undefined;
    session.end();
    for (const kind of this.kinds.values()) {
      await kind.watch?.stop();
      kind.watch = undefined;
    }
  }

  private async firstLists(): Promise<void> {
    // A list may add the kinds of its objects' owners.
    for (let known = -1; known !== this.ownerKinds;) {
      known = this.ownerKinds;
      await Promise.all([...this.kinds.values()].map(({ watch }) => watch?.firstList()));
    }
  }

  private add(spec: KindSpec): void {
    if (this.kinds.has(kindKey(spec))) return;
    const kind = { spec, reported: new Set<string>() };
    this.kinds.set(kindKey(spec), kind);
    const { group } = spec;
    if (this.namespacesOf(spec)?.length === 0) {
      const message = 'Reading this kind is turned off.';
      this.sink.cover({ group, kind: spec.kind, state: 'not-read', message });
    } else if (spec.role === 'custom') {
      this.sink.cover({ group, kind: spec.kind, state: 'pending' });
    }
    if (this.session) this.start(kind, this.session);
  }

  private start(kind: WatchedKind, session: Session): void {
    const { spec, reported } = kind;
    const only = this.namespacesOf(spec);
    if (only?.length === 0) return;
    const fallbacks = [...(this.options.fallbackNamespaces ?? []), this.connection.namespace ?? ''];
    kind.watch = new KindWatch({
      spec,
      session,
      reported,
      sink: this.sink,
      timing: this.timing,
      listOnly: this.options.listOnly,
      namespaces: only ?? fallbacks.filter(Boolean),
      confined: only && `Only these namespaces are read: ${only.join(', ')}.`,
      cover: coverage => this.cover(coverage),
      onObject: (object, record) => this.observe(object, record),
    });
  }

  /** Undefined for the whole cluster. */
  private namespacesOf(spec: KindSpec): readonly string[] | undefined {
    const { helmRecords = false, namespaces } = this.options;
    if (spec.role !== 'helm-records' || helmRecords === true) {
      return namespaces?.length ? namespaces : undefined;
    }
    return helmRecords || [];
  }

  private observe(object: RawObject, record: ObjectRecord): void {
    this.options.onObject?.(object, record);
    this.addOwnerKind(record);
    const { session } = this;
    if (!isDefinition(record) || this.endFirstSync || !session) return;
    const group = record.name.slice(record.name.indexOf('.') + 1);
    const waiting = [...this.kinds.values()].filter(({ spec }) => spec.group === group);
    if (waiting.length === 0) return;
    // Discovery learns of a new CRD a moment after we do.
    void sleep(this.timing.graceMs / 4, session.signal).then(() => {
      session.discovery.forget();
      for (const { watch } of waiting) watch?.wake();
    });
  }

  /** An owner does not list what it owns, so the kinds between it and a workload are found from below. */
  private addOwnerKind(record: ObjectRecord): void {
    const { kinds } = this.sink;
    if (!record.owner || record.unreadable || this.ownerKinds >= MAX_OWNER_KINDS) return;
    const owner = parseObjectKey(record.owner);
    if (!kinds.isCustom(owner) || this.kinds.has(kindKey(owner))) return;
    const leadsToServers = isKind(record, POD)
      ? staysRunning(record as Pod)
      : isLongRunning(record) || kinds.isCustom(record);
    if (!leadsToServers) return;
    this.ownerKinds += 1;
    this.add(kinds.spec(owner));
  }

  private cover(coverage: KindCoverage): void {
    this.sink.cover(coverage);
    // An outage is told once, not for each kind.
    if (this.session?.isFailing) return;
    const { kind, namespace, state, message } = coverage;
    const subject = namespace ? `${kind} in ${namespace}` : kind;
    const key = `${coverage.group}/${subject}`;
    if (!message || state === 'not-read') this.told.delete(key);
    else if (this.told.get(key) !== state) {
      this.told.set(key, state);
      this.options.onProblem?.(`${subject} is ${state}: ${message}`);
    }
  }

  private reportOutage(message: string): void {
    this.sink.setConnection('unreachable', message);
    if (message !== this.lastOutage) this.options.onProblem?.(message);
    this.lastOutage = message;
    this.markSynced();
  }

  private markSynced(): void {
    if (!this.endFirstSync) return;
    this.sink.markSynced();
    this.endFirstSync();
    this.endFirstSync = undefined;
  }
}

function isDefinition({ group, kind }: GroupKind): boolean {
  return group === 'apiextensions.k8s.io' && kind === 'CustomResourceDefinition';
}

import type { CoverageState } from '../../model';
import type { ClusterSink } from '../../store/ClusterSink';
import type { KindSpec } from '../../store/KindSpec';
import type { ObjectRecord, RawObject } from '../../store/record';
import { ClusterError, messageOf, statusOf } from '../../util/errors';
import { pathOf, type Resource } from '../api/Discovery';
import { Alarm, childController, sleep } from '../async';
import { nameOf, recordOf } from '../intake';
import { textAt } from '../json';
import { Coverage } from './Coverage';
import {
  BrokenWatch,
  listCollection,
  watchCollection,
  type Collection,
  type WatchEvent,
} from './requests';
import type { Session } from './Session';
import { backoff, type WatchTiming } from './timing';

export interface ReflectorOptions {
  spec: KindSpec;
  /** Absent for the whole cluster. */
  namespace?: string;
  /** Set where a namespaced kind must not be read across the cluster: why not. */
  confined?: string;
  session: Session;
  sink: ClusterSink;
  timing: WatchTiming;
  listOnly?: boolean;
  onObject?(object: RawObject, record: ObjectRecord): void;
  onCoverage(state: CoverageState, message?: string): void;
  beforeReplace?(): Promise<void>;
}

interface Stream extends Collection {
  resourceVersion: string;
}

const PAGE_SIZE = { usual: 1000, large: 100 };
const TRIES_IN_FIRST_SYNC = 3;

/** Keeps the sink's copy of one kind, in one namespace or in all, equal to the cluster's. */
export class Reflector {
  /** Resolves when the first list has ended, with or without an error. */
  readonly firstList: Promise<void>;
  /** As discovery last gave it. */
  resource?: Resource;
  private readonly life: AbortController;
  private readonly ended: Promise<void>;
  private readonly coverage: Coverage;
  private readonly alarm = new Alarm();
  private readonly startedAt = performance.now();
  private endFirstList!: () => void;
  /** Where to take the watches up again. Absent while a list is due. */
  private streams?: Stream[];
  private failures = 0;

  constructor(private readonly options: ReflectorOptions) {
    this.life = childController(options.session.signal);
    this.coverage = new Coverage(options.timing.graceMs, (state, message, before) => {
      options.onCoverage(state, message);
      if (state === 'stale' && before === 'current') options.session.watchLost();
    });
    this.firstList = new Promise(resolve => {
      this.endFirstList = resolve;
    });
    this.ended = this.run();
  }

  /** Looks again now, if it is waiting for its kind to be installed. */
  wake(): void {
    this.alarm.wake();
  }

  stop(): Promise<void> {
    this.life.abort();
    return this.ended;
  }

  private async run(): Promise<void> {
    while (!this.life.signal.aborted) {
      const attempt = childController(this.options.session.connectionSignal);
      const abort = (): void => attempt.abort();
      this.life.signal.addEventListener('abort', abort);
      try {
        await this.attempt(attempt.signal).finally(abort);
      } catch (error) {
        if (!this.life.signal.aborted) await this.recover(error);
      }
      this.life.signal.removeEventListener('abort', abort);
    }
    this.coverage.dropDoubt();
    this.endFirstList();
  }

  private async attempt(signal: AbortSignal): Promise<void> {
    if (!this.streams) {
      const resource = await this.discover();
      if (!resource) return this.rest();
      this.streams = await this.list(resource, signal);
      this.coverage.set('current');
      this.endFirstList();
      if (this.options.listOnly) return this.life.abort();
    }
    return this.watch(this.streams, signal);
  }

  /** Gives the resource if it is to be listed. Otherwise it reports why not. */
  private async discover(): Promise<Resource | undefined> {
    const { session, spec, timing, confined } = this.options;
    let resource = await session.discovery.resolve(spec);
    if (!resource && this.resource) {
      // An API server that has just started may not know its custom kinds yet.
      await sleep(timing.graceMs / 2, this.life.signal);
      resource = await session.discovery.resolve(spec);
    }
    this.resource = resource;
    if (!resource) {
      if (this.coverage.state !== 'not-served') await this.replace([]);
      this.coverage.set('not-served');
    } else if (!resource.watchable) {
      this.coverage.set('not-read', 'The cluster cannot list and watch this kind.');
    } else if (confined && resource.namespaced) {
      this.coverage.set('not-read', confined);
    } else {
      return resource;
    }
    return undefined;
  }

  private async list(resource: Resource, signal: AbortSignal): Promise<Stream[]> {
    const { session, sink, spec, namespace } = this.options;
    const pageSize = spec.large ? PAGE_SIZE.large : PAGE_SIZE.usual;
    const records: ObjectRecord[] = [];
    const onItem = (item: RawObject): void => {
      const record = this.take(item);
      if (record) records.push(record);
    };
    const streams: Stream[] = [];
    for (const collection of collectionsOf(spec, pathOf(resource, namespace))) {
      const resourceVersion = await session.limitLists(() =>
        listCollection(session.transport, collection, {
          pageSize,
          dropsFieldOwners: spec.dropsFieldOwners,
          signal,
          prepare: spec.prepare,
          onItem,
        }),
      );
      streams.push({ ...collection, resourceVersion });
    }
    sink.heard();
    await this.replace(records);
    return streams;
  }

  private async watch(streams: Stream[], signal: AbortSignal): Promise<void> {
    const { session, timing } = this.options;
    if (this.coverage.state === 'current') {
      this.coverage.doubt('stale', 'The watch could not be opened again.');
    }
    let [opened, held] = [0, false];
    let timer: NodeJS.Timeout | undefined;
    const hold = (): void => {
      [held, this.failures] = [true, 0];
      this.coverage.set('current');
    };
    // A watch that is too old opens like any other, and then says so in its first event.
    const onOpen = (): void => {
      opened += 1;
      if (opened === streams.length && !signal.aborted)
        timer = setTimeout(hold, timing.graceMs / 10);
    };
    const timeoutSeconds = Math.ceil((timing.watchMs * (0.75 + Math.random() / 4)) / 1000);
    const follow = ({ resourceVersion, ...collection }: Stream, index: number): Promise<void> =>
      watchCollection(session.transport, collection, {
        resourceVersion,
        timeoutSeconds,
        answerMs: timing.answerMs,
        signal,
        prepare: this.options.spec.prepare,
        onOpen,
        onEvent: event => this.apply(event, streams[index]),
      });
    await Promise.race(streams.map(follow)).finally(() => clearTimeout(timer));
    if (!held) throw new ClusterError('The cluster closed the watch as soon as it was open.');
  }

  private apply({ type, object }: WatchEvent, stream: Stream): void {
    const { sink, spec } = this.options;
    if (type !== 'BOOKMARK') {
      const record = type === 'DELETED' ? undefined : this.take(object);
      if (record) sink.put(record);
      else sink.remove(nameOf(object, spec));
    }
    stream.resourceVersion =
      textAt(object, 'metadata', 'resourceVersion') || stream.resourceVersion;
    sink.heard();
  }

  private take(object: RawObject): ObjectRecord | undefined {
    const { sink, spec, onObject } = this.options;
    const record = recordOf(sink, object, spec);
    // The items of a built-in kind's list say neither their kind nor their version.
    if (record)
      onObject?.({ apiVersion: this.resource?.apiVersion, kind: spec.kind, ...object }, record);
    return record;
  }

  private async replace(records: ObjectRecord[]): Promise<void> {
    const { sink, spec, namespace, beforeReplace } = this.options;
    await beforeReplace?.();
    await sink.replace({ group: spec.group, kind: spec.kind, namespace }, records);
  }

  /** Nothing is to be read for now. */
  private async rest(): Promise<void> {
    const { listOnly, timing } = this.options;
    this.failures = 0;
    this.endFirstList();
    if (listOnly) this.life.abort();
    await this.alarm.sleep(backoff(1, timing.slowRetryMs, Infinity), this.life.signal);
  }

  private async recover(error: unknown): Promise<void> {
    const { session, timing, listOnly } = this.options;
    const status = statusOf(error);
    const resumable = status !== 404 && status !== 410 && !(error instanceof BrokenWatch);
    if (!resumable) this.streams = undefined;
    if (status === undefined || status === 401 || status >= 502) session.suspect();
    this.coverage.doubt(status === 403 ? 'forbidden' : 'stale', messageOf(error));

    this.failures += 1;
    const forbidden = this.coverage.state === 'forbidden';
    // A kind that fails slowly, as behind a dead conversion webhook, must not block the others.
    const late = performance.now() - this.startedAt > timing.graceMs;
    if (forbidden || late || this.failures >= TRIES_IN_FIRST_SYNC) {
      this.endFirstList();
      if (listOnly) this.life.abort();
    }
    const wait = backoff(this.failures, timing.retryMs * (forbidden ? 16 : 1), timing.slowRetryMs);
    const asked = (error as ClusterError).retryAfterMs ?? 0;
    await sleep(Math.max(wait, asked), this.life.signal);
  }
}

function collectionsOf(spec: KindSpec, path: string): Collection[] {
  const byName = spec.onlyName && `metadata.name=${spec.onlyName}`;
  return (spec.fieldSelectors ?? [byName]).map(fieldSelector => ({
    path,
    labelSelector: spec.labelSelector,
    fieldSelector,
  }));
}

import pLimit from 'p-limit';
import {
  ClusterClient,
  connectInCluster,
  connectKubeconfig,
  createConnection,
  readDump,
  watchCluster,
  type ClusterConnection,
  type ClusterWatch,
  type LogSource,
} from '../inputs';
import { openWriteCredential } from '../inputs/api/writeCredential';
import type { ClusterInfo, ClusterSink } from '../store/ClusterSink';
import type { Kinds } from '../store/Kinds';
import type { AddedCluster, ClusterSource, ClusterSpec, CredentialCallback } from './FleetService';

/** A hundred first syncs at once would keep each other's requests waiting until they time out. */
const FIRST_SYNCS_AT_ONCE = 4;

/** A cluster is read once, or watched. */
type Reading =
  { feed(sink: ClusterSink): Promise<void> } | { startWatch(sink: ClusterSink): ClusterWatch };

type Opened = Reading & {
  info: ClusterInfo;
  logs?: LogSource;
  writer?: ClusterClient;
  /** Set from `read` until `stopReading`. */
  sink?: ClusterSink;
  watch?: ClusterWatch;
};

/** Each cluster's clients, and its watch or dump. */
export class Clusters {
  readonly opened = new Map<string, Opened>();
  private readonly firstSyncs = pLimit(FIRST_SYNCS_AT_ONCE);
  /** No watch starts before this, so that adding clusters does not wait behind their lists. */
  start!: () => void;
  private readonly started = new Promise<void>(resolve => (this.start = resolve));

  constructor(
    private readonly kinds: Kinds,
    private readonly onProblem: (cluster: string, message: string) => void,
  ) {}

  /** Reads the files that the source names, and asks no server. */
  async open(spec: ClusterSpec, credentials?: CredentialCallback): Promise<AddedCluster> {
    const opened = await this.connect(spec, credentials);
    this.opened.set(spec.name, opened);
    return { aliases: [...(opened.info.aliases ?? [])], writable: opened.writer !== undefined };
  }

  infoOf(name: string): ClusterInfo {
    return this.opened.get(name)!.info;
  }

  /** Feeds the sink a whole dump, or lets its watch start when its turn comes. */
  async read(sink: ClusterSink): Promise<void> {
    const opened = this.opened.get(sink.name)!;
    if ('feed' in opened) return opened.feed(sink);
    opened.sink = sink;
    void this.firstSyncs(async () => {
      await this.started;
      if (opened.sink !== sink) return;
      opened.watch = opened.startWatch(sink);
      // It also resolves when the cluster or a kind does not answer.
      await opened.watch.synced;
    });
    return undefined;
  }

  async stopReading(name: string): Promise<void> {
    const opened = this.opened.get(name);
    delete opened?.sink;
    await opened?.watch?.stop();
  }

  async close(name: string): Promise<void> {
    await this.stopReading(name);
    this.opened.delete(name);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.opened.keys()].map(name => this.stopReading(name)));
  }

  private async connect(spec: ClusterSpec, credentials?: CredentialCallback): Promise<Opened> {
    const { name, environment, aliases, source, namespaces, helmRecords, writeCredential } = spec;
    const onProblem = (message: string): void => this.onProblem(name, message);
    if (source.type === 'unusable') {
      return {
        info: { name, environment, aliases },
        async feed(sink): Promise<void> {
          sink.setConnection('unreachable', source.message);
          sink.markSynced();
          onProblem(source.message);
        },
      };
    }
    if (source.type === 'dump') {
      const dump = await readDump([source.path], { kinds: this.kinds });
      const frozenAt = source.time ?? dump.time ?? Date.now();
      const info = { name, environment, aliases: [...aliases, ...dump.aliases], frozenAt };
      return { info, logs: dump, feed: sink => dump.feed(sink) };
    }
    const connection = await connectionTo(source, credentials);
    const reader = new ClusterClient(connection);
    return {
      info: { name, environment, aliases: [...aliases, connection.server] },
      logs: reader,
      writer: writeCredential
        ? new ClusterClient((await openWriteCredential(writeCredential))(connection))
        : reader,
      startWatch: sink => watchCluster(reader, sink, { namespaces, helmRecords, onProblem }),
    };
  }
}

async function connectionTo(
  source: Exclude<ClusterSource, { type: 'dump' | 'unusable' }>,
  credentials?: CredentialCallback,
): Promise<ClusterConnection> {
  if (source.type === 'kubeconfig') return connectKubeconfig(source);
  if (source.type === 'server') return createConnection({ ...source, credentials });
  return { ...connectInCluster(), ...(source.ignoreProxy && { proxy: undefined }) };
}

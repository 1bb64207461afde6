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

interface Opened {
  info: ClusterInfo;
  logs?: LogSource;
  writer?: ClusterClient;
  read(sink: ClusterSink): Promise<ClusterWatch | void>;
  watch?: ClusterWatch | void;
}

/** Each cluster's clients, and its watch or dump. */
export class Clusters {
  readonly opened = new Map<string, Opened>();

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

  /** Feeds the sink a whole dump, or starts to watch. */
  async read(sink: ClusterSink): Promise<void> {
    const opened = this.opened.get(sink.name)!;
    opened.watch = await opened.read(sink);
  }

  async stopReading(name: string): Promise<void> {
    await this.opened.get(name)?.watch?.stop();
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
        async read(sink): Promise<void> {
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
      return { info, logs: dump, read: sink => dump.feed(sink) };
    }
    const connection = await connectionTo(source, credentials);
    const reader = new ClusterClient(connection);
    return {
      info: { name, environment, aliases: [...aliases, connection.server] },
      logs: reader,
      writer: writeCredential
        ? new ClusterClient((await openWriteCredential(writeCredential))(connection))
        : reader,
      read: async sink => watchCluster(reader, sink, { namespaces, helmRecords, onProblem }),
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

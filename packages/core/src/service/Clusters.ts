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
import type { Fleet } from '../fleet/Fleet';
import type { AddedCluster, ClusterSource, ClusterSpec, CredentialCallback } from './FleetService';

interface Clients {
  logs: LogSource;
  writer?: ClusterClient;
  watch?: ClusterWatch;
}

/** Feeds a fleet from dumps and watches, and keeps each cluster's clients. */
export class Clusters {
  readonly clients = new Map<string, Clients>();

  constructor(
    private readonly fleet: Fleet,
    private readonly onProblem: (cluster: string, message: string) => void,
  ) {}

  async add(spec: ClusterSpec, credentials?: CredentialCallback): Promise<AddedCluster> {
    const { name, environment, source, namespaces, helmRecords, writeCredential, lastKnown } = spec;
    const aliases = [...spec.aliases];
    if (source.type === 'unusable') {
      const sink = this.fleet.addCluster({ name, environment, aliases }, lastKnown);
      sink.setConnection('unreachable', source.message);
      sink.markSynced();
      this.onProblem(name, source.message);
    } else if (source.type === 'dump') {
      const dump = await readDump([source.path], { kinds: this.fleet.registry.kinds });
      aliases.push(...dump.aliases);
      const frozenAt = source.time ?? dump.time ?? Date.now();
      await dump.feed(this.fleet.addCluster({ name, environment, aliases, frozenAt }, lastKnown));
      this.clients.set(name, { logs: dump });
    } else {
      const read = await connect(source, credentials);
      const reader = new ClusterClient(read);
      const writer = writeCredential
        ? new ClusterClient((await openWriteCredential(writeCredential))(read))
        : reader;
      aliases.push(read.server);
      const watch = watchCluster(
        reader,
        this.fleet.addCluster({ name, environment, aliases }, lastKnown),
        {
          namespaces,
          helmRecords,
          onProblem: message => this.onProblem(name, message),
        },
      );
      this.clients.set(name, { logs: reader, writer, watch });
    }
    return { aliases, writable: this.clients.get(name)?.writer !== undefined };
  }

  async remove(name: string): Promise<void> {
    await this.clients.get(name)?.watch?.stop();
    this.clients.delete(name);
    this.fleet.removeCluster(name);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.clients.values()].map(({ watch }) => watch?.stop()));
  }
}

async function connect(
  source: Exclude<ClusterSource, { type: 'dump' | 'unusable' }>,
  credentials?: CredentialCallback,
): Promise<ClusterConnection> {
  if (source.type === 'kubeconfig') return connectKubeconfig(source);
  if (source.type === 'server') return createConnection({ ...source, credentials });
  return { ...connectInCluster(), ...(source.ignoreProxy && { proxy: undefined }) };
}

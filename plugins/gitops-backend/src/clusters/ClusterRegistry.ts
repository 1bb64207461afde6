import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  ClusterClient,
  watchCluster,
  type ClusterConnection,
  type ClusterSink,
  type Dump,
  type Fleet,
  type LogSource,
} from '@gitops-health/core';
import type { ClusterSettings } from '../config/schema';

/** How a live cluster is reached. `write` is absent where one credential does both. */
export interface Connections {
  read: ClusterConnection;
  write?: ClusterConnection;
}

interface Entry {
  settings: ClusterSettings;
  /** Every name by which a destination or an annotation may mean it. */
  aliases: string[];
  logs?: LogSource;
  writer?: ClusterClient;
  stop?(): Promise<void>;
}

/** The clusters that feed the fleet, with their settings and clients. */
export class ClusterRegistry {
  private readonly entries = new Map<string, Entry>();
  private readonly listeners = new Set<() => void>();
  private readonly problemListeners = new Set<(cluster: string) => void>();

  constructor(
    private readonly fleet: Fleet,
    private readonly logger: LoggerService,
  ) {}

  /** Returns at once: a cluster that is down is retried for ever, and holds nothing up. */
  watch(settings: ClusterSettings, { read, write }: Connections, aliases: string[] = []): void {
    const reader = new ClusterClient(read);
    const entry: Entry = {
      settings,
      aliases: [...settings.aliases, ...aliases, read.server],
      logs: reader,
      writer: write ? new ClusterClient(write) : reader,
    };
    const watch = watchCluster(reader, this.add(entry), {
      namespaces: settings.namespaces,
      helmRecords: settings.helmRecords,
      onProblem: message => this.report(settings.name, message),
    });
    entry.stop = (): Promise<void> => watch.stop();
  }

  async load(settings: ClusterSettings, dump: Dump): Promise<void> {
    const entry = { settings, aliases: [...settings.aliases, ...dump.aliases], logs: dump };
    await dump.feed(this.add(entry, settings.dump?.time ?? dump.time ?? Date.now()));
  }

  /** Shows a cluster that cannot be watched at all, so that its absence is no secret. */
  reportUnusable(settings: ClusterSettings, message: string): void {
    const sink = this.add({ settings, aliases: settings.aliases });
    sink.setConnection('unreachable', message);
    sink.markSynced();
    this.report(settings.name, message);
  }

  async remove(name: string): Promise<void> {
    await this.entries.get(name)?.stop?.();
    if (!this.entries.delete(name)) return;
    this.fleet.removeCluster(name);
    this.listeners.forEach(listener => listener());
  }

  async stop(): Promise<void> {
    await Promise.all([...this.entries.values()].map(entry => entry.stop?.()));
  }

  /** Calls back when a cluster is added or removed. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  onProblem(listener: (cluster: string) => void): void {
    this.problemListeners.add(listener);
  }

  /** The cluster that has this name, or else this alias. */
  resolve(nameOrAlias: string): string | undefined {
    if (this.entries.has(nameOrAlias)) return nameOrAlias;
    for (const [name, { settings, aliases }] of this.entries) {
      if (settings.locatedAs === nameOrAlias || aliases.includes(nameOrAlias)) return name;
    }
    return undefined;
  }

  settings(name: string): ClusterSettings | undefined {
    return this.entries.get(name)?.settings;
  }

  isDemo(name: string): boolean {
    return this.settings(name)?.demo ?? false;
  }

  /** Uses the cluster's write credential, where it has one. Undefined for a dump. */
  writer(name: string): ClusterClient | undefined {
    return this.entries.get(name)?.writer;
  }

  logSource(name: string): LogSource | undefined {
    return this.entries.get(name)?.logs;
  }

  private report(cluster: string, problem: string): void {
    this.logger.warn(`Cluster ${cluster}: ${problem}`);
    this.problemListeners.forEach(listener => listener(cluster));
  }

  private add(entry: Entry, frozenAt?: number): ClusterSink {
    const { name, environment } = entry.settings;
    this.entries.set(name, entry);
    // The file is on the backend's machine, so its path is of no use to a reader.
    const kubeconfig = { context: entry.settings.kubeconfig?.context };
    const sink = this.fleet.addCluster({
      name,
      environment,
      aliases: entry.aliases,
      kubeconfig,
      frozenAt,
    });
    this.listeners.forEach(listener => listener());
    return sink;
  }
}

import type {
  AddedCluster,
  ClusterSource,
  CredentialCallback,
  FleetService,
} from '@gitops-health/core';
import type { ClusterSettings } from '../config/schema';

/** Where a cluster's objects come from. */
export interface Origin {
  source: ClusterSource;
  credentials?: CredentialCallback;
  /** Besides those in its settings. */
  aliases?: string[];
}

/** The fleet's clusters, with their settings. */
export class ClusterRegistry {
  private readonly entries = new Map<string, AddedCluster & { settings: ClusterSettings }>();
  private readonly listeners = new Set<() => void>();

  constructor(private readonly fleet: Pick<FleetService, 'addCluster' | 'removeCluster'>) {}

  /** Waits for no server: a cluster that is down is retried until it answers. */
  async add(settings: ClusterSettings, origin: Origin): Promise<void> {
    const { name, environment, namespaces, helmRecords, writeCredential } = settings;
    const { source, credentials } = origin;
    const aliases = [...settings.aliases, ...(origin.aliases ?? [])];
    const spec = { name, environment, aliases, source, namespaces, helmRecords, writeCredential };
    this.entries.set(name, { settings, ...(await this.fleet.addCluster(spec, credentials)) });
    this.listeners.forEach(listener => listener());
  }

  /** Lists a cluster that cannot be watched at all, so that users see that it is missing. */
  reportUnusable(settings: ClusterSettings, message: string): Promise<void> {
    return this.add(settings, { source: { type: 'unusable', message } });
  }

  async remove(name: string): Promise<void> {
    if (!this.entries.has(name)) return;
    await this.fleet.removeCluster(name);
    this.entries.delete(name);
    this.listeners.forEach(listener => listener());
  }

  /** Calls back when a cluster is added or removed. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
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

  /** False for a dump. */
  isWritable(name: string): boolean {
    return this.entries.get(name)?.writable ?? false;
  }
}

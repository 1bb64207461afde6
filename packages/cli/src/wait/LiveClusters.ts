import { Fleet, InputError, unique } from '@gitops-health/core';
import { formatRef, type RefParts } from '@gitops-health/core/model';
import { openClusters, settle, type ConnectionOptions, type OpenClusters } from '../connection';

type Open = (fleet: Fleet, listOnly: boolean) => Promise<OpenClusters>;

/** The kubeconfig's clusters, watched and judged in this process. */
export class LiveClusters {
  /** The first lists have ended, with or without an error. */
  isSettled = false;
  readonly settled: Promise<void>;

  private readonly rereads = new Set<OpenClusters>();

  private constructor(
    readonly fleet: Fleet,
    readonly opened: OpenClusters,
    /** The release that was asked for, with its cluster. */
    readonly ref: string,
    private readonly open: Open,
  ) {
    fleet.start();
    this.settled = settle(fleet, opened).then(() => {
      this.isSettled = true;
    });
  }

  static async open(release: RefParts, options: ConnectionOptions): Promise<LiveClusters> {
    const own = release.namespace ?? '';
    const open: Open = (fleet, listOnly) =>
      openClusters(fleet, options, {
        namespaces: options.namespace && unique([own, ...options.namespace]),
        fallbackNamespaces: [own],
        // Helm's records are large and secret, so no other namespace's are read.
        helmRecords: options.helmRecords === false ? false : [own],
        listOnly,
      });
    const fleet = new Fleet({ registry: options.registry });
    const opened = await open(fleet, false);
    const names = opened.clusters.map(({ name }) => name);
    const cluster = release.cluster ?? names[0];
    if (!names.includes(cluster)) {
      await opened.close();
      throw new InputError(
        `The ref names cluster ${cluster}, but this command reads ${names.join(', ')}. Add --context.`,
      );
    }
    return new LiveClusters(fleet, opened, formatRef({ ...release, cluster }), open);
  }

  /** Lists it all again into a fleet of its own, and gives what `use` makes of that. */
  async reread<T>(use: (fleet: Fleet) => T): Promise<T> {
    const fleet = new Fleet({ registry: this.fleet.registry });
    const opened = await this.open(fleet, true);
    this.rereads.add(opened);
    try {
      await settle(fleet, opened);
      return use(fleet);
    } finally {
      this.rereads.delete(opened);
      await opened.close();
    }
  }

  async close(): Promise<void> {
    this.fleet.stop();
    await Promise.all([this.opened, ...this.rereads].map(each => each.close()));
  }
}

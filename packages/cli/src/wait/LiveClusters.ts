import { Fleet, formatRef, InputError, type RefParts, settleWatch } from '@gitops-health/core';
import { type ConnectionOptions, type OpenClusters, openClusters } from '../connection';

/** The kubeconfig's clusters, watched and judged in this process. */
export class LiveClusters {
  /** The first lists have ended, well or not. */
  isSettled = false;
  readonly settled: Promise<void>;

  private constructor(
    readonly fleet: Fleet,
    readonly opened: OpenClusters,
    /** The release that was asked for, with its cluster. */
    readonly ref: string,
    /** Lists it all anew, once, into a fleet of its own. */
    readonly reopen: () => Promise<LiveClusters>,
  ) {
    const watches = opened.clusters.map(({ watch }) => watch);
    this.settled = settleWatch(fleet, watches).then(() => {
      this.isSettled = true;
    });
  }

  static async open(
    release: RefParts,
    options: ConnectionOptions,
    { listOnly = false } = {},
  ): Promise<LiveClusters> {
    const own = release.namespace ?? '';
    const fleet = new Fleet();
    const opened = await openClusters(fleet, options, {
      namespaces: options.namespace && [...new Set([own, ...options.namespace])],
      fallbackNamespaces: [own],
      // Helm's records are large and secret, so no other namespace's are read.
      helmRecords: options.helmRecords === false ? false : [own],
      listOnly,
    });
    const names = opened.clusters.map(({ name }) => name);
    const cluster = release.cluster ?? names[0];
    if (!names.includes(cluster)) {
      await opened.close();
      throw new InputError(
        `The ref names the cluster ${cluster}, but this reads ${names.join(', ')}. Add --context.`,
      );
    }
    fleet.start();
    const ref = formatRef({ ...release, cluster });
    return new LiveClusters(fleet, opened, ref, () =>
      LiveClusters.open(release, options, { listOnly: true }),
    );
  }

  async close(): Promise<void> {
    this.fleet.stop();
    await this.opened.close();
  }
}

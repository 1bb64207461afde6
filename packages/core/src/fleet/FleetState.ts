import type { Releases } from '../diagnosis/Releases';
import type { Store } from '../store/Store';
import type { View } from '../store/View';
import type { LargeReleases } from './LargeReleases';
import type { Registry } from './Registry';

/** All that an answer is made from. It is in memory, or loaded from what a watcher has stored. */
export interface FleetState {
  registry: Registry;
  store: Store;
  releases: Releases;
  /** Only where the releases are judged. */
  large?: LargeReleases;
  viewOf(cluster: string): View;
}

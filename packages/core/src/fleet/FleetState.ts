import type { Releases } from '../diagnosis/Releases';
import type { Store } from '../store/Store';
import type { View } from '../store/View';
import type { Registry } from './Registry';

/** All that an answer is made from. It is in memory, or loaded from what a watcher has stored. */
export interface FleetState {
  registry: Registry;
  store: Store;
  releases: Releases;
  viewOf(cluster: string): View;
}

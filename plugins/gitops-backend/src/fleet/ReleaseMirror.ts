import type { LoggerService } from '@backstage/backend-plugin-api';
import type { FleetChanges, FleetEvent, FleetService, ReleaseIdentity } from '@gitops-health/core';
import type { Status } from '@gitops-health/plugin-gitops-common';
import { SetMap } from '../util/SetMap';

/**
 * The name, labels and status of every release, which claims and lists need without waiting. For
 * the backend a release exists once it is here, so none is shown before its claims are known.
 */
export class ReleaseMirror {
  private readonly releases = new Map<string, ReleaseIdentity>();
  private readonly unhealthy = new Set<string>();
  private readonly parents = new SetMap<string, string>();
  private readonly changeListeners = new Set<(refs: string[]) => void>();
  private readonly eventListeners = new Set<(event: FleetEvent) => void>();

  constructor(
    fleet: Pick<FleetService, 'nextChanges'>,
    private readonly logger: LoggerService,
  ) {
    this.follow(fleet).catch(error => logger.error('Releases are no longer updated', error));
  }

  get(ref: string): ReleaseIdentity | undefined {
    return this.releases.get(ref);
  }

  status(ref: string): Status | undefined {
    return this.get(ref)?.status;
  }

  /** Of several releases that apply it, the first by name. */
  parentOf(ref: string): string | undefined {
    return [...this.parents.get(ref)].sort()[0];
  }

  all(): Iterable<ReleaseIdentity> {
    return this.releases.values();
  }

  refs(): Iterable<string> {
    return this.releases.keys();
  }

  unhealthyRefs(): Iterable<string> {
    return this.unhealthy;
  }

  /** Calls back with the releases that changed or are gone, and with none when a cluster changes. */
  onChange(listener: (refs: string[]) => void): void {
    this.changeListeners.add(listener);
  }

  onEvent(listener: (event: FleetEvent) => void): void {
    this.eventListeners.add(listener);
  }

  private async follow(fleet: Pick<FleetService, 'nextChanges'>): Promise<void> {
    for (let batch = await fleet.nextChanges(); batch; batch = await fleet.nextChanges()) {
      this.apply(batch);
    }
  }

  private apply({ releases, verdicts, removed, verdictsChanged, events }: FleetChanges): void {
    for (const ref of [...releases.map(release => release.ref), ...removed]) {
      this.get(ref)?.children.forEach(child => this.parents.delete(child, ref));
      this.unhealthy.delete(ref);
    }
    for (const ref of removed) this.releases.delete(ref);
    for (const release of releases) {
      this.releases.set(release.ref, release);
      release.children.forEach(child => this.parents.add(child, release.ref));
    }
    for (const { ref, status } of verdicts) {
      const known = this.get(ref);
      if (!known) continue;
      known.status = status;
      if (status === 'healthy') this.unhealthy.delete(ref);
      else this.unhealthy.add(ref);
    }
    const refs = [...verdicts.map(({ ref }) => ref), ...removed];
    if (verdictsChanged) this.notify(this.changeListeners, refs);
    for (const event of events) this.notify(this.eventListeners, event);
  }

  private notify<T>(listeners: Set<(value: T) => void>, value: T): void {
    for (const listener of listeners) {
      try {
        listener(value);
      } catch (error) {
        this.logger.error('A listener for release changes failed', error as Error);
      }
    }
  }
}

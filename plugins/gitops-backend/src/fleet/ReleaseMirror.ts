import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  MultiMap,
  pace,
  type FleetChanges,
  type FleetEvent,
  type FleetService,
  type ReleaseIdentity,
  type Selector,
} from '@gitops-health/core';
import type { Status } from '@gitops-health/plugin-gitops-common';
import { withSharedStrings } from '../util/withSharedStrings';
import { LabelIndex, type Labelled } from './LabelIndex';

/**
 * The name, labels and status of every release, which claims and lists need without waiting. For
 * the backend a release exists once it is here, so none is shown before its claims are known.
 */
export class ReleaseMirror {
  private readonly releases = new Map<string, ReleaseIdentity>();
  /** The ids of their causes, by ref. */
  private readonly unhealthy = new Map<string, string[]>();
  private readonly byCause = new MultiMap<string>();
  private readonly byName = new MultiMap<ReleaseIdentity>();
  private readonly byProject = new MultiMap<ReleaseIdentity>();
  private readonly byLabel = new LabelIndex(this.releases);
  private readonly parents = new MultiMap<string>();
  private readonly identityListeners = new Set<(refs: string[]) => void>();
  private readonly changeListeners = new Set<(refs: string[], causeIds: string[]) => void>();
  private readonly eventListeners = new Set<(event: FleetEvent) => void>();

  constructor(
    fleet: Pick<FleetService, 'nextChanges'>,
    private readonly logger: LoggerService,
  ) {
    this.follow(fleet).catch(error => logger.error('Releases are no longer updated', error));
  }

  get size(): number {
    return this.releases.size;
  }

  get(ref: string): ReleaseIdentity | undefined {
    return this.releases.get(ref);
  }

  status(ref: string): Status | undefined {
    return this.get(ref)?.status;
  }

  /** Of several releases that apply it, the first by name. */
  parentOf(ref: string): string | undefined {
    return this.parents.get(ref).sort()[0];
  }

  all(): Iterable<ReleaseIdentity> {
    return this.releases.values();
  }

  refs(): Iterable<string> {
    return this.releases.keys();
  }

  unhealthyRefs(): Iterable<string> {
    return this.unhealthy.keys();
  }

  /** The releases that have a cause or wait for it. */
  affectedBy(causeId: string): string[] {
    return this.byCause.get(causeId);
  }

  named(name: string): ReleaseIdentity[] {
    return this.byName.get(name);
  }

  inProject(project: string): ReleaseIdentity[] {
    return this.byProject.get(project);
  }

  /** The releases and workloads that the selector may match, and some that it does not. */
  labelled(selector: Selector): Labelled[] {
    return this.byLabel.candidates(selector);
  }

  /** Calls back with the releases that are new, gone, or changed in more than status, and with their former children. */
  onIdentityChange(listener: (refs: string[]) => void): void {
    this.identityListeners.add(listener);
  }

  /**
   * Calls back with the releases that were judged again or are gone, and the causes that they have or
   * had. Both are empty when a cluster changes.
   */
  onChange(listener: (refs: string[], causeIds: string[]) => void): void {
    this.changeListeners.add(listener);
  }

  onEvent(listener: (event: FleetEvent) => void): void {
    this.eventListeners.add(listener);
  }

  private async follow(fleet: Pick<FleetService, 'nextChanges'>): Promise<void> {
    for (let batch = await fleet.nextChanges(); batch; batch = await fleet.nextChanges()) {
      // Receiving a large release has taken a few milliseconds already.
      await pace();
      this.apply(batch);
    }
  }

  private apply({ releases, verdicts, removed, verdictsChanged, events }: FleetChanges): void {
    const replaced = releases.map(({ ref }) => ref).concat(removed);
    const formerChildren = replaced.flatMap(ref => this.remove(ref)?.children ?? []);
    releases.forEach(release => this.add(release));

    const causeIds = removed.flatMap(ref => this.setCauses(ref, undefined));
    for (const { ref, status, causeIds: own } of verdicts) {
      const release = this.get(ref);
      if (!release) continue;
      release.status = withSharedStrings(status);
      causeIds.push(...this.setCauses(ref, status === 'healthy' ? undefined : own), ...own);
    }

    if (replaced.length > 0) this.notify(this.identityListeners, replaced.concat(formerChildren));
    const refs = verdicts.map(({ ref }) => ref).concat(removed);
    if (verdictsChanged) this.notify(this.changeListeners, refs, causeIds);
    for (const event of events) this.notify(this.eventListeners, event);
  }

  private add(received: ReleaseIdentity): void {
    const objects = received.objects.map(object => ({ release: received.ref, ...object }));
    const release = withSharedStrings({ ...received, objects });
    const { ref, name, project, children } = release;
    this.releases.set(ref, release);
    this.byName.add(name, release);
    if (project) this.byProject.add(project, release);
    this.byLabel.add(release);
    children.forEach(child => this.parents.add(child, ref));
  }

  private remove(ref: string): ReleaseIdentity | undefined {
    const release = this.get(ref);
    if (!release) return undefined;
    this.releases.delete(ref);
    this.byName.delete(release.name, release);
    if (release.project) this.byProject.delete(release.project, release);
    this.byLabel.delete(release);
    release.children.forEach(child => this.parents.delete(child, ref));
    return release;
  }

  /** Takes undefined for a release that is healthy or gone. Gives the causes that it had. */
  private setCauses(ref: string, causeIds: string[] | undefined): string[] {
    const before = this.unhealthy.get(ref) ?? [];
    this.byCause.move(ref, before, causeIds ?? []);
    if (causeIds) this.unhealthy.set(ref, causeIds);
    else this.unhealthy.delete(ref);
    return before;
  }

  private notify<Args extends unknown[]>(
    listeners: Set<(...args: Args) => void>,
    ...args: Args
  ): void {
    for (const listener of listeners) {
      try {
        listener(...args);
      } catch (error) {
        this.logger.error('A listener for release changes failed', error as Error);
      }
    }
  }
}

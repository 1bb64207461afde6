import { createDeferred } from '@backstage/types';
import type { Fleet } from '@gitops-health/core';
import { parseRef, type Claimant } from '@gitops-health/plugin-gitops-common';
import { confirmsClaim, confirmsLogs } from '../access/confirmation';
import type { ClusterRegistry } from '../clusters/ClusterRegistry';
import type { PluginSettings } from '../config/readSettings';
import { forEachPaced } from '../util/forEachPaced';
import type { ClaimingEntity } from './ClaimingEntity';
import { EntityStore } from './EntityStore';
import { isInPlace, matchesObject, releasesMatching } from './matching';
import { claimOf, toReleaseFacts, type ReleaseFacts } from './ReleaseFacts';
import { addScope, covers } from './scopes';
import type { Claim, Holding, ResolveCluster, Scope } from './types';

export type { Claim, Holding, Scope } from './types';

interface Options {
  fleet: Fleet;
  clusters: Pick<ClusterRegistry, 'resolve' | 'onChange'>;
  settings: Pick<PluginSettings, 'logs'>;
}

/** Which entity holds which release, in both directions and from memory. It checks no permission. */
export class ClaimsIndex {
  readonly entities = new EntityStore();
  private readonly fleet: Fleet;
  private readonly resolve: ResolveCluster;
  private readonly factsByRef = new Map<string, ReleaseFacts>();
  private readonly listeners = new Set<() => void>();
  private readonly firstLoad = createDeferred();
  private isLoaded = false;

  constructor(private readonly options: Options) {
    this.fleet = options.fleet;
    this.resolve = (name): string | undefined => options.clusters.resolve(name);
    options.clusters.onChange(() => this.factsByRef.clear());
    this.fleet.onChange(refs => refs.forEach(ref => this.factsByRef.delete(ref)));
  }

  /** Until the catalog has been read once, every release looks unclaimed. */
  get loaded(): boolean {
    return this.isLoaded;
  }

  async whenLoaded(): Promise<void> {
    await this.firstLoad;
  }

  /** Calls back when the catalog's claims have changed. */
  onChange(listener: () => void): void {
    this.listeners.add(listener);
  }

  /** Takes a complete read of the catalog, and gives whether anything changed. */
  async replaceEntities(entities: ClaimingEntity[]): Promise<boolean> {
    const gone = new Set(this.entities.refs());
    let changed = !this.isLoaded;
    await forEachPaced(entities, entity => {
      gone.delete(entity.entityRef);
      changed = this.entities.put(entity) || changed;
    });
    await forEachPaced(gone, entityRef => this.entities.remove(entityRef));
    changed ||= gone.size > 0;
    this.isLoaded = true;
    this.firstLoad.resolve();
    if (changed) this.announce();
    return changed;
  }

  /** Takes one entity that is newer than the last complete read. */
  putEntity(entity: ClaimingEntity): void {
    if (this.entities.put(entity)) this.announce();
  }

  removeEntity(entityRef: string): void {
    if (this.entities.remove(entityRef)) this.announce();
  }

  /** Undefined where there is no such release. */
  facts(ref: string): ReleaseFacts | undefined {
    let facts = this.factsByRef.get(ref);
    if (!facts) {
      const identity = this.fleet.identity(ref);
      facts = identity && toReleaseFacts(identity, this.entities.rules, this.resolve);
      if (facts) this.factsByRef.set(ref, facts);
    }
    return facts;
  }

  /** One claim for each entity that holds the release or a slice of it, the nearest first. */
  claimsOn(ref: string): Claim[] {
    const facts = this.facts(ref);
    if (!facts) return this.claimsByName(ref);
    // Not among the facts, since it changes when the parent does.
    let parentRef = this.fleet.parentOf(ref);
    if (!parentRef) return facts.claims;
    const claims = new Map(facts.claims.map(claim => [claim.entityRef, claim]));
    // An app of apps may apply itself, or its own parent.
    const visited = new Set([ref]);
    while (parentRef && !visited.has(parentRef)) {
      for (const claim of this.facts(parentRef)?.claims ?? []) {
        const nearer = claims.get(claim.entityRef);
        if (claim.slice || (nearer && !nearer.slice)) continue;
        claims.set(claim.entityRef, { ...claim, distance: visited.size });
      }
      visited.add(parentRef);
      parentRef = this.fleet.parentOf(parentRef);
    }
    return [...claims.values()].sort((a, b) => a.distance - b.distance);
  }

  /** What an entity holds by its own annotations. */
  holdingsOf(entityRef: string): Holding[] {
    const entity = this.entities.get(entityRef);
    const scopes = new Map<string, Scope>();
    for (const { ref, slice } of entity ? this.walkHoldings(entity) : []) {
      addScope(scopes, ref, { slice });
    }
    return [...scopes].map(([ref, scope]) => ({ ref, ...scope }));
  }

  /**
   * Yields as it goes, since an app of apps may hold thousands. A release may come once whole and
   * again as slices. Those in `walked` are left out with their children, and the rest are added to it.
   */
  *walkHoldings({ rules }: ClaimingEntity, walked = new Set<string>()): Iterable<Holding> {
    const matched = rules.flatMap(rule => releasesMatching(rule, this.fleet, this.resolve));
    yield* matched.filter(({ slice }) => slice);
    const queue = matched.filter(({ slice }) => !slice).map(({ ref }) => ref);
    for (const ref of queue) {
      const release = !walked.has(ref) && this.fleet.identity(ref);
      if (!release) continue;
      walked.add(ref);
      release.children.forEach(child => queue.push(child));
      yield { ref };
    }
  }

  /** The entities of a cause's workload, else those nearest to its release. */
  ownersOf({ release, workload }: { release: string; workload?: string }): Claimant[] {
    const claims = this.claimsOn(release).filter(claim => covers(claim, workload));
    const ofWorkload = claims.filter(claim => claim.slice);
    if (workload && claims.length > 1) {
      ofWorkload.push(...this.wholesThatMatch(release, workload, claims));
    }
    const nearest = claims.filter(claim => claim.distance === claims[0].distance);
    return (ofWorkload.length > 0 ? ofWorkload : nearest).map(toClaimant);
  }

  /** The entities that hold the workload, and whose claim to its logs the cluster confirms. */
  confirmedForLogs(ref: string, workload?: string): string[] {
    const holders = this.holders(this.claimsOn(ref).filter(claim => covers(claim, workload)));
    const identity = this.fleet.identity(ref);
    const isWaived = !this.options.settings.logs.requireClusterConfirmation;
    return holders
      .filter(entity => isWaived || (identity && confirmsLogs(identity, entity, workload)))
      .map(entity => entity.entityRef);
  }

  /** The entities that hold the whole release, and whose claim the cluster confirms. */
  confirmedForWrites(ref: string): string[] {
    const identity = this.fleet.identity(ref);
    return this.holders(this.claimsOn(ref).filter(claim => !claim.slice))
      .filter(entity => identity && confirmsClaim(identity, entity))
      .map(entity => entity.entityRef);
  }

  private holders(claims: Claim[]): ClaimingEntity[] {
    return claims.flatMap(claim => this.entities.get(claim.entityRef) ?? []);
  }

  private wholesThatMatch(ref: string, workload: string, claims: Claim[]): Claim[] {
    const object = this.fleet.identity(ref)?.objects.find(candidate => candidate.ref === workload);
    if (!object) return [];
    return this.holders(claims.filter(claim => !claim.slice))
      .filter(({ rules }) =>
        rules.some(rule => rule.type === 'labels' && matchesObject(rule, object, this.resolve)),
      )
      .map(claimOf);
  }

  /** A release that is gone, or not there yet, still belongs to those who name it. */
  private claimsByName(ref: string): Claim[] {
    const parts = parseRef(ref);
    if (!parts) return [];
    const entities = new Set<ClaimingEntity>();
    for (const { rule, entity } of this.entities.rules.forName(parts.name)) {
      if (rule.type !== 'release' || rule.kind !== parts.kind) continue;
      if (isInPlace(rule, parts, this.resolve)) entities.add(entity);
    }
    return [...entities].map(claimOf);
  }

  private announce(): void {
    this.factsByRef.clear();
    this.listeners.forEach(listener => listener());
  }
}

export function toClaimant({ entityRef, owner }: Claimant): Claimant {
  return owner ? { entityRef, owner } : { entityRef };
}

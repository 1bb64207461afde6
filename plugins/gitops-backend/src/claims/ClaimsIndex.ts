import { pace, type Fleet, type ReleaseIdentity } from '@gitops-health/core';
import { parseRef, type Claimant } from '@gitops-health/plugin-gitops-common';
import { readConfirmation, type Confirmation } from '../access/confirmation';
import type { ClusterRegistry } from '../clusters/ClusterRegistry';
import { forEachPaced } from '../util/forEachPaced';
import type { ClaimingEntity } from './ClaimingEntity';
import { EntityStore } from './EntityStore';
import { isInPlace, matchesObject, releasesMatching } from './matching';
import { claimOf, toReleaseFacts, type ReleaseFacts } from './ReleaseFacts';
import { covers, WHOLE } from './scopes';
import type { Claim, Holding, ResolveCluster, Scope } from './types';

type ObjectsByRef = ReadonlyMap<string, ReleaseIdentity['objects'][number]>;

/** The objects of a smaller release are quicker listed again than worth their memory. */
const LEAST_OBJECTS_KEPT = 50;

interface Options {
  fleet: Fleet;
  clusters: Pick<ClusterRegistry, 'resolve' | 'onChange'>;
}

/** Which entity holds which release, in both directions and from memory. It checks no permission. */
export class ClaimsIndex {
  readonly entities = new EntityStore();
  private readonly fleet: Fleet;
  private readonly resolve: ResolveCluster;
  private readonly factsByRef = new Map<string, ReleaseFacts>();
  /** A release's claims with those of its ancestors, and what they were made from. */
  private readonly merged = new WeakMap<ReleaseFacts, { inherited: Claim[][]; claims: Claim[] }>();
  private readonly objects = new WeakMap<ReleaseFacts, ObjectsByRef>();
  private readonly listeners = new Set<() => void>();
  private isLoaded = false;

  constructor(options: Options) {
    this.fleet = options.fleet;
    this.resolve = (name): string | undefined => options.clusters.resolve(name);
    options.clusters.onChange(() => this.factsByRef.clear());
    this.fleet.onChange(refs => refs.forEach(ref => this.factsByRef.delete(ref)));
  }

  /** Until the catalog has been read once, every release looks unclaimed. */
  get loaded(): boolean {
    return this.isLoaded;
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

  /** The objects of a release that an entity can hold by their labels. */
  objectsOf(ref: string): ObjectsByRef {
    const facts = this.facts(ref);
    let objects = facts && this.objects.get(facts);
    if (!objects) {
      objects = new Map(this.fleet.identity(ref)?.objects.map(object => [object.ref, object]));
      if (facts && objects.size >= LEAST_OBJECTS_KEPT) this.objects.set(facts, objects);
    }
    return objects;
  }

  /** One claim for each entity that holds the release or a slice of it, the nearest first. */
  claimsOn(ref: string): Claim[] {
    const facts = this.facts(ref);
    if (!facts) return this.claimsByName(ref);
    // Not among the facts, since they change when an ancestor does.
    const inherited = this.claimsOnAncestors(ref);
    if (inherited.every(claims => claims.length === 0)) return facts.claims;
    const known = this.merged.get(facts);
    const isCurrent =
      known?.inherited.length === inherited.length &&
      known.inherited.every((claims, index) => claims === inherited[index]);
    if (isCurrent) return known.claims;
    const claims = withInherited(facts.claims, inherited);
    this.merged.set(facts, { inherited, claims });
    return claims;
  }

  /** What some entities hold between them by their own annotations, by release. */
  async heldBy(entities: ClaimingEntity[]): Promise<Map<string, Scope>> {
    const wholes = new Set<string>();
    const slices = new Map<string, Set<string>>();
    for (const entity of entities) {
      await forEachPaced(this.walkHoldings(entity, wholes), ({ ref, slice = [] }) => {
        for (const workload of slice) {
          slices.set(ref, (slices.get(ref) ?? new Set<string>()).add(workload));
        }
      });
      await pace();
    }
    const scopes = new Map<string, Scope>();
    for (const [ref, workloads] of slices) scopes.set(ref, { slice: [...workloads] });
    for (const ref of wholes) scopes.set(ref, WHOLE);
    return scopes;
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

  /** The entities that hold the workload or, without one, the whole release. */
  holdersOf(ref: string, workload?: string): string[] {
    return this.claimsOn(ref)
      .filter(claim => covers(claim, workload))
      .map(claim => claim.entityRef);
  }

  /** Whom the cluster names on a release, on one of its workloads, and on their namespaces. */
  confirmationOf(ref: string, workload?: string): Confirmation {
    const release = this.fleet.identity(ref);
    const annotated = release ? [release.annotations, release.namespaceAnnotations] : [];
    if (release && workload) {
      const { cluster = '', kind = '', namespace = '', name = '' } = parseRef(workload) ?? {};
      const group = this.objectsOf(ref).get(workload)?.group ?? '';
      annotated.push(
        this.fleet.annotationsOf({ cluster, group, kind, namespace, name }),
        this.fleet.annotationsOf({
          cluster,
          group: '',
          kind: 'Namespace',
          namespace: '',
          name: namespace,
        }),
      );
    }
    return readConfirmation(annotated);
  }

  /** Yields as it goes, since an app of apps may hold thousands. Each whole is added to `wholes`. */
  private *walkHoldings({ rules }: ClaimingEntity, wholes: Set<string>): Iterable<Holding> {
    const matched = rules.flatMap(rule => releasesMatching(rule, this.fleet, this.resolve));
    yield* matched.filter(({ slice }) => slice);
    const queue = matched.filter(({ slice }) => !slice).map(({ ref }) => ref);
    for (const ref of queue) {
      const release = !wholes.has(ref) && this.fleet.identity(ref);
      if (!release) continue;
      wholes.add(ref);
      release.children.forEach(child => queue.push(child));
      yield { ref };
    }
  }

  /** The parent's first. */
  private claimsOnAncestors(ref: string): Claim[][] {
    // An app of apps may apply itself, or its own parent.
    const line = [ref];
    let parent = this.fleet.parentOf(ref);
    for (; parent && !line.includes(parent); parent = this.fleet.parentOf(parent))
      line.push(parent);
    return line.slice(1).map(ancestor => this.facts(ancestor)?.wholeClaims ?? []);
  }

  private holders(claims: Claim[]): ClaimingEntity[] {
    return claims.flatMap(claim => this.entities.get(claim.entityRef) ?? []);
  }

  private wholesThatMatch(ref: string, workload: string, claims: Claim[]): Claim[] {
    const object = this.objectsOf(ref).get(workload);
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

function withInherited(own: Claim[], inherited: Claim[][]): Claim[] {
  const claims = new Map(own.map(claim => [claim.entityRef, claim]));
  inherited.forEach((onAncestor, index) => {
    for (const claim of onAncestor) {
      const nearer = claims.get(claim.entityRef);
      if (!nearer || nearer.slice) claims.set(claim.entityRef, { ...claim, distance: index + 1 });
    }
  });
  return [...claims.values()].sort((a, b) => a.distance - b.distance);
}

export function toClaimant({ entityRef, owner }: Claimant): Claimant {
  return owner ? { entityRef, owner } : { entityRef };
}

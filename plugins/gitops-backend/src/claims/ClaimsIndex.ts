import type { ReleaseIdentity } from '@gitops-health/core';
import { formatRef, parseRef, type Claimant } from '@gitops-health/plugin-gitops-common';
import { readConfirmation, type Confirmation } from './confirmation';
import type { ClusterRegistry } from '../clusters/ClusterRegistry';
import type { ReleaseMirror } from '../fleet/ReleaseMirror';
import { forEachPaced } from '../util/forEachPaced';
import type { ClaimingEntity } from './ClaimingEntity';
import { EntityStore } from './EntityStore';
import { isInPlace, releasesMatching, selects } from './matching';
import { claimOf, toReleaseFacts, type ReleaseFacts } from './ReleaseFacts';
import type { Rule } from './rules';
import { covers, WHOLE } from './scopes';
import type { Claim, ReleaseScope, ResolveCluster, Scope } from './types';

interface Options {
  releases: ReleaseMirror;
  clusters: Pick<ClusterRegistry, 'resolve' | 'onChange'>;
}

const MAX_CHANGES_KEPT = 2_000;

/** Which entity claims which release, in both directions and from memory. It checks no permission. */
export class ClaimsIndex {
  readonly entities = new EntityStore();
  readonly resolve: ResolveCluster;
  private readonly factsByRef = new Map<string, ReleaseFacts>();
  /** A release's claims with those of its ancestors, and what they were made from. */
  private readonly merged = new WeakMap<ReleaseFacts, { inherited: Claim[][]; claims: Claim[] }>();
  private readonly listeners = new Set<() => void>();
  private isLoaded = false;
  /** The releases whose claims may have changed, one for each version after `since`. */
  private changes = { since: 0, refs: [] as string[] };

  constructor(private readonly options: Options) {
    this.resolve = (name): string | undefined => options.clusters.resolve(name);
    options.clusters.onChange(() => this.forgetAll());
    options.releases.onIdentityChange(refs => this.forget(refs));
  }

  /** It rises whenever a claim may have changed, or a release has come or gone. A Pod does not change it. */
  get version(): number {
    return this.changes.since + this.changes.refs.length;
  }

  /** The releases whose claims may have changed since a version. Undefined if any may have. */
  changedSince(version: number): string[] | undefined {
    const { since, refs } = this.changes;
    return version < since ? undefined : refs.slice(version - since);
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
      const identity = this.options.releases.get(ref);
      facts = identity && toReleaseFacts(identity, this.entities.rules, this.resolve);
      if (facts) this.factsByRef.set(ref, facts);
    }
    return facts;
  }

  /** An object of a release that an entity can claim by its labels. */
  objectOf(ref: string, workload: string): ReleaseIdentity['objects'][number] | undefined {
    return this.options.releases.get(ref)?.objects.find(object => object.ref === workload);
  }

  /** The releases that a rule matches, without their children. */
  matching(rule: Rule): ReleaseScope[] {
    return releasesMatching(rule, this.options.releases, this.resolve);
  }

  /** One claim for each entity that claims the release or a slice of it, the nearest first. */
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

  /** What some entities claim together through their own annotations, by release. */
  async claimedBy(entities: ClaimingEntity[]): Promise<Map<string, Scope>> {
    const wholes = new Set<string>();
    const slices = new Map<string, Set<string>>();
    await forEachPaced(entities, ({ rules }) => {
      for (const { ref, slice } of rules.flatMap(rule => this.matching(rule))) {
        if (!slice) wholes.add(ref);
        for (const workload of slice ?? []) {
          slices.set(ref, (slices.get(ref) ?? new Set<string>()).add(workload));
        }
      }
    });
    // The loop also visits what it adds, and so reaches the children's children.
    await forEachPaced(wholes, ref =>
      this.options.releases.get(ref)?.children.forEach(child => wholes.add(child)),
    );
    const scopes = new Map<string, Scope>();
    for (const [ref, workloads] of slices) scopes.set(ref, { slice: [...workloads].sort() });
    for (const ref of wholes) if (this.options.releases.get(ref)) scopes.set(ref, WHOLE);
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

  /** The entities that claim the workload or, without one, the whole release. */
  claimantsOf(ref: string, workload?: string): string[] {
    return this.claimsOn(ref)
      .filter(claim => covers(claim, workload))
      .map(claim => claim.entityRef);
  }

  /** Whom the cluster names on a release, on one of its workloads, and on their namespaces. */
  confirmationOf(ref: string, workload?: string): Confirmation {
    const annotations = this.options.releases.get(ref)?.annotations ?? {};
    const places = (workload ? [ref, workload] : [ref]).flatMap(object => {
      const { cluster, namespace: name = '' } = parseRef(object) ?? {};
      return [object, formatRef({ cluster, kind: 'Namespace', namespace: '', name })];
    });
    return readConfirmation(places.map(place => annotations[place] ?? {}));
  }

  /** The parent's first. */
  private claimsOnAncestors(ref: string): Claim[][] {
    // An app of apps may apply itself, or its own parent.
    const line = [ref];
    const { releases } = this.options;
    for (
      let parent = releases.parentOf(ref);
      parent && !line.includes(parent);
      parent = releases.parentOf(parent)
    ) {
      line.push(parent);
    }
    return line.slice(1).map(ancestor => this.facts(ancestor)?.wholeClaims ?? []);
  }

  private entitiesOf(claims: Claim[]): ClaimingEntity[] {
    return claims.flatMap(claim => this.entities.get(claim.entityRef) ?? []);
  }

  private wholesThatMatch(ref: string, workload: string, claims: Claim[]): Claim[] {
    const object = this.objectOf(ref, workload);
    if (!object) return [];
    return this.entitiesOf(claims.filter(claim => !claim.slice))
      .filter(entity => selects(entity, object, this.resolve))
      .map(claimOf);
  }

  /** A release that is gone, or not there yet, still belongs to those who name it. */
  private claimsByName(ref: string): Claim[] {
    const parts = parseRef(ref);
    if (!parts) return [];
    const namesIt = (rule: Rule): boolean =>
      rule.type === 'release' &&
      rule.kind === parts.kind &&
      rule.name === parts.name &&
      isInPlace(rule, parts, this.resolve);
    return this.entities.rules
      .forName(parts.name)
      .filter(({ rules }) => rules.some(namesIt))
      .map(claimOf);
  }

  private forget(refs: string[]): void {
    refs.forEach(ref => this.factsByRef.delete(ref));
    // Claims pass on to children, and the loop also visits what it adds.
    const affected = new Set(refs);
    for (const ref of affected) {
      this.changes.refs.push(ref);
      this.options.releases.get(ref)?.children.forEach(child => affected.add(child));
    }
    if (this.changes.refs.length > MAX_CHANGES_KEPT)
      this.changes = { since: this.version, refs: [] };
  }

  private forgetAll(): void {
    this.factsByRef.clear();
    this.changes = { since: this.version + 1, refs: [] };
  }

  private announce(): void {
    this.forgetAll();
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

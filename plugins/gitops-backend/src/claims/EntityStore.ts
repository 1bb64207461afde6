import { isDeepStrictEqual } from 'node:util';
import { MultiMap } from '@gitops-health/core';
import { withSharedStrings } from '../util/withSharedStrings';
import type { ClaimingEntity } from './ClaimingEntity';
import { NameSearch } from './NameSearch';
import { RuleIndex } from './RuleIndex';

/** The catalog's entities that claim releases, by ref, owner, System and name. */
export class EntityStore {
  readonly rules = new RuleIndex();
  private readonly entities = new Map<string, ClaimingEntity>();
  private readonly byOwner = new MultiMap<ClaimingEntity>();
  private readonly byWhole = new MultiMap<ClaimingEntity>();
  private names?: NameSearch;

  get size(): number {
    return this.entities.size;
  }

  get(entityRef: string): ClaimingEntity | undefined {
    return this.entities.get(entityRef);
  }

  refs(): Iterable<string> {
    return this.entities.keys();
  }

  ownedBy(ownerRef: string): ClaimingEntity[] {
    return this.byOwner.get(ownerRef);
  }

  partsOf(systemRef: string): ClaimingEntity[] {
    return this.byWhole.get(systemRef);
  }

  /** Those whose name or title contains the lower-case text, or whose ref it is. */
  search(text: string): ClaimingEntity[] {
    const byRef = this.get(text);
    if (byRef) return [byRef];
    this.names ??= new NameSearch(this.entities.values());
    return this.names.find(text);
  }

  /** Gives whether anything changed. An entity without rules claims nothing, and is not kept. */
  put(entity: ClaimingEntity): boolean {
    if (isDeepStrictEqual(this.get(entity.entityRef), entity)) return false;
    if (entity.rules.length === 0) return this.remove(entity.entityRef);
    this.remove(entity.entityRef);
    withSharedStrings(entity);
    this.entities.set(entity.entityRef, entity);
    this.names = undefined;
    this.rules.add(entity);
    entity.owners.forEach(owner => this.byOwner.add(owner, entity));
    entity.partOf.forEach(whole => this.byWhole.add(whole, entity));
    return true;
  }

  remove(entityRef: string): boolean {
    const entity = this.get(entityRef);
    if (!entity) return false;
    this.entities.delete(entityRef);
    this.names = undefined;
    this.rules.remove(entity);
    entity.owners.forEach(owner => this.byOwner.delete(owner, entity));
    entity.partOf.forEach(whole => this.byWhole.delete(whole, entity));
    return true;
  }
}

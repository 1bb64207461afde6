import { isDeepStrictEqual } from 'node:util';
import { NotAllowedError, NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import { releaseReadPermission } from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import { CLAIMS_UNKNOWN } from '../access/refusals';
import type { Viewer } from '../access/Viewer';
import type { CatalogReader } from '../claims/CatalogReader';
import type { ClaimingEntity } from '../claims/ClaimingEntity';
import type { ClaimsIndex } from '../claims/ClaimsIndex';
import type { ReleaseScope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import { nameFirst } from './paging';

/** A few megabytes. */
const MEMBERS_AND_RELEASES_KEPT = 50_000;

/** What some entities claim together. Requests share it, so treat it as read-only. */
export interface Claimed {
  /** The entity itself, and those of its parts or owned entities that the caller may read. */
  members: ClaimingEntity[];
  /** Sorted by `nameFirst`. */
  targets: ReleaseScope[];
  /** The parts that claim nothing. */
  unmatched: string[];
}

/** The releases that an entity claims, including a System's parts and what a Group owns. */
export class EntityReleases {
  private readonly known = new LRUCache<string, Claimed & { version: number }>({
    maxSize: MEMBERS_AND_RELEASES_KEPT,
    sizeCalculation: ({ members, targets }) => members.length + targets.length,
  });

  constructor(
    private readonly catalog: Pick<CatalogReader, 'lookUp'>,
    private readonly claims: ClaimsIndex,
  ) {}

  /** Throws unless the caller may read the entity. */
  async of(
    viewer: Viewer,
    entityRef: string,
  ): Promise<Claimed & { entity: ClaimingEntity; warnings: string[] }> {
    // The policy is asked while the catalog is read. The check below waits for that same question.
    if (this.claims.entities.get(entityRef)) viewer.allows('read', [entityRef]).catch(() => {});
    const { entity, stale } = await this.catalog.lookUp(entityRef);
    if (!entity && (await viewer.seesWholeCatalog())) {
      throw new NotFoundError(`The catalog has no entity ${entityRef}.`);
    }
    if (!entity || !(await viewer.allows('read', [entityRef]))) {
      throw new NotAllowedError(
        `You need the permission ${releaseReadPermission.name} on ${entityRef}.`,
      );
    }

    const related = relatedTo(entityRef, this.claims);
    const members = [entity].concat(await viewer.readable(related));
    const warnings = [...entity.warnings];
    if (stale)
      warnings.push('The catalog is not answering, so its last known annotations are used.');
    if (members.length <= related.length) {
      warnings.push(`Some of what belongs to ${entityRef} is left out, since you may not read it.`);
    }
    return { ...(await this.claimedBy(members)), entity, warnings };
  }

  /** Another caller's result is used only if they could read the very same members. */
  private async claimedBy(members: ClaimingEntity[]): Promise<Claimed> {
    const [{ entityRef }, { version }] = [members[0], this.claims];
    const known = this.known.get(entityRef);
    if (known?.version === version && isDeepStrictEqual(known.members, members)) return known;

    const keyed: { key: string; target: ReleaseScope }[] = [];
    const unmatched = new Set(members.slice(1).map(part => part.entityRef));
    await forEachPaced(await this.claims.claimedBy(members), ([ref, scope]) => {
      keyed.push({ key: nameFirst(ref), target: { ref, ...scope } });
      if (unmatched.size === 0) return;
      for (const claim of this.claims.claimsOn(ref)) unmatched.delete(claim.entityRef);
    });
    const targets = keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ target }) => target);
    const claimed = { version, members, targets, unmatched: [...unmatched].sort() };
    if (members.length > 1) this.known.set(entityRef, claimed);
    return claimed;
  }
}

/** A System shows its parts, and a Group what it owns. */
function relatedTo(entityRef: string, claims: ClaimsIndex): ClaimingEntity[] {
  const isSystem = entityRef.startsWith('system:');
  if (!isSystem && !entityRef.startsWith('group:')) return [];
  if (!claims.loaded) throw new ServiceUnavailableError(CLAIMS_UNKNOWN);
  return isSystem ? claims.entities.partsOf(entityRef) : claims.entities.ownedBy(entityRef);
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { AuthService, LoggerService } from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import { parseEntityRef } from '@backstage/catalog-model';
import { ServiceUnavailableError, toError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { SELECTING_ANNOTATIONS } from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import type { PeerSettings } from '../config/readSettings';
import { withDeadline } from '../util/withDeadline';
import { ClaimingEntity, ENTITY_FIELDS } from './ClaimingEntity';
import type { ClaimsIndex } from './ClaimsIndex';

/** A catalog in this backend builds each page on our event loop. */
const PAGE_SIZE = 100;
const PAGE_TIMEOUT_MS = 60_000;
const LOOKUP_TIMEOUT_MS = 5000;
const LOOKUP_CACHE_MS = 10_000;
const WARM_UP_PAUSE_MS = 2000;
const WARM_UP_ROUNDS = 30;

interface Options {
  catalog: Pick<CatalogService, 'queryEntities' | 'getEntityByRef'>;
  auth: AuthService;
  claims: ClaimsIndex;
  peers: PeerSettings;
  logger: LoggerService;
}

export interface Lookup {
  /** Absent where the catalog has no such entity. */
  entity?: ClaimingEntity;
  /** The catalog did not answer, so this is the entity as it was last read. */
  stale?: boolean;
}

/** Reads the catalog into the claims index, with the plugin's own credentials. */
export class CatalogReader {
  private isFailing = false;
  /** Lookups since the last refresh began. They may be newer than its pages. */
  private readonly readMeanwhile = new Map<string, ClaimingEntity | undefined>();
  private readonly lookups = new LRUCache<string, Promise<Lookup>>({
    max: 2000,
    ttl: LOOKUP_CACHE_MS,
  });

  constructor(private readonly options: Options) {}

  /** Reads every entity that claims something. If that fails, the index stays as it is. */
  async refresh(): Promise<'changed' | 'unchanged' | 'failed'> {
    const { claims, logger } = this.options;
    try {
      this.readMeanwhile.clear();
      const entities = (await this.readAll()).filter(
        ({ entityRef }) => !this.readMeanwhile.has(entityRef),
      );
      const newer = [...this.readMeanwhile.values()].flatMap(entity => entity ?? []);
      const changed = await claims.replaceEntities([...entities, ...newer]);
      if (changed) this.lookups.clear();
      if (this.isFailing) logger.info('The catalog can be read again');
      this.isFailing = false;
      return changed ? 'changed' : 'unchanged';
    } catch (error) {
      const { message } = toError(error);
      if (!this.isFailing)
        logger.warn(`The catalog cannot be read, so the last known entities are used: ${message}`);
      this.isFailing = true;
      return 'failed';
    }
  }

  /** A catalog that has just started is still filling, so this reads until two reads agree. */
  async warmUp(signal: AbortSignal): Promise<void> {
    for (let round = 0; round < WARM_UP_ROUNDS && !signal.aborted; round++) {
      const outcome = await this.refresh();
      if (outcome === 'unchanged' && this.options.claims.entities.size > 0) return;
      await sleep(WARM_UP_PAUSE_MS, undefined, { signal }).catch(() => undefined);
    }
  }

  /** Reads one entity, so that an edit shows without waiting for the next refresh. */
  lookUp(entityRef: string): Promise<Lookup> {
    let lookup = this.lookups.get(entityRef);
    if (!lookup) {
      lookup = this.readOne(entityRef);
      this.lookups.set(entityRef, lookup);
      // An entity that is not there may be a moment from being registered.
      const forget = (): boolean => this.lookups.delete(entityRef);
      lookup.then(({ entity }) => entity ?? forget(), forget);
    }
    return lookup;
  }

  private async readOne(entityRef: string): Promise<Lookup> {
    const { catalog, auth, claims, peers } = this.options;
    try {
      const credentials = await auth.getOwnServiceCredentials();
      const found = await withDeadline(
        catalog.getEntityByRef(entityRef, { credentials }),
        LOOKUP_TIMEOUT_MS,
      );
      const entity = found && new ClaimingEntity(found, peers);
      if (entity || claims.entities.get(entityRef)) this.readMeanwhile.set(entityRef, entity);
      if (entity) claims.putEntity(entity);
      else claims.removeEntity(entityRef);
      return { entity };
    } catch (error) {
      const entity = claims.entities.get(entityRef) ?? this.standInFor(entityRef);
      if (entity) return { entity, stale: true };
      throw new ServiceUnavailableError(`Could not read ${entityRef} from the catalog`, error);
    }
  }

  /** A System or Group is known to the index only through its members. */
  private standInFor(entityRef: string): ClaimingEntity | undefined {
    const { entities } = this.options.claims;
    if (entities.partsOf(entityRef).length + entities.ownedBy(entityRef).length === 0)
      return undefined;
    const { kind, ...metadata } = parseEntityRef(entityRef);
    return new ClaimingEntity({ kind, metadata }, this.options.peers);
  }

  private async readAll(): Promise<ClaimingEntity[]> {
    const { catalog, auth, peers } = this.options;
    const filter = SELECTING_ANNOTATIONS.map(annotation => ({
      [`metadata.annotations.${annotation}`]: CATALOG_FILTER_EXISTS,
    }));
    const entities: ClaimingEntity[] = [];
    let cursor: string | undefined;
    do {
      const credentials = await auth.getOwnServiceCredentials();
      const request = { fields: ENTITY_FIELDS, limit: PAGE_SIZE };
      const page = await withDeadline(
        catalog.queryEntities(
          { ...request, ...(cursor ? { cursor } : { filter, totalItems: 'exclude' }) },
          { credentials },
        ),
        PAGE_TIMEOUT_MS,
      );
      entities.push(...page.items.map(entity => new ClaimingEntity(entity, peers)));
      cursor = page.pageInfo.nextCursor;
    } while (cursor);
    return entities;
  }
}

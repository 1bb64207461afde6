import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError, ServiceUnavailableError } from '@backstage/errors';
import { unite, WHOLE } from '../claims/scopes';
import type { Claim, Scope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { Confirmation } from '../claims/confirmation';
import { PERMISSIONS, type Grants } from './Grants';
import type { ReadableReleases } from './ReadableReleases';
import {
  CLAIMS_UNKNOWN,
  isConfirmed,
  logsRefusal,
  obstacleToActions,
  subjectRefusal,
  writesRefusal,
  type Caller,
  type Obstacle,
} from './refusals';

interface Options extends Caller {
  credentials: BackstageCredentials;
  readable: ReadableReleases;
  /** Asks the policy again, where `grants` may answer from its cache. */
  freshGrants(): Grants;
}

/** What one caller may see and do. */
export class Viewer {
  readonly credentials: BackstageCredentials;

  constructor(private readonly caller: Options) {
    this.credentials = caller.credentials;
  }

  /** Whether conditions and events are for this caller at all: an unlisted service gets summaries. */
  get seesEvidence(): boolean {
    return subjectRefusal(this.caller, 'logs') === undefined;
  }

  /** The user and their groups. A service has none. */
  ownershipRefs(): Promise<string[]> {
    return this.caller.ownershipRefs();
  }

  async readsEverything(): Promise<boolean> {
    const { grants } = this.caller;
    const answers = await Promise.all([grants.onEveryEntity('read'), grants.onUnclaimed('read')]);
    return answers.every(Boolean);
  }

  /** Whether it is no secret from this caller which entities exist. */
  seesWholeCatalog(): Promise<boolean> {
    return this.caller.grants.seesWholeCatalog();
  }

  async readableEntities(entityRefs: string[]): Promise<Set<string>> {
    return new Set(await this.caller.grants.on('read', entityRefs));
  }

  /** Those of the entities or claims that the caller may read. */
  async readable<T extends { entityRef: string }>(items: T[]): Promise<T[]> {
    const granted = await this.caller.grants.on(
      'read',
      items.map(item => item.entityRef),
    );
    if (granted.length === items.length) return items;
    const allowed = new Set(granted);
    return items.filter(item => allowed.has(item.entityRef));
  }

  /** Fills the cache in one batch, before these entities are asked about one by one. */
  async prefetchPermissions(entityRefs: string[]): Promise<void> {
    const mayWrite = !writesRefusal(this.caller.settings) && !subjectRefusal(this.caller, 'writes');
    await this.caller.grants.on(mayWrite ? 'operate' : 'read', entityRefs);
  }

  /** Any one of the entities is enough. With none, it asks about releases that nobody claims. */
  async allows(right: 'read' | 'logs', entityRefs: readonly string[]): Promise<boolean> {
    const { grants } = this.caller;
    if (right === 'logs' && !this.seesEvidence) return false;
    if (entityRefs.length === 0) return grants.onUnclaimed(right);
    return (await grants.on(right, [...entityRefs])).length > 0;
  }

  /** How much of each release the caller may read. One that they may not read is left out. */
  async scopesOf(refs: Iterable<string>): Promise<Map<string, Scope>> {
    const { claims, grants } = this.caller;
    const scopes = new Map<string, Scope>();
    if (await this.readsEverything()) {
      for (const ref of refs) scopes.set(ref, WHOLE);
      return scopes;
    }
    if (!claims.loaded) throw new ServiceUnavailableError(CLAIMS_UNKNOWN);

    const claimed: [ref: string, claims: Claim[]][] = [];
    const entityRefs: string[] = [];
    await forEachPaced(refs, ref => {
      const onRelease = claims.claimsOn(ref);
      claimed.push([ref, onRelease]);
      for (const claim of onRelease) entityRefs.push(claim.entityRef);
    });
    const readable = await this.readableEntities(entityRefs);
    const readsUnclaimed = await grants.onUnclaimed('read');
    await forEachPaced(claimed, ([ref, onRelease]) => {
      const visible = onRelease.filter(claim => readable.has(claim.entityRef));
      // What no slice covers is nobody's, so it takes every claimant and the right to the unclaimed.
      if (readsUnclaimed && visible.length === onRelease.length) scopes.set(ref, WHOLE);
      else if (visible.length > 0) scopes.set(ref, unite(visible));
    });
    return scopes;
  }

  /** As `scopesOf` all releases. After the first call it costs only what has changed. */
  readableReleases(): Promise<ReadonlyMap<string, Scope>> {
    return this.caller.readable.current(refs => this.scopesOf(refs));
  }

  async scopeOf(ref: string): Promise<Scope | undefined> {
    return (await this.scopesOf([ref])).get(ref);
  }

  /** The release need not exist. */
  async requireRead(ref: string): Promise<Scope> {
    const scope = await this.scopeOf(ref);
    if (scope) return scope;
    const { claimed, unclaimed } = PERMISSIONS.read;
    throw new NotAllowedError(
      `You need the permission ${claimed.name} on an entity that claims ${ref}, or ${unclaimed.name} if none does.`,
    );
  }

  /**
   * Whether the events and conditions of a workload are for this caller, who may read it. Without a
   * workload, those of the release itself. A claim alone is not enough, since anybody can make one.
   */
  async seesEvidenceOf(ref: string, workload?: string): Promise<boolean> {
    if (!this.seesEvidence) return false;
    const { claims, settings } = this.caller;
    if (!settings.logs.requireClusterConfirmation || (await this.readsEverything())) return true;
    const claimants = claims.claimantsOf(ref, workload);
    if (claimants.length > 0)
      return this.isConfirmed('read', claimants, claims.confirmationOf(ref, workload));
    return claims.facts(ref) !== undefined && this.allows('read', []);
  }

  async isConfirmed(
    right: 'read' | 'logs',
    entityRefs: string[],
    confirmation: Confirmation,
  ): Promise<boolean> {
    return this.seesEvidence && isConfirmed(this.caller, right, entityRefs, confirmation);
  }

  async readsAllLogs(): Promise<boolean> {
    return this.seesEvidence && this.caller.grants.onEveryEntity('logs');
  }

  logsRefusal(ref: string, workload?: string): Promise<string | undefined> {
    return logsRefusal(this.caller, ref, workload);
  }

  /** Asks the policy again: call it before a write. */
  async operateRefusal(ref: string): Promise<string | undefined> {
    const caller = { ...this.caller, grants: this.caller.freshGrants() };
    return (await obstacleToActions(caller, ref))?.reason;
  }

  async requireOperate(ref: string): Promise<void> {
    const refusal = await this.operateRefusal(ref);
    if (refusal) throw new NotAllowedError(refusal);
  }

  /** Why actions are off for everybody, if they are. */
  get writesRefusal(): string | undefined {
    return writesRefusal(this.caller.settings);
  }

  /** Why not to offer actions. It may answer from the cache, so it never stands before a write. */
  obstacleToActions(ref: string): Promise<Obstacle | undefined> {
    return obstacleToActions(this.caller, ref);
  }
}

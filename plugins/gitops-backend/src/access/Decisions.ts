import type { BackstageCredentials, PermissionsService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import {
  AuthorizeResult,
  type BasicPermission,
  type ConditionalPolicyDecision,
  type PolicyDecision,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import { withDeadline } from '../util/withDeadline';
import { conditionFilter, type ConditionFilter } from './conditionFilter';

// The permission backend takes 100 kB a request, and so does the catalog, which gets the
// conditions once more with each entity.
const MAX_BATCH = 400;
const MAX_BATCH_BYTES = 90_000;
const BYTES_PER_ITEM = 200;
const TIMEOUT_MS = 15_000;

/** What the permission policy has said about one caller. Each question is asked once. */
export class Decisions {
  private readonly general = new Map<string, Promise<PolicyDecision>>();
  private readonly byEntity = new Map<string, Map<string, boolean | Promise<void>>>();
  private readonly filters = new Map<PolicyDecision, ConditionFilter>();

  constructor(
    private readonly permissions: PermissionsService,
    private readonly credentials: BackstageCredentials,
    /** Gives undefined for an entity that the claims index does not have. */
    private readonly ownersOf: (entityRef: string) => readonly string[] | undefined,
  ) {}

  /** Whether it is granted with no condition. */
  async allowsAll(permission: ResourcePermission | BasicPermission): Promise<boolean> {
    return (await this.decide(permission)).result === AuthorizeResult.ALLOW;
  }

  /** Those of the entities on which it is granted. */
  async filter(permission: ResourcePermission, entityRefs: string[]): Promise<string[]> {
    if (entityRefs.length === 0) return [];
    const decision = await this.decide(permission);
    if (decision.result !== AuthorizeResult.CONDITIONAL) {
      return decision.result === AuthorizeResult.ALLOW ? entityRefs : [];
    }
    const known = this.byEntity.get(permission.name) ?? new Map<string, boolean | Promise<void>>();
    this.byEntity.set(permission.name, known);

    const mayHold = this.filterOf(decision);
    const granted: string[] = [];
    const unasked = new Set<string>();
    const pending = new Set<Promise<void>>();
    for (const ref of entityRefs) {
      const answer = known.get(ref);
      if (answer === true) granted.push(ref);
      else if (answer) pending.add(answer);
      else if (answer === undefined && mayHold(ref, this.ownersOf(ref))) unasked.add(ref);
    }
    if (unasked.size > 0) {
      const asking = this.askInBatches(permission, [...unasked], decision, known);
      unasked.forEach(ref => known.set(ref, asking));
      pending.add(asking);
    }
    if (pending.size === 0) return granted;
    await Promise.all(pending);
    return entityRefs.filter(ref => known.get(ref) === true);
  }

  /** Whether an entity with only these owners could be granted it, whatever else its file said. */
  async couldAllow(
    permission: ResourcePermission,
    entityRef: string,
    owners: string[],
  ): Promise<boolean> {
    const decision = await this.decide(permission);
    if (decision.result !== AuthorizeResult.CONDITIONAL)
      return decision.result === AuthorizeResult.ALLOW;
    return this.filterOf(decision)(entityRef, owners);
  }

  /** Forgets what was said of single entities, since they have changed. */
  forgetEntities(): void {
    this.byEntity.clear();
  }

  private filterOf(decision: ConditionalPolicyDecision): ConditionFilter {
    const filter = this.filters.get(decision) ?? conditionFilter(decision.conditions);
    this.filters.set(decision, filter);
    return filter;
  }

  private decide(permission: ResourcePermission | BasicPermission): Promise<PolicyDecision> {
    let decision = this.general.get(permission.name);
    if (!decision) {
      const options = { credentials: this.credentials };
      const asking: Promise<PolicyDecision[]> =
        permission.type === 'basic'
          ? this.permissions.authorize([{ permission }], options)
          : this.permissions.authorizeConditional([{ permission }], options);
      decision = answered(asking).then(([first]) => first);
      this.general.set(permission.name, decision);
      decision.catch(() => this.general.delete(permission.name));
    }
    return decision;
  }

  private async askInBatches(
    permission: ResourcePermission,
    entityRefs: string[],
    decision: PolicyDecision,
    known: Map<string, boolean | Promise<void>>,
  ): Promise<void> {
    const overhead = BYTES_PER_ITEM + JSON.stringify(decision).length;
    try {
      for (const batch of batches(entityRefs, overhead)) {
        const requests = batch.map(resourceRef => ({ permission, resourceRef }));
        const answers = await answered(
          this.permissions.authorize(requests, { credentials: this.credentials }),
        );
        batch.forEach((ref, at) => known.set(ref, answers[at].result === AuthorizeResult.ALLOW));
      }
    } catch (error) {
      entityRefs.filter(ref => known.get(ref) instanceof Promise).forEach(ref => known.delete(ref));
      throw error;
    }
  }
}

function* batches(entityRefs: string[], overhead: number): Iterable<string[]> {
  let batch: string[] = [];
  let bytes = 0;
  for (const ref of entityRefs) {
    const size = overhead + ref.length;
    if (batch.length === MAX_BATCH || (batch.length > 0 && bytes + size > MAX_BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(ref);
    bytes += size;
  }
  yield batch;
}

async function answered<T>(asking: Promise<T>): Promise<T> {
  try {
    return await withDeadline(asking, TIMEOUT_MS);
  } catch (error) {
    throw new ServiceUnavailableError('Your permissions could not be checked', error);
  }
}

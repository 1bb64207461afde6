import { catalogEntityReadPermission } from '@backstage/plugin-catalog-common/alpha';
import type { ResourcePermission } from '@backstage/plugin-permission-common';
import {
  logsReadPermission,
  releaseOperatePermission,
  releaseReadPermission,
  unclaimedLogsPermission,
  unclaimedOperatePermission,
  unclaimedReadPermission,
} from '@gitops-health/plugin-gitops-common';
import type { Decisions } from './Decisions';

export type Right = 'read' | 'logs' | 'operate';

export const PERMISSIONS = {
  read: { claimed: releaseReadPermission, unclaimed: unclaimedReadPermission },
  logs: { claimed: logsReadPermission, unclaimed: unclaimedLogsPermission },
  operate: { claimed: releaseOperatePermission, unclaimed: unclaimedOperatePermission },
} as const;

/** A caller's rights as the policy grants them. Logs and actions need the right to read as well. */
export class Grants {
  constructor(
    private readonly decisions: Decisions,
    private readonly isUser: boolean,
  ) {}

  /** Those of the entities on which the caller has the right. */
  async on(right: Right, entityRefs: string[]): Promise<string[]> {
    let granted = entityRefs;
    for (const permission of this.needed(right)) {
      granted = await this.decisions.filter(permission, granted);
    }
    return granted;
  }

  async onEveryEntity(right: Right): Promise<boolean> {
    const answers = this.needed(right).map(permission => this.decisions.allowsAll(permission));
    return (await Promise.all(answers)).every(Boolean);
  }

  /** Whether the policy may grant the right for something that the entity's author chose, besides the owner. */
  async dependsOnAuthor(right: Right, entityRef: string, otherOwners: string[]): Promise<boolean> {
    const { claimed } = PERMISSIONS[right];
    if (await this.decisions.allowsAll(claimed)) return false;
    return this.decisions.couldAllow(claimed, entityRef, otherOwners);
  }

  async onUnclaimed(right: Right): Promise<boolean> {
    const needed = [unclaimedReadPermission, PERMISSIONS[right].unclaimed];
    const answers = needed.map(permission => this.decisions.allowsAll(permission));
    return (await Promise.all(answers)).every(Boolean);
  }

  async seesWholeCatalog(): Promise<boolean> {
    return !this.isUser || this.decisions.allowsAll(catalogEntityReadPermission);
  }

  private needed(right: Right): ResourcePermission[] {
    return [
      releaseReadPermission,
      // We read the catalog as ourselves, so what it hides from a user must be hidden here.
      ...(this.isUser ? [catalogEntityReadPermission] : []),
      ...(right === 'read' ? [] : [PERMISSIONS[right].claimed]),
    ];
  }
}

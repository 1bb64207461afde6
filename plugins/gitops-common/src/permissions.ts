import {
  createPermission,
  type BasicPermission,
  type Permission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';

// The catalog's own resource type, so that a policy's ownership rules apply unchanged.
const resourceType = 'catalog-entity';

/** Read the status, diagnosis and events of what an entity holds. @public */
export const releaseReadPermission: ResourcePermission<'catalog-entity'> = createPermission({
  name: 'gitops.release.read',
  attributes: { action: 'read' },
  resourceType,
});

/** Read the container logs of what an entity holds. @public */
export const logsReadPermission: ResourcePermission<'catalog-entity'> = createPermission({
  name: 'gitops.logs.read',
  attributes: { action: 'read' },
  resourceType,
});

/** Run actions on the releases that an entity holds whole. @public */
export const releaseOperatePermission: ResourcePermission<'catalog-entity'> = createPermission({
  name: 'gitops.release.operate',
  attributes: { action: 'update' },
  resourceType,
});

/** Read the releases that no entity claims. @public */
export const unclaimedReadPermission: BasicPermission = createPermission({
  name: 'gitops.unclaimed.read',
  attributes: { action: 'read' },
});

/** Read the container logs of releases that no entity claims. @public */
export const unclaimedLogsPermission: BasicPermission = createPermission({
  name: 'gitops.unclaimed.logs',
  attributes: { action: 'read' },
});

/** Run actions on releases that no entity claims. @public */
export const unclaimedOperatePermission: BasicPermission = createPermission({
  name: 'gitops.unclaimed.operate',
  attributes: { action: 'update' },
});

/** Every permission of the plugin. @public */
export const gitopsPermissions: Permission[] = [
  releaseReadPermission,
  logsReadPermission,
  releaseOperatePermission,
  unclaimedReadPermission,
  unclaimedLogsPermission,
  unclaimedOperatePermission,
];

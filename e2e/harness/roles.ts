import path from 'node:path';
import type { Cluster, Credential } from './Cluster';

const ROLES = path.resolve(__dirname, '../../deploy/rbac');

/** Applies the shipped base role and these additions, and gives the credential that they are bound to. */
export async function applyShippedRoles(
  cluster: Cluster,
  additions: ('logs' | 'helm-records' | 'custom-kinds' | 'writes')[] = [],
): Promise<Credential> {
  await cluster.api.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'backstage' } });
  const files = ['base', ...additions].flatMap(role => ['-f', path.join(ROLES, `${role}.yaml`)]);
  await cluster.kubectl(['apply', ...files]);
  return cluster.serviceAccount('backstage', 'gitops-health');
}

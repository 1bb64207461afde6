import { parseRef, type ActionName } from '@gitops-health/plugin-gitops-common';
import { capitalize } from '../common/words';

export interface ActionRequest {
  name: ActionName;
  release: string;
}

/** In the tool's own terms: Argo CD refreshes an Application. */
export function labelOf({ name, release }: ActionRequest): string {
  const isRefresh = name === 'reconcile' && parseRef(release)?.kind === 'Application';
  return isRefresh ? 'Refresh' : capitalize(name);
}

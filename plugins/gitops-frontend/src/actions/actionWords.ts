import type { ActionName } from '@gitops-health/plugin-gitops-common';

export const ACTION_LABELS: Record<ActionName, string> = {
  reconcile: 'Reconcile',
  retry: 'Retry',
  sync: 'Sync',
  terminate: 'Terminate',
  suspend: 'Suspend',
  resume: 'Resume',
};

export interface ActionRequest {
  name: ActionName;
  release: string;
}

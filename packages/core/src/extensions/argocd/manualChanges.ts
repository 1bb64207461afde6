import { isIgnored, isKind, type Tool } from '../../extension';
import type { Application } from './kinds';
import { hasTriedWanted, wasSynced } from './revisions';

/** Argo CD has compared the workload with Git, with all of its own settings. */
export const differsFromSource: Tool['differsFromSource'] = (_, { record }, workload, change) => {
  const app = record as Application;
  const { resources, automated, ignored } = app.data;
  const resource = resources.find(
    each =>
      isKind(each, workload) &&
      each.namespace === workload.namespace &&
      each.name === workload.name,
  );
  if (resource?.sync !== 'OutOfSync' || isIgnored(ignored, workload, change)) return false;
  // The difference may be a new commit's, and an automatic sync is about to settle that.
  return automated && !hasTriedWanted(app) && !wasSynced(app) ? false : undefined;
};

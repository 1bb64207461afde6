import { defineReasons } from '../../extension';

const PROGRESS = { status: 'progressing', category: 'progress' } as const;
export const RENDER_LOCALLY =
  'Render the manifests locally to reproduce the error, and commit the fix.';
const SEE_ARGOCD = 'Open the Application in Argo CD to see which object it is, and why.';

export const ARGOCD_REASONS = defineReasons({
  Comparing: { ...PROGRESS, meaning: 'Argo CD is about to compare the Application with Git.' },
  Syncing: { ...PROGRESS, meaning: 'A sync is running, or is about to start.' },
  Hydrating: { ...PROGRESS, meaning: 'The source hydrator is rendering a commit.' },
  AwaitingStep: { ...PROGRESS, meaning: 'The Application waits for its step of a RollingSync.' },

  ComparisonError: {
    status: 'failing',
    meaning: 'Argo CD cannot compare the manifests with the cluster.',
    advice: 'Check that the namespace and the fields in this error exist in the cluster.',
  },
  InvalidSpecError: {
    status: 'failing',
    meaning: 'The Application’s spec is invalid, or its project does not allow it.',
  },
  UnknownError: {
    status: 'failing',
    meaning: 'Argo CD reports an unclassified error for the Application.',
    advice: 'Read the log of the application controller.',
  },
  ProjectMissing: {
    status: 'failing',
    meaning: 'The Application’s AppProject does not exist.',
    advice: 'Create that project, or correct spec.project.',
  },
  DestinationUnreachable: {
    status: 'unknown',
    meaning: 'Argo CD cannot read the destination cluster.',
    advice: 'Check that cluster’s API server, and the credentials in Argo CD’s cluster Secret.',
  },
  HydrationFailed: {
    status: 'failing',
    meaning: 'The source hydrator cannot render or push a commit.',
  },
  GeneratorFailed: {
    status: 'outdated',
    grace: 'source',
    meaning:
      'The ApplicationSet of an Application cannot generate, so it creates, updates and deletes no Application.',
    advice:
      'Correct the ApplicationSet’s template, or the data that its generators read. One bad entry stops them all.',
  },
  DeletionError: {
    status: 'failing',
    meaning: 'Argo CD cannot delete the resources of a deleted Application.',
    advice:
      'Argo CD needs the Application’s project and destination until the deletion ends. Restore the one that is missing.',
  },
  HooksNeverRun: {
    status: 'unknown',
    meaning:
      'The Application tracks no resource and has never been synced, so its hooks have not run.',
    advice:
      'Sync the Application once to run its hooks. Then add one ordinary resource that changes with them, so that Argo CD syncs automatically. If it has no hooks, check its path.',
  },

  SyncFailed: {
    status: 'failing',
    meaning: 'The last sync failed.',
    advice: 'Open the sync result in Argo CD to see the error of each object.',
  },
  SyncTerminated: {
    status: 'outdated',
    meaning: 'The last sync was terminated by a person or by its timeout.',
    advice: 'The sync may have applied only some of its objects.',
  },
  SyncStuck: {
    status: 'failing',
    meaning: 'A running sync waits for something that will not happen.',
  },
  AwaitingConfirmation: {
    status: 'suspended',
    meaning: 'The sync is paused until somebody confirms a deletion.',
  },
  SyncWindowClosed: {
    status: 'suspended',
    meaning: 'A sync window blocks a change.',
    advice: 'Wait for the window to open, or ask the project’s owners to allow a manual sync.',
  },
  SyncWindowInvalid: {
    status: 'outdated',
    meaning: 'A sync window cannot be parsed, which blocks every sync.',
    advice:
      'Correct the window. It needs a cron schedule of five fields, and a duration such as 8h.',
  },

  NeverSynced: {
    status: 'outdated',
    meaning: 'An Application without automated sync has never been synced.',
    advice: 'Sync the Application.',
  },
  ManualSyncPending: {
    status: 'outdated',
    meaning: 'An Application without automated sync differs from Git.',
  },
  LocalSync: {
    status: 'outdated',
    meaning: 'The last sync used local files instead of Git.',
    advice: 'Commit those changes if they should stay. Then sync the Application to return to Git.',
  },
  PruneNeeded: {
    status: 'outdated',
    meaning: 'An object was removed from Git, and Argo CD does not prune it.',
  },
  AutoSyncRefused: {
    status: 'outdated',
    meaning: 'Automated sync refuses a change, such as one that deletes every resource.',
    advice: 'If the change is intended, sync the Application by hand.',
  },
  AutoSyncStopped: {
    status: 'outdated',
    meaning: 'An unfinished operation or a dry run keeps automated sync from starting.',
    advice: 'Sync the Application once by hand. Automated sync then works again.',
  },
  SyncLoop: {
    status: 'outdated',
    meaning: 'Argo CD and something else keep overwriting the same field.',
    advice: 'Find the field that differs, and add it to ignoreDifferences.',
  },
  Drifted: {
    status: 'outdated',
    meaning: 'An object in the cluster differs from Git, and nothing corrects it.',
    advice: 'Commit the change if it is intended. Otherwise sync the Application to undo it.',
  },

  ReportedDegraded: {
    status: 'failing',
    impact: 'degraded',
    meaning: 'Argo CD reports Degraded, and the object behind that cannot be checked.',
    advice: SEE_ARGOCD,
  },
  ReportedProgressing: {
    status: 'progressing',
    meaning: 'Argo CD reports Progressing, and the object behind that cannot be checked.',
    advice: SEE_ARGOCD,
  },
  ReportedMissing: {
    status: 'failing',
    impact: 'down',
    meaning: 'Argo CD reports a resource as Missing, and that resource cannot be checked.',
    advice: SEE_ARGOCD,
  },
});

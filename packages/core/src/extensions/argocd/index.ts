import {
  isoTime,
  isRoutine,
  named,
  releaseKind,
  type Extension,
  type Release,
  type ReleaseProblem,
  type Tool,
  type ToolHistoryEntry,
} from '../../extension';
import { isKept } from '../helm';
import { ARGOCD_ACTIONS } from './actions';
import { ARGOCD_MANAGERS, hasAdopted, listedWorkloadKeys } from './adoption';
import { describeApplication } from './application';
import { argocdCheckout } from './checkout';
import { argocdCommand } from './commands';
import {
  APPLICATION,
  APPLICATION_SET,
  ARGOCD_ANNOTATIONS,
  ARGOCD_KINDS,
  type Application,
} from './kinds';
import { differsFromSource } from './manualChanges';
import { terminateForNewerCommit } from './operation';
import { describeApplicationSet, laterWaveNeed, moveEarlierAdvice } from './ordering';
import { applicationOrigin } from './origin';
import { ARGOCD_REASONS } from './reasons';
import { isFailed, lastDeploy, runningOperation } from './revisions';
import { hooksNeverRun } from './rules/hooksNeverRun';
import { stuckSync } from './rules/stuckSync';
import { waveDeadlock } from './rules/waveDeadlock';
import { wavesNotGated } from './rules/wavesNotGated';

function refine(release: Release, problem: ReleaseProblem): ReleaseProblem {
  const app = release.record as Application;
  if (!runningOperation(app)) return problem;
  // A failing hook belongs to the running sync.
  const terminate =
    problem.effect.stopsApply && !isRoutine(problem) ? terminateForNewerCommit(app) : undefined;
  return deadlock(release, app, problem) ?? { ...problem, ...terminate };
}

function deadlock(
  release: Release,
  app: Application,
  problem: ReleaseProblem,
): ReleaseProblem | undefined {
  const found = laterWaveNeed(release, problem);
  if (!found) return undefined;
  const { dependant, missing } = found;
  return {
    ...problem,
    summary: `${problem.summary.slice(0, -1)}: the sync applies that object later, and waits for ${named(dependant)} first.`,
    advice: `${moveEarlierAdvice(missing, dependant)} Then terminate this sync, because it blocks the fix.`,
    command: argocdCommand('terminate-op', app),
    action: 'terminate',
  };
}

const tool: Tool = {
  name: 'argocd',
  title: 'Argo CD',
  releases: [
    releaseKind(APPLICATION, describeApplication),
    { ...releaseKind(APPLICATION_SET, (_, set) => describeApplicationSet(set)), barrier: true },
  ],
  actions: ARGOCD_ACTIONS,
  checkout: argocdCheckout,
  annotations: Object.values(ARGOCD_ANNOTATIONS),
  managers: ARGOCD_MANAGERS,
  indexKeys: listedWorkloadKeys,
  hasAdopted,

  history(_, { record }) {
    const { history } = (record as Application).data;
    const operation = lastDeploy(record as Application);
    const entries: ToolHistoryEntry[] = history.map(({ revisions, at }) => ({
      revision: revisions[0] ?? '',
      outcome: 'succeeded',
      at: isoTime(at),
      description: revisions.length > 0 ? undefined : 'Synced from local files, not from Git.',
    }));
    // Argo CD's own history skips a sync that failed.
    if (operation && isFailed(operation)) {
      const { revisions, finishedAt, message } = operation;
      entries.push({
        revision: revisions[0] ?? '',
        outcome: 'failed',
        at: isoTime(finishedAt),
        description: message,
      });
    }
    return entries.reverse();
  },
  origin: (_, release) => applicationOrigin(release),
  keepsOnDeletion: record =>
    isKept(record) ||
    /\bDelete=false\b/.test(record.annotations[ARGOCD_ANNOTATIONS.syncOptions] ?? ''),
  deletionOrderAdvice(first, last) {
    const wave = last.wave ?? 0;
    return `Put ${named(first)} in a later wave than ${named(last)}, which is in wave ${wave}: annotate it with argocd.argoproj.io/sync-wave: "${wave + 1}". Later waves are deleted first.`;
  },
  differsFromSource,
  orderAdvice: ([first], [last]) =>
    `Give ${named(first)} an earlier argocd.argoproj.io/sync-wave than ${named(last)}, under one parent Application. What an ApplicationSet makes has the wave of the set.`,
  reapply: ({ record }) => ({
    advice:
      'Sync the Application to apply its manifests again. With selfHeal, Argo CD does that automatically.',
    command: argocdCommand('sync', record as Application),
    action: 'sync',
  }),
  falseSuccessAdvice: () =>
    'Gate pipelines with "gitops wait", and alert on this status rather than on Argo CD’s.',
  refine,
  finalizers: /(^|\.)argocd\.argoproj\.io(\/|$)/,
};

const argocd: Extension = {
  name: 'argocd',
  tools: [tool],
  kinds: ARGOCD_KINDS,
  rules: [hooksNeverRun, wavesNotGated, waveDeadlock, stuckSync],
  reasons: ARGOCD_REASONS,
};

export default argocd;

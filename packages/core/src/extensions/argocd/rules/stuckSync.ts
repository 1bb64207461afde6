import { named, recordAs, sinceWords, type Rule } from '../../../extension';
import { argocdCommand } from '../commands';
import { APPLICATION } from '../kinds';
import { MESSAGES } from '../messages';
import { ARGOCD_REASONS } from '../reasons';
import { atRevision, blocksNewerCommit, isForWanted, runningOperation } from '../revisions';

export const stuckSync: Rule = {
  name: 'stuck-sync',
  needs: 'observed',
  onRelease(judged) {
    const app = recordAs(judged, APPLICATION);
    const operation = app && runningOperation(app);
    const cause = judged.verdict.blocking;
    if (operation && operation.retries > 0 && blocksNewerCommit(app)) {
      return {
        severity: 'error',
        message: `The sync of ${named(app)}${atRevision(operation.revisions)} has failed, and Argo CD keeps retrying it. That blocks the newer commit${atRevision(app.data.revisions)}.`,
        fix: 'Terminate this sync so that Argo CD can sync the newer commit. With syncPolicy.retry.refresh (Argo CD 3.2 or later), each retry takes the newest commit.',
        command: argocdCommand('terminate-op', app),
        action: 'terminate',
      };
    }
    // Any other sync that is retrying ends by itself.
    const waiting = MESSAGES.waiting.exec(operation?.message ?? '')?.[1];
    if (
      !operation ||
      !cause ||
      cause.status === 'unknown' ||
      cause.problem.reason === ARGOCD_REASONS.AwaitingConfirmation ||
      !(waiting || cause.problem.reason === ARGOCD_REASONS.SyncStuck)
    )
      return undefined;
    const isOutdated = !isForWanted(app, operation);
    return {
      severity: isOutdated ? 'error' : 'warning',
      message: `The sync of ${named(app)}${atRevision(operation.revisions)} has been ${waiting ?? 'running'}${sinceWords(operation.startedAt)}, and will not end by itself. It has no time limit, and blocks ${isOutdated ? `the newer commit${atRevision(app.data.revisions)}` : 'any newer commit to this Application'}.`,
      fix: 'If the fix is in this Application’s own manifests, commit it and terminate this sync. To end such syncs automatically, set controller.sync.timeout.seconds in argocd-cmd-params-cm.',
      command: argocdCommand('terminate-op', app),
      action: 'terminate',
      related: cause.next ? [cause.root] : [],
    };
  },
};

import {
  clockTime,
  controllerWorkloads,
  earliest,
  kubectlIn,
  latest,
  named,
  recordAs,
  refOf,
  shortRevision,
  type Rule,
} from '../../../extension';
import {
  CANCEL_ADVICE,
  cancelsOnNewRevision,
  queuedRevision,
  HELM_CANCEL_ADVICE,
} from '../healthChecks';
import { helmActionEnd } from '../helmReleaseAttempt';
import { HELM_RELEASE, KUSTOMIZATION } from '../kinds';

export const waitHoldsFix: Rule = {
  name: 'wait-holds-fix',
  needs: 'observed',
  onRelease(judged, { view, releases }) {
    const release = recordAs(judged, KUSTOMIZATION);
    const cause = judged.verdict.blocking;
    const queued = release && queuedRevision(release, judged.release.revision.wanted);
    if (!queued || !cause || !['failing', 'blocked'].includes(cause.status)) return undefined;
    if (cancelsOnNewRevision(view, release.cluster)) return undefined;
    const child = cause.next && releases.get(cause.next.ref);
    const chart = child && recordAs(child, HELM_RELEASE);
    // A HelmRelease that stalls ends the check early. On its last try, that is at its own timeout.
    const triesLeft = chart ? chart.data.retries - chart.data.failedAttempts : Infinity;
    const helmEndsAt = chart && helmActionEnd(chart);
    // The new commit can change a HelmRelease sooner, but helm-controller finishes its action first.
    const helmBlocks =
      helmEndsAt !== undefined && !cancelsOnNewRevision(view, release.cluster, 'helm-controller');
    const checkEndsAt = earliest([queued.until, triesLeft === 0 ? helmEndsAt : undefined]);
    const endsAt = helmBlocks ? latest([checkEndsAt, helmEndsAt]) : checkEndsAt;
    const until = endsAt === undefined ? 'its timeout' : clockTime(endsAt);
    const early =
      triesLeft > 0 && triesLeft < Infinity ? ', or until that release runs out of retries' : '';
    const broken = cause.next ? cause.root : refOf(cause.problem.path[0] ?? release);
    const name = 'kustomize-controller';
    const [controller = { cluster: release.cluster, namespace: 'flux-system', name }] =
      controllerWorkloads(view, release.cluster, name);
    return {
      severity: 'error',
      message: `${named(release)} is still health-checking the broken ${shortRevision(queued.checked)}, while its source already has ${shortRevision(queued.newer)}. If that is the fix, it is blocked until ${until}${early}.`,
      fix: helmBlocks
        ? `Helm is still upgrading the broken release, and Flux starts no other upgrade until that times out at ${clockTime(helmEndsAt)}. Restarting kustomize-controller does not end that wait. For next time, give the HelmRelease a shorter spec.timeout. ${HELM_CANCEL_ADVICE}`
        : `To get the new commit in now, restart kustomize-controller, which ends every running check. To keep this from recurring, use "wait" only where something depends on it, with a short spec.timeout. ${CANCEL_ADVICE}`,
      command: helmBlocks
        ? undefined
        : kubectlIn(controller, 'rollout', 'restart', 'deployment', controller.name),
      related: [broken],
    };
  },
};

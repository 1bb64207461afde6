import { shortRevision } from '../../model';
import { conditionIs, refOf } from '../../store/record';
import { controllerWorkloads } from '../../tools/controllerHealth';
import { CANCEL_ADVICE, cancelsOnNewRevision, heldFix } from '../../tools/flux/healthChecks';
import { HELM_RELEASE, KUSTOMIZATION } from '../../tools/flux/kinds';
import { earliest } from '../../util/collections';
import { clockTime, named } from '../../util/words';
import { kubectlIn } from '../../workloads/kubectl';
import { recordAs, type Rule } from '../Rule';

export const waitHoldsFix: Rule = {
  name: 'wait-holds-fix',
  onRelease(judged, { view, releases }) {
    const release = recordAs(judged, KUSTOMIZATION);
    const cause = judged.verdict.holding;
    const held = release && heldFix(release, judged.release.revision.wanted);
    if (!held || !cause || !['failing', 'blocked'].includes(cause.status)) return undefined;
    if (cancelsOnNewRevision(view, release.cluster)) return undefined;
    const child = cause.next && releases.get(cause.next.ref);
    const chart = child && recordAs(child, HELM_RELEASE);
    // A HelmRelease that stalls ends the check early. On its last try, that is at its own timeout.
    const triesLeft = chart ? chart.data.retries - chart.data.failedAttempts : Infinity;
    const triedAt =
      chart && triesLeft === 0 ? conditionIs(chart, 'Ready', 'Unknown')?.at : undefined;
    const endsAt = earliest([held.until, triedAt && triedAt + (chart?.data.timeout ?? 0)]);
    const until = endsAt === undefined ? 'its timeout' : clockTime(endsAt);
    const early =
      triesLeft > 0 && triesLeft < Infinity ? ', or until that release runs out of retries' : '';
    const broken = cause.next ? cause.root : refOf(cause.problem.path[0] ?? release);
    const name = 'kustomize-controller';
    const [controller = { cluster: release.cluster, namespace: 'flux-system', name }] =
      controllerWorkloads(view, release.cluster, name);
    return {
      severity: 'error',
      message: `${named(release)} is still health-checking the broken ${shortRevision(held.checked)}, while its source already has ${shortRevision(held.newer)}. If that is the fix, it is held until ${until}${early}.`,
      fix: `To get the new commit in now, restart kustomize-controller, which ends every running check. To keep this from recurring, use "wait" only where something depends on it, with a short spec.timeout. ${CANCEL_ADVICE}`,
      command: kubectlIn(controller, 'rollout', 'restart', 'deployment', controller.name),
      related: [broken],
    };
  },
};

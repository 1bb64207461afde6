import { shortRevision } from '../../model';
import { refOf } from '../../store/record';
import { controllerWorkloads } from '../../tools/controllerHealth';
import { CANCEL_ADVICE, cancelsOnNewRevision } from '../../tools/flux/healthChecks';
import { KUSTOMIZATION } from '../../tools/flux/kinds';
import { heldFix } from '../../tools/flux/kustomization';
import { clockTime, named } from '../../util/words';
import { kubectlIn } from '../../workloads/kubectl';
import { recordAs, type Rule } from '../Rule';

export const waitHoldsFix: Rule = {
  name: 'wait-holds-fix',
  onRelease(judged, { view }) {
    const release = recordAs(judged, KUSTOMIZATION);
    const cause = judged.verdict.holding;
    const held = release && heldFix(release, judged.release.revision.wanted);
    if (!held || !cause || !['failing', 'blocked'].includes(cause.status)) return undefined;
    if (cancelsOnNewRevision(view, release.cluster)) return undefined;
    const until = held.until === undefined ? 'its timeout' : clockTime(held.until);
    const early = cause.next ? ', or sooner if that release stalls' : '';
    const broken = cause.next ? cause.root : refOf(cause.problem.path[0] ?? release);
    const name = 'kustomize-controller';
    const [controller = { namespace: 'flux-system', name }] = controllerWorkloads(
      view,
      release.cluster,
      name,
    );
    return {
      severity: 'error',
      message: `${named(release)} is still health-checking the broken ${shortRevision(held.checked)}, while its source already has ${shortRevision(held.newer)}. If that is the fix, it is held until ${until}${early}.`,
      fix: `To get the new commit in now, restart kustomize-controller, which ends every running check. To keep this from recurring, use "wait" only where something depends on it, with a short spec.timeout. ${CANCEL_ADVICE}`,
      command: kubectlIn(controller.namespace, 'rollout', 'restart', 'deployment', controller.name),
      related: [broken],
    };
  },
};

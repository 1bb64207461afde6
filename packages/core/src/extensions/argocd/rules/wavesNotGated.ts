import { kubectlIn, named, recordAs, refOf, unique, type Rule } from '../../../extension';
import { controllerNamespace } from '../commands';
import { APPLICATION_HEALTH_CHECK } from '../config';
import { APPLICATION, isApplication } from '../kinds';
import { gatesWaves } from '../ordering';

// It wants Synced too: in its first sync a child can say Healthy for a moment, and let the next wave through.
const CHECK = [
  'local s = obj.status or {}',
  'local health = s.health and s.health.status or "Progressing"',
  'if health == "Healthy" and not (s.sync and s.sync.status == "Synced") then health = "Progressing" end',
  'return { status = health }',
].join('\n');

export const wavesNotGated: Rule = {
  name: 'waves-not-gated',
  needs: 'declared',
  onRelease(judged, { view }) {
    const app = recordAs(judged, APPLICATION);
    const children = judged.release.members.filter(
      member => isApplication(member) && refOf(member) !== judged.release.ref,
    );
    const waves = unique(children.map(({ wave }) => wave));
    if (!app || waves.length < 2 || gatesWaves(view, app) !== false) return undefined;
    const seen = children.flatMap(
      ({ cluster, namespace, name }) => view.get(APPLICATION, cluster, namespace, name) ?? [],
    );
    if (seen.length > 0 && seen.every(child => !child.data.automated)) return undefined;
    const patch = JSON.stringify({ data: { [APPLICATION_HEALTH_CHECK]: CHECK } });
    return {
      severity: 'info',
      message: `The children of ${named(app)} are in ${waves.length} sync waves, but Argo CD has no health check for Applications, so each wave starts two seconds after the previous one, whether or not that is healthy. Deletion still follows the waves.`,
      fix: `Add the key ${APPLICATION_HEALTH_CHECK} to argocd-cm, with a check that requires the child to be both Healthy and Synced. The command does that. If argocd-cm is managed in Git, make the change there.`,
      command: kubectlIn(
        { cluster: app.cluster, namespace: controllerNamespace(app) },
        'patch',
        'configmap',
        'argocd-cm',
        '--type=merge',
        '-p',
        patch,
      ),
      related: children.slice(0, 50).map(refOf),
    };
  },
};

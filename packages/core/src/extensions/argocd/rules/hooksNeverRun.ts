import { lackedKind, listed, mayInstallFor, named, recordAs, type Rule } from '../../../extension';
import { syncOrderOf } from '../checkout/syncOrder';
import { argocdCommand } from '../commands';
import { APPLICATION } from '../kinds';

export const hooksNeverRun: Rule = {
  name: 'hooks-never-run',
  needs: 'observed',
  onRelease(judged, { releases }) {
    const app = recordAs(judged, APPLICATION);
    if (!app || !judged.release.neverRan) return undefined;
    const dependants = releases.lackingKinds().filter(other => mayInstallFor(judged, other));
    const lacks = listed(
      dependants.map(other => {
        const { kind, group } = lackedKind(other) ?? {};
        return `${named(other.release.id)} lacks the ${kind ? `kind ${kind}` : `API ${group}`}`;
      }),
    );
    const doubt = app.data.isChart ? '' : ' An empty folder looks the same, and needs nothing.';
    const unproven = app.data.isChart ? 'warning' : 'info';
    return {
      severity: dependants.length > 0 ? 'error' : unproven,
      message: `${named(app)} says Synced and Healthy, but it has no ordinary resource and has never been synced, so any hooks in it have never run.${lacks ? ` That is likely why ${lacks}.` : doubt}`,
      fix: 'Sync the Application once now. Then add one ordinary resource that changes with the chart, such as a ConfigMap that holds its version, so that each change makes it OutOfSync and runs the hooks.',
      command: argocdCommand('sync', app),
      action: 'sync',
      related: dependants.map(({ release }) => release.ref),
    };
  },
  inCheckout(declared, { checkout }) {
    const app = recordAs(declared, APPLICATION);
    const {
      manifests = [],
      failures = [],
      notChecked = [],
    } = checkout?.renderingOf(declared.release.ref) ?? {};
    const isWhole = manifests.length > 0 && failures.length + notChecked.length === 0;
    if (!app || !isWhole || !manifests.every(each => syncOrderOf(each).isHook)) return undefined;
    return {
      severity: app.data.automated ? 'error' : 'warning',
      message: `${named(app)} has only hooks: ${listed(manifests.map(named))}. Argo CD will report it Synced and never sync it, so they ${app.data.automated ? 'never run' : 'run only if somebody syncs it anyway'}.`,
      fix: 'Add one ordinary resource that changes with the hooks, such as a ConfigMap with their version, so that each change makes it OutOfSync.',
    };
  },
};

import {
  findCondition,
  isKind,
  isWorkload,
  kindKey,
  listed,
  named,
  objectKey,
  recordAs,
  refOf,
  type Rule,
} from '../../../extension';
import { awaiters, dependsOn } from '../healthChecks';
import { HELM_RELEASE, isFluxRelease, KUSTOMIZATION, SOURCE_GROUP } from '../kinds';

/** A manifest has no status that would show it. */
const REPORTS_READY =
  /^(cert-manager\.io\/|external-secrets\.io\/|postgresql\.cnpg\.io\/Cluster$|k8s\.mariadb\.com\/MariaDB$|kafka\.strimzi\.io\/Kafka$)/;

export const missingWait: Rule = {
  name: 'missing-wait',
  needs: 'declared',
  onRelease(judged, { view, checkout }) {
    const release = recordAs(judged, KUSTOMIZATION);
    if (!release || release.data.wait || release.data.healthChecks.length > 0) return undefined;
    const dependants = awaiters(view, release).filter(other => dependsOn(other, release));
    if (dependants.length === 0) return undefined;

    const unchecked = judged.release.members.filter(member => {
      const key = objectKey(member);
      // Those who use a source wait for its artifact by themselves, and a CronJob is never "ready".
      if (key === release.key || member.group === SOURCE_GROUP || member.kind === 'CronJob')
        return false;
      const record = view.byKey(key);
      const reportsReady = checkout
        ? REPORTS_READY.test(kindKey(member))
        : record && findCondition(record, 'Ready');
      return isWorkload(member) || isFluxRelease(member) || reportsReady;
    });
    if (unchecked.length === 0) return undefined;

    const [first] = unchecked;
    const hasCharts = unchecked.some(member => isKind(member, HELM_RELEASE));
    const narrow = hasCharts || dependants.length > 1 || unchecked.length > 3;
    return {
      severity: 'warning',
      message: `${named(release)} says Ready as soon as it has applied ${listed(unchecked.map(named))}, so ${listed(dependants.map(({ name }) => name))} can start too early: dependsOn waits for the apply, and not for health.`,
      fix: narrow
        ? `List in its spec.healthChecks just what its dependants need, such as ${named(first)}.${hasCharts ? ' Between two HelmReleases, their own dependsOn is better still.' : ''} "wait: true" works too, but then any one broken object blocks all its dependants.`
        : `Add "wait: true" to ${named(release)}.`,
      related: dependants.map(refOf),
      near: ['wait:'],
    };
  },
};

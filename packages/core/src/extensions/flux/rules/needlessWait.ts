import {
  formatDuration,
  isKind,
  listed,
  named,
  recordAs,
  refOf,
  type Rule,
} from '../../../extension';
import { awaiters, CANCEL_ADVICE, cancelsOnNewRevision, waitsForAll } from '../healthChecks';
import { HELM_RELEASE, KUSTOMIZATION } from '../kinds';

export const needlessWait: Rule = {
  name: 'needless-wait',
  needs: 'declared',
  onRelease(judged, { view, releases }) {
    const release = recordAs(judged, KUSTOMIZATION);
    // What depends on it may have been left out of a dump.
    if (!release?.data.wait || view.whyPartial(release.cluster)) return undefined;
    const charts = judged.release.members.filter(member => isKind(member, HELM_RELEASE));
    const parents = releases.holdersOf(release.key).filter(ref => ref !== judged.release.ref);
    const needed =
      awaiters(view, release).length > 0 ||
      parents.some(ref => waitsForAll(releases.get(ref)?.release.record));
    if (charts.length === 0 || needed || cancelsOnNewRevision(view, release.cluster))
      return undefined;
    return {
      severity: 'info',
      message: `${named(release)} waits for ${listed(charts.map(named))}, though nothing depends on it. When an upgrade breaks, that wait delays the commit with the fix for up to ${formatDuration(release.data.timeout)}.`,
      fix: `Remove "wait: true" from the Kustomization. Keep wait only where another Kustomization depends on this one, and order HelmReleases among themselves with their own dependsOn. ${CANCEL_ADVICE}`,
      related: charts.map(refOf),
      near: ['wait:'],
    };
  },
};

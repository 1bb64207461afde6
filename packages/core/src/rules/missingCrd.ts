import { likelyInstallers } from '../diagnosis/installers';
import { apiVersionOf } from '../health/unservedKind';
import { listed, named } from '../util/words';
import type { Rule } from './Rule';

export const missingCrd: Rule = {
  name: 'missing-crd',
  needs: 'observed',
  onRelease(judged, { releases }) {
    const problem = judged.problems.find(({ lacksKind }) => lacksKind);
    if (!problem?.lacksKind) return undefined;
    const { kind } = problem.lacksKind;
    const idle = likelyInstallers(releases, judged);
    const installers = listed(idle.map(({ release }) => named(release.id)));
    return {
      severity: 'error',
      message: `${named(judged.release.id)} cannot be applied because the cluster does not serve ${kind && `${kind} in `}${apiVersionOf(problem.lacksKind)}, and that stops all its other changes too.${installers && ` A likely cause is ${installers}, whose hooks have never run.`}`,
      fix: installers
        ? `If ${installers} should install that CRD, sync it, and then run this release again.`
        : (problem.advice ?? ''),
      command: installers ? undefined : problem.command,
      related: idle.map(({ release }) => release.ref),
    };
  },
};

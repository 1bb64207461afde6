import { REASONS } from '../health/reasons';
import { refOf } from '../store/record';
import { uniqueBy } from '../util/collections';
import { listed, named } from '../util/words';
import type { Rule } from './Rule';

export const deployedNotReady: Rule = {
  name: 'deployed-not-ready',
  needs: 'observed',
  onRelease({ release, problems }) {
    const failing = problems.filter(
      ({ effect: { from }, status, reason }) =>
        (from === 'members' || from === 'scheduled-run') &&
        status === 'failing' &&
        reason !== REASONS.StuckFinalizer,
    );
    if (release.controller.says !== 'well' || failing.length === 0) return undefined;
    const objects = uniqueBy(
      failing.flatMap(({ path }) => path.slice(0, 1)),
      refOf,
    );
    const names = listed(objects.map(named));
    return {
      severity: 'error',
      message: `${release.record ? named(release.id) : `The release ${release.id.name}`} says "${release.controller.word}" while ${names} ${objects.length > 1 ? 'are' : 'is'} failing, so pipelines and alerts that trust that status see nothing wrong.`,
      fix: `Fix ${names} first: the diagnosis says why ${objects.length > 1 ? 'they fail' : 'it fails'}. ${release.tool.falseSuccessAdvice?.(release) ?? 'Use "gitops wait" in pipelines, so that they fail with it.'}`,
      related: objects.slice(0, 50).map(refOf),
    };
  },
};

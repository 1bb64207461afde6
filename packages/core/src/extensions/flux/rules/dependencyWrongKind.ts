import { named, parseRef, refOf, type Draft, type Rule } from '../../../extension';
import { absentDependencies, wrongKindTwin } from '../dependencies';
import { KUSTOMIZATION } from '../kinds';

export const dependencyWrongKind: Rule = {
  name: 'dependency-wrong-kind',
  needs: 'declared',
  onRelease: ({ release }, { view, releases }) =>
    absentDependencies(view, release.record).flatMap((dependency): Draft[] => {
      const twin = wrongKindTwin(view, dependency);
      if (!twin) return [];
      // The Kustomization that applies the HelmRelease of the two is where the order can be set.
      const isKustomization = release.id.kind === KUSTOMIZATION.kind;
      const parent = parseRef(releases.parentOf(isKustomization ? refOf(twin) : release.ref) ?? '');
      const applier = parent ? named(parent) : 'the Kustomization that applies it';
      return [
        {
          severity: 'error',
          message: `${named(release.id)} names ${named(twin)} in dependsOn, which finds only ${release.id.kind}s, so it will never stop waiting.`,
          fix: isKustomization
            ? `Depend on ${applier} instead, and list ${named(twin)} in the healthChecks of that Kustomization.`
            : `Remove the entry, and let ${applier} depend on ${named(twin)}.`,
          related: [refOf(twin)],
          near: ['dependsOn', dependency.name],
        },
      ];
    }),
};

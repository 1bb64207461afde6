import { refOf } from '../../store/record';
import { absentDependencies, wrongKindTwin } from '../../tools/flux/dependencies';
import { compareText } from '../../util/collections';
import { named } from '../../util/words';
import type { Draft, Rule } from '../Rule';

export const dependencyMissing: Rule = {
  name: 'dependency-missing',
  onRelease: ({ release }, { view, releases }) =>
    absentDependencies(view, release.record)
      .filter(dependency => !wrongKindTwin(view, dependency))
      .map((dependency): Draft => {
        const namesake = releases
          .named(dependency.name)
          .sort(compareText)
          .flatMap(ref => (ref !== release.ref && releases.get(ref)?.release.id) || [])
          .find(({ cluster, kind }) => cluster === dependency.cluster && kind === dependency.kind);
        return {
          severity: 'error',
          message: `${named(release.id)} depends on ${named(dependency)}, which does not exist, so it takes no new change.`,
          fix: namesake
            ? `There is one of that name in another namespace: add "namespace: ${namesake.namespace}" to the entry in dependsOn.`
            : `Take ${dependency.name} out of its dependsOn, or bring that ${dependency.kind} back.`,
          related: [refOf(namesake ?? dependency)],
        };
      }),
};

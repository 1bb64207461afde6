import { compareText, hasUnknown, named, refOf, type Draft, type Rule } from '../../../extension';
import { absentDependencies, wrongKindTwin } from '../dependencies';

/** Whether two names differ in one place, by two letters at most. */
function isTypoOf(typed: string, name: string): boolean {
  const shorter = Math.min(typed.length, name.length);
  let [head, tail] = [0, 0];
  while (head < shorter && typed[head] === name[head]) head++;
  while (head + tail < shorter && typed.at(-1 - tail) === name.at(-1 - tail)) tail++;
  return head + tail >= Math.max(3, typed.length - 2, name.length - 2);
}

export const dependencyMissing: Rule = {
  name: 'dependency-missing',
  needs: 'declared',
  onRelease: ({ release }, { view, releases, checkout }) =>
    absentDependencies(view, release.record)
      .filter(dependency => !wrongKindTwin(view, dependency) && !hasUnknown(refOf(dependency)))
      .map((dependency): Draft => {
        const peers = releases
          .inCluster(dependency.cluster)
          .map(each => each.release.id)
          .filter(id => id !== release.id && id.kind === dependency.kind)
          .sort((a, b) => compareText(refOf(a), refOf(b)));
        const namesake = peers.find(({ name }) => name === dependency.name);
        const similar = peers.find(
          ({ namespace, name }) =>
            namespace === dependency.namespace && isTypoOf(dependency.name, name),
        );
        const otherwise = `${similar ? `Correct the entry if it means ${similar.name}. Otherwise remove` : 'Remove'} ${dependency.name} from dependsOn, or restore that ${dependency.kind}.`;
        const isMistake = namesake ?? peers.find(({ namespace }) => namespace === dependency.name);
        const mayExist = checkout?.mayLackReleases && !isMistake;
        return {
          severity: mayExist ? 'warning' : 'error',
          message: `${named(release.id)} depends on ${named(dependency)}, ${mayExist ? 'which is not in this checkout. Unless a part that was not checked brings it,' : 'which does not exist, so'} Flux applies no new change to ${release.id.name}.`,
          fix: namesake
            ? `A ${dependency.kind} of that name is in another namespace: add "namespace: ${namesake.namespace}" to the entry in dependsOn.`
            : otherwise,
          related: [refOf(namesake ?? similar ?? dependency)],
          near: ['dependsOn', dependency.name],
        };
      }),
};

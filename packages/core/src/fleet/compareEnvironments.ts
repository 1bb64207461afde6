import {
  artifactsOf,
  type Artifact,
  type Comparison,
  type Drift,
  type ReleaseReport,
} from '../model';
import { groupBy, present, unique } from '../util/collections';

/**
 * Compares each chart and image with the nearest earlier environment that has it.
 *
 * @param releases - In the order of their environments.
 * @public
 */
export function compareEnvironments(releases: readonly ReleaseReport[]): Comparison[] {
  const compared = releases.map(release => ({
    environment: release.environment,
    family: familyOf(release),
    artifacts: artifactsOf(release),
  }));
  const environments = unique(present(releases.map(({ environment }) => environment)));
  const byEnvironment = groupBy(compared, ({ environment }) => environment);
  const byFamily = groupBy(compared, ({ environment, family }) => `${environment} ${family}`);

  return compared.map(({ environment: own, family, artifacts }) => {
    const earlier = own ? environments.slice(0, environments.indexOf(own)).reverse() : [];
    const driftOf = (artifact: Artifact): Drift | undefined => {
      for (const environment of earlier) {
        // Two services may each run their own `redis`, so a release of the same name is preferred.
        const others = byFamily.get(`${environment} ${family}`) ?? byEnvironment.get(environment);
        const versions = (others ?? [])
          .flatMap(other => other.artifacts)
          .filter(
            ({ type, name, version }) =>
              type === artifact.type && name === artifact.name && version,
          )
          .map(({ version }) => version);
        if (versions.length === 0) continue;
        if (!artifact.version || versions.includes(artifact.version)) return undefined;
        const relations = unique(versions.map(version => relationOf(artifact.version, version)));
        const relation = relations.length === 1 ? relations[0] : 'different';
        return { relation, environment, version: unique(versions).join(', ') };
      }
      return undefined;
    };
    return {
      family,
      artifacts: artifacts.map(artifact => ({ ...artifact, drift: driftOf(artifact) })),
    };
  });
}

/** Equal for a release's counterparts in other environments, such as `cart-staging` and `cart-production`. */
function familyOf({ kind, name, cluster, destination, environment }: ReleaseReport): string {
  const places = [cluster, destination, environment];
  return [kind, ...name.split('-').filter(word => !places.includes(word))].join(' ');
}

// A bare number of seven digits or more may be a commit, which has no order.
const NUMBERED = /^v?(\d+(?:\.\d+)+|\d{1,6})(?:-(.+?))?(?:\+.*)?$/;

function relationOf(version: string, other: string): Drift['relation'] {
  const [, ours] = NUMBERED.exec(version) ?? [];
  const [, theirs] = NUMBERED.exec(other) ?? [];
  if (!ours || !theirs) return 'different';
  const [a, b] = [ours, theirs].map(numbers => numbers.split('.').map(Number));
  // `7` floats above `7.2`, so only the places that both have can decide.
  const place = a.findIndex((number, index) => index < b.length && number !== b[index]);
  if (place < 0) return 'different';
  return a[place] < b[place] ? 'older' : 'newer';
}

import type { PortalRelease } from '@gitops-health/plugin-gitops-common';

/** A chart or an image. */
export interface Artifact {
  type: 'chart' | 'image';
  /** Without registry and path, since environments often pull from mirrors of their own. */
  name: string;
  version: string;
  full: string;
}

/** How an artifact stands to the same one in the environment before. */
export interface Drift {
  relation: 'older' | 'newer' | 'different';
  environment: string;
  version: string;
}

export function imageArtifact(image: string): Artifact {
  const [tagged, digest] = image.split('@');
  const [name, tag] = tagged.slice(tagged.lastIndexOf('/') + 1).split(':');
  const version = tag ?? digest?.replace(/^\w+:/, '').slice(0, 12) ?? 'latest';
  return { type: 'image', name, version, full: image };
}

export function artifactsOf({ chart, images }: PortalRelease): Artifact[] {
  const artifacts = images.map(imageArtifact);
  if (!chart) return artifacts;
  const { name, version = '' } = chart;
  return [{ type: 'chart', name, version, full: `${name} ${version}` }, ...artifacts];
}

/** Equal for a release's counterparts in other environments, such as `cart-staging` and `cart-production`. */
function familyOf({ kind, name, cluster, destination, environment }: PortalRelease): string {
  const places = [cluster, destination, environment];
  return [kind, ...name.split('-').filter(word => !places.includes(word))].join(' ');
}

/** Puts counterparts next to each other, still in the order of the environments. */
export function sideBySide(releases: PortalRelease[]): PortalRelease[] {
  const families = releases.map(familyOf);
  return [...new Set(families)].flatMap(family =>
    releases.filter((_release, index) => families[index] === family),
  );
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

/** Compares with the nearest earlier environment that has the artifact. `all` is in their order. */
export function driftOf(
  artifact: Artifact,
  release: PortalRelease,
  all: PortalRelease[],
): Drift | undefined {
  const environments = [...new Set(all.flatMap(({ environment }) => environment ?? []))];
  const earlier = environments.slice(
    0,
    Math.max(0, environments.indexOf(release.environment ?? '')),
  );

  for (const environment of earlier.reverse()) {
    const there = all.filter(other => other.environment === environment);
    // Two services may each run their own `redis`, so a namesake is the better counterpart.
    const namesakes = there.filter(other => familyOf(other) === familyOf(release));
    const versions = (namesakes.length > 0 ? namesakes : there)
      .flatMap(artifactsOf)
      .filter(
        ({ type, name, version }) => type === artifact.type && name === artifact.name && version,
      )
      .map(({ version }) => version);
    if (versions.length === 0) continue;
    if (!artifact.version || versions.includes(artifact.version)) return undefined;
    const relations = new Set(versions.map(version => relationOf(artifact.version, version)));
    const relation = relations.size === 1 ? [...relations][0] : 'different';
    return { relation, environment, version: [...new Set(versions)].join(', ') };
  }
  return undefined;
}

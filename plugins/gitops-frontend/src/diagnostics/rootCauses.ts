import {
  compareImpact,
  compareStatus,
  worstStatus,
  type Change,
  type PortalCause,
  type PortalRelease,
  type Status,
} from '@gitops-health/plugin-gitops-common';

/** One cause, and the releases on show that have it. */
export interface RootCause {
  /** As the release nearest to it meets it, but with the longest chain. */
  cause: PortalCause;
  status: Status;
  environment?: string;
  lastChange?: Change;
  /** What the tool says of the release in which the cause lies, if that is on show. */
  claim?: { tool: string; word: string };
  releases: { ref: string; status: Status }[];
}

/** The distinct causes of some releases, worst first. */
export function rootCauses(releases: PortalRelease[]): RootCause[] {
  const byId = new Map<string, { cause: PortalCause; release: PortalRelease }[]>();
  for (const release of releases) {
    const { diagnosis } = release;
    for (const cause of diagnosis ? [diagnosis, ...diagnosis.others] : []) {
      if (!byId.has(cause.id)) byId.set(cause.id, []);
      byId.get(cause.id)?.push({ cause, release });
    }
  }

  // Releases come in the order of the environments, and the last one matters most.
  const environments = [...new Set(releases.flatMap(({ environment }) => environment ?? []))];
  const lateness = ({ environment = '' }: RootCause): number => environments.indexOf(environment);

  return [...byId.values()]
    .map((sightings): RootCause => {
      sightings.sort((a, b) => a.cause.chain.length - b.cause.chain.length);
      const [nearest] = sightings;
      const { chain, chainOmitted } = sightings[sightings.length - 1].cause;
      const leadsFurther =
        chain.length > nearest.cause.chain.length && chain.at(-1) === nearest.cause.chain.at(-1);
      const { ref, tool, controller } = nearest.release;
      return {
        cause: leadsFurther ? { ...nearest.cause, chain, chainOmitted } : nearest.cause,
        status: worstStatus(sightings.map(({ cause }) => cause.status)),
        environment: nearest.release.environment,
        lastChange: nearest.release.diagnosis?.lastChange,
        claim: ref === nearest.cause.release ? { tool, word: controller.word } : undefined,
        releases: sightings.map(({ release }) => ({ ref: release.ref, status: release.status })),
      };
    })
    .sort(
      (a, b) =>
        compareStatus(a.status, b.status) ||
        lateness(b) - lateness(a) ||
        compareImpact(a.cause.impact, b.cause.impact),
    );
}

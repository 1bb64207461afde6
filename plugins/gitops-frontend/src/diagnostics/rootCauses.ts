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
  lastChange?: Change;
  releases: { ref: string; status: Status }[];
}

/** The distinct causes of some releases, worst first. */
export function rootCauses(releases: PortalRelease[]): RootCause[] {
  const byId = new Map<string, { cause: PortalCause; release: PortalRelease }[]>();
  // Releases come in the order of the environments, and among equals production matters most.
  for (const release of [...releases].reverse()) {
    const { diagnosis } = release;
    for (const cause of diagnosis ? [diagnosis, ...diagnosis.others] : []) {
      if (!byId.has(cause.id)) byId.set(cause.id, []);
      byId.get(cause.id)?.push({ cause, release });
    }
  }

  return [...byId.values()]
    .map((sightings): RootCause => {
      sightings.sort((a, b) => a.cause.chain.length - b.cause.chain.length);
      const [nearest] = sightings;
      const { chain, chainOmitted } = sightings[sightings.length - 1].cause;
      const sameRoot = chain.at(-1) === nearest.cause.chain.at(-1);
      return {
        cause: sameRoot ? { ...nearest.cause, chain, chainOmitted } : nearest.cause,
        status: worstStatus(sightings.map(({ cause }) => cause.status)),
        lastChange: nearest.release.diagnosis?.lastChange,
        releases: sightings.map(({ release }) => ({ ref: release.ref, status: release.status })),
      };
    })
    .sort(
      (a, b) => compareStatus(a.status, b.status) || compareImpact(a.cause.impact, b.cause.impact),
    );
}

import {
  rootCauses as groupReleases,
  withBackend,
  type Change,
  type PortalCause,
  type PortalRelease,
  type Status,
} from '@gitops-health/plugin-gitops-common';

/** One cause, and the listed releases that have it. */
export interface RootCause {
  /** As the release nearest to it reports it, but with the longest chain. */
  cause: PortalCause;
  status: Status;
  environment?: string;
  lastChange?: Change;
  /** The status that the tool reports for the release with the root cause, if that release is listed. */
  reported?: { toolTitle: string; word: string };
  releases: { ref: string; status: Status }[];
}

/** The distinct causes of some releases, worst first. */
export function rootCauses(releases: PortalRelease[]): RootCause[] {
  // Releases come in the order of the environments, and the last one matters most.
  const environments = [...new Set(releases.flatMap(({ environment }) => environment ?? []))];
  return groupReleases(releases, environments).map(({ status, occurrences, backend }) => {
    const [{ cause, release }] = occurrences;
    const { chain, chainOmitted } = occurrences[occurrences.length - 1].cause;
    const leadsFurther = chain.length > cause.chain.length && chain.at(-1) === cause.chain.at(-1);
    const { ref, toolTitle, controller } = release;
    return {
      cause: withBackend(leadsFurther ? { ...cause, chain, chainOmitted } : cause, backend),
      status,
      environment: release.environment,
      lastChange: release.diagnosis?.lastChange,
      reported: ref === cause.release ? { toolTitle, word: controller.word } : undefined,
      releases: occurrences.map(each => ({ ref: each.ref, status: each.release.status })),
    };
  });
}

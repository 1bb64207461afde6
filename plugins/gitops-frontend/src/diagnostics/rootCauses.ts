import {
  mergeOverviews,
  onlyWaits,
  rootCauses as groupReleases,
  withBackend,
  type Cause,
  type CauseGroup,
  type CausingChange,
  type Change,
  type Finding,
  type PortalCause,
  type PortalRelease,
} from '@gitops-health/plugin-gitops-common';
import { distinct } from '../data/distinct';
import { overviewOf } from './overviewOf';

/** One cause, and the releases on the page that it affects. */
export interface RootCause {
  /** As the release nearest to it reports it, but with the longest chain. */
  cause: PortalCause;
  releases: CauseGroup['releases'];
  /** Of the release that has the cause, if it is on the page. */
  own?: { lastChange?: Change; change?: CausingChange; toolTitle: string; reportedStatus: string };
  /** Where the page's releases only wait for the cause: the nearest, and its own replicas. */
  bystander?: { name: string; replicas: Cause['replicas'] };
}

function hasCause({ ref, slice }: PortalRelease, { release, workload }: PortalCause): boolean {
  return ref === release && (!slice || !workload || slice.includes(workload));
}

/** The distinct causes of some releases, worst first. */
export function rootCauses(releases: PortalRelease[]): RootCause[] {
  // Releases come in the order of the environments, and the last one matters most.
  const environments = [...new Set(releases.flatMap(({ environment }) => environment ?? []))];
  return groupReleases(releases, environments).map(({ occurrences, backend }) => {
    const [{ cause, release }] = occurrences;
    const { chain, chainOmitted } = occurrences[occurrences.length - 1].cause;
    const leadsFurther = chain.length > cause.chain.length && chain.at(-1) === cause.chain.at(-1);
    const { name, toolTitle, controller, diagnosis } = release;
    const overviews = new Map(occurrences.map(each => [each.causeId, overviewOf(each.cause)]));
    const overview = mergeOverviews([...overviews.values()], occurrences);
    const summary = cause.rootSummary ?? cause.summary;
    const shown = { ...cause, summary, overview, ...(leadsFurther && { chain, chainOmitted }) };
    return {
      cause: withBackend(shown, backend),
      releases: occurrences.map(each => ({
        ref: each.ref,
        status: each.status,
        waits: onlyWaits(each, overview),
        claimants: [],
      })),
      ...(hasCause(release, cause)
        ? {
            own: {
              lastChange: diagnosis?.lastChange,
              change: diagnosis?.id === cause.id ? diagnosis.change : undefined,
              toolTitle,
              reportedStatus: controller.word,
            },
          }
        : { bystander: { name, replicas: cause.replicas } }),
    };
  });
}

/** The findings that may change what to do about a cause, such as a fix that is held back. One for each rule. */
export function findingsOn({ chain, release }: PortalCause, findings: Finding[]): Finding[] {
  const relevant = findings.filter(
    ({ severity, subject, related }) =>
      severity === 'error' && (chain.includes(subject) || related.includes(release)),
  );
  return distinct(relevant, ({ rule }) => rule);
}

// What is said of a cause. The pages and the Markdown report both take it from here.
import {
  parseRef,
  type Cause,
  type CauseOverview,
  type Impact,
  type PortalCause,
} from '@gitops-health/plugin-gitops-common';
import { affectsUsers, capitalize, clusterOf, count, IMPACT_LABELS, nameOf } from '../common/words';
import { overviewOf } from './overviewOf';
import type { RootCause } from './rootCauses';

/** No release is at fault when a cluster is down or cannot be read. */
export function isClusterFault({ shared }: PortalCause): boolean {
  return shared?.type === 'cluster';
}

/** Where the releases with this cause deploy to. */
export function clustersOf(cause: PortalCause): string[] {
  const { clusters } = overviewOf(cause);
  return clusters.length > 0 ? clusters : [clusterOf(cause.release) ?? ''];
}

/** How many releases have the cause themselves. */
export function affectedCount(cause: PortalCause): number {
  const overview = overviewOf(cause);
  return overview.count - overview.waiting.count;
}

function isWidespread(cause: PortalCause): boolean {
  return (
    isClusterFault(cause) ||
    cause.shared?.type === 'backend' ||
    (Boolean(cause.shared) && affectedCount(cause) > 1)
  );
}

/** Nobody in the catalog owns a node, a registry or a cluster. */
export function ownerOf(cause: PortalCause): PortalCause['owner'] {
  return isWidespread(cause) ? undefined : cause.owner;
}

export function shortName(entityRef: string): string {
  return entityRef.replace(/^.*[:/]/, '');
}

/** What a person would call the thing that is broken. */
export function titleOf(cause: PortalCause): string {
  const { shared, owner, release } = cause;
  if (shared && isWidespread(cause)) return `${capitalize(shared.type)} ${shared.name}`;
  return owner ? shortName(owner.entityRef) : nameOf(release);
}

/** `blocks 3 releases · owned by payments` */
export function bylineOf(cause: PortalCause): string {
  const [affected, { waiting }, owner] = [affectedCount(cause), overviewOf(cause), ownerOf(cause)];
  return [
    affected > 1 && `affects ${count(affected, 'release')}`,
    waiting.count > 0 && `blocks ${count(waiting.count, 'release')}`,
    owner?.owner && `owned by ${shortName(owner.owner)}`,
    !owner && !isWidespread(cause) && 'no known owner',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** `Down: 0 of 2 ready` */
export function describeImpact(impact: Impact, replicas: Cause['replicas']): string {
  // A release that was never deployed has nothing that serves.
  if (impact === 'deploy-only' && replicas?.ready) return 'Still serving; new deploys are blocked';
  const ready = affectsUsers(impact) && replicas;
  return `${IMPACT_LABELS[impact]}${ready ? `: ${ready.ready} of ${ready.wanted} ready` : ''}`;
}

function describeReplicas({
  ready,
  wanted,
  previous,
}: Required<CauseOverview>['replicas']): string {
  if (previous === 0) return `${ready} of ${wanted}`;
  const serve = previous === 1 ? 'serves' : 'serve';
  return `${ready - previous} of ${wanted} new. ${count(previous, 'Pod')} of the previous version still ${serve}.`;
}

/** The facts that are plain text, by their names. */
export function factsOf({ cause, own }: RootCause): Record<string, string | undefined> {
  if (isClusterFault(cause)) return {};
  const { exitCode, shared, affected = 1 } = cause;
  const { replicas } = overviewOf(cause);
  const noun = parseRef(cause.chain.at(-1) ?? '')?.kind === 'Pod' ? 'Pod' : 'object';
  return {
    'Exit code': exitCode?.toString(),
    ...(own && { [`${own.toolTitle} says`]: own.reportedStatus }),
    'Ready replicas': replicas && describeReplicas(replicas),
    'Same problem in': affected > 1 ? count(affected, noun) : undefined,
    ...(shared && { [`Shared ${shared.type}`]: shared.name }),
  };
}

/** For the owner of a release that only waits: whose fault it is, and how their own Pods are. */
export function describeBystander({ cause, bystander }: RootCause): string | undefined {
  if (!bystander || isClusterFault(cause)) return undefined;
  const { name, replicas } = bystander;
  const team = ownerOf(cause)?.owner;
  const areReady = replicas && replicas.ready >= replicas.wanted;
  return [
    `${name} is waiting for a fault in ${titleOf(cause)}.`,
    team && `Ask ${shortName(team)}.`,
    replicas &&
      `The Pods of ${name}${areReady ? ' are fine' : ''}: ${replicas.ready} of ${replicas.wanted} ready.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function adviceLabel({ cause, bystander }: RootCause): string {
  return bystander && !isWidespread(cause)
    ? `Advice for the owner of ${titleOf(cause)}`
    : 'What to do';
}

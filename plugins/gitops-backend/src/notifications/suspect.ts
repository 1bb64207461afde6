import { confirms } from '../claims/confirmation';
import type { PluginContext } from '../context';
import type { Alarm } from '../history/alarms';

export type SuspectSources = Pick<PluginContext, 'fleet' | 'claims' | 'commits' | 'settings'>;

/** Names the likeliest commit. Its subject and author are only for an owner whom the cluster confirms. */
export async function suspectOf(
  { fleet, claims, commits, settings }: SuspectSources,
  { ref, entityRef, owner, relation }: Alarm,
  waitMs: number,
): Promise<string | undefined> {
  if (relation !== 'own') return undefined;
  const slice = claims.claimsOn(ref).find(claim => claim.entityRef === entityRef)?.slice;
  const [report] = await fleet.reports([{ ref, slice }]);
  const [change] = await commits.changes(report ? [report] : [], waitMs);
  const commit = change?.commits[0];
  if (!commit) return undefined;
  const confirmation = claims.confirmationOf(ref, report?.diagnosis?.workload ?? slice?.[0]);
  const isConfirmed =
    !settings.logs.requireClusterConfirmation || confirms(confirmation, entityRef, [owner]);
  const details = isConfirmed ? `, "${commit.subject}" by ${commit.author}` : '';
  return `The suspect commit is ${commit.sha.slice(0, 7)}${details}.`;
}

import type { PluginContext } from '../context';
import type { Alarm } from '../history/alarms';

export type SuspectSources = Pick<PluginContext, 'fleet' | 'claims' | 'commits'>;

/** Names the likeliest commit. */
export async function suspectOf(
  { fleet, claims, commits }: SuspectSources,
  { ref, entityRef, relation, isUnconfirmed }: Alarm,
  waitMs: number,
): Promise<string | undefined> {
  if (relation !== 'own' || isUnconfirmed) return undefined;
  const slice = claims.claimsOn(ref).find(claim => claim.entityRef === entityRef)?.slice;
  const [report] = await fleet.reports([{ ref, slice }]);
  const [change] = await commits.changes(report ? [report] : [], waitMs);
  const commit = change?.commits[0];
  return (
    commit &&
    `The suspect commit is ${commit.sha.slice(0, 7)}, "${commit.subject}" by ${commit.author}.`
  );
}

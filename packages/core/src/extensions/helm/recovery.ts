// How to get a release out of a failed or pending revision without harming what runs.
import {
  hadFailedRollout,
  isWorkload,
  judgeObject,
  judgingWith,
  kubectl,
  mayRunPods,
  objectKey,
  type Member,
  type ToolProblem,
  type View,
} from '../../extension';
import { helmCommand } from './commands';
import type { HelmRecord } from './kinds';
import { startedAt, type HelmPlace } from './members';

type Recovery = Pick<ToolProblem, 'advice' | 'command'>;

/**
 * Only `deployed` shows that a revision worked. A rollback that cannot apply marks the revision that
 * it was leaving `superseded`, even a failed one: see performRollback in
 * https://github.com/helm/helm/blob/main/pkg/action/rollback.go
 */
export function lastDeployed(records: HelmRecord[]): HelmRecord | undefined {
  return records.find(({ data }) => data.status === 'deployed');
}

/** The last deployed revision, unless its Pods show that it did not work. The diagnosis's undo then goes further back. */
function lastWorking(view: View, records: HelmRecord[], members: Member[]): HelmRecord | undefined {
  const deployed = lastDeployed(records);
  const next = deployed && records[records.indexOf(deployed) - 1];
  const until = (next && startedAt(next)) ?? 0;
  const workloads = members
    .filter(isWorkload)
    .flatMap(member => view.byKey(objectKey(member)) ?? []);
  return workloads.some(workload => hadFailedRollout(view, workload, until)) ? undefined : deployed;
}

export function afterFailure(
  view: View,
  place: HelmPlace,
  records: HelmRecord[],
  members: Member[],
): Recovery['command'] {
  const good = lastWorking(view, records, members);
  if (good) return helmCommand('rollback', place, String(good.data.version));
  return records.length > 1 ? helmCommand('history', place) : undefined;
}

export function freeLock(
  view: View,
  place: HelmPlace,
  records: HelmRecord[],
  members: Member[],
): Recovery {
  const first = 'Make sure that no Helm is still running. Then';
  const [pending] = records;
  const good = lastWorking(view, records, members);
  if (good) {
    return {
      advice: `${first} roll back to revision ${good.data.version} to free the lock, and deploy again.`,
      command: helmCommand('rollback', place, String(good.data.version)),
    };
  }
  // A rollback runs no post-install hook, and after it no later deploy does.
  const hooksLeft = pending.data.content?.hooks.some(
    ({ events, phase }) => phase !== 'Succeeded' && events.includes('post-install'),
  );
  if (hooksLeft === false && workloadsAreReady(view, members)) {
    return {
      advice: `${first} roll back to revision ${pending.data.version} itself. Its workloads are ready, and this frees the lock without stopping them.`,
      command: helmCommand('rollback', place, String(pending.data.version)),
    };
  }
  return {
    advice: `${first} delete Helm’s record of revision ${pending.data.version} to free the lock, and run "helm upgrade --install" again. This keeps the release’s objects, which an uninstall would delete.`,
    command: kubectl('delete', pending),
  };
}

export function afterStuckUninstall(
  view: View,
  place: HelmPlace,
  record: HelmRecord,
  members: Member[],
): Recovery {
  const isGone = (member: Member): boolean => {
    const lookup = view.find(member);
    return lookup.state === 'found'
      ? lookup.record.deletedAt !== undefined
      : lookup.state === 'missing';
  };
  if (
    record.data.content &&
    members.filter(each => !each.hook && mayRunPods(view.kinds, each)).every(isGone)
  ) {
    return { advice: 'Run the uninstall again.', command: helmCommand('uninstall', place) };
  }
  return {
    advice: `Its workloads may still be serving. To remove the release, run the uninstall again. To keep it, roll back to revision ${record.data.version}.`,
    command: helmCommand('history', place),
  };
}

function workloadsAreReady(view: View, members: Member[]): boolean {
  const workloads = members.filter(member => !member.hook && mayRunPods(view.kinds, member));
  return (
    workloads.length > 0 &&
    workloads.every(member => {
      const lookup = view.find(member);
      return (
        lookup.state === 'found' &&
        judgeObject(judgingWith(view), lookup.record).problems.length === 0
      );
    })
  );
}

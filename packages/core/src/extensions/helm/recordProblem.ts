import {
  HOUR,
  judgeObject,
  judgingWith,
  latest,
  MINUTE,
  objectKey,
  problemOf,
  reported,
  sinceWords,
  type Member,
  type ToolProblem,
  type View,
} from '../../extension';
import { helmFailure, symptom } from './failure';
import { HELM_KIND, type HelmRecord } from './kinds';
import { hookIds, startedAt, type HelmPlace } from './members';
import { MESSAGES } from './messages';
import { HELM_REASONS } from './reasons';
import { afterFailure, afterStuckUninstall, freeLock } from './recovery';

/** Helm does not record its timeout. This is six times the default. */
const PENDING_TOO_LONG = 30 * MINUTE;
const HOOK_TOO_LONG = 6 * HOUR;

/** What the newest record shows: a failure, work under way, or a lock that was left behind. */
export function recordProblem(
  view: View,
  place: HelmPlace,
  records: HelmRecord[],
  members: Member[],
): ToolProblem | undefined {
  const [newest] = records;
  const { status, version, content } = newest.data;
  // Deleting a pending record by hand leaves a superseded one as the newest.
  if (!/^(failed|pending-|uninstalling)/.test(status)) return undefined;
  const uninstalling = status === 'uninstalling';
  const since = uninstalling ? content?.removedAt : startedAt(newest);
  const conditions = reported(
    { ...place, group: '', kind: HELM_KIND },
    {
      type: status,
      status: 'True',
      message: content?.description,
      at: since,
    },
  );

  if (status === 'failed') {
    const description = content?.description ?? '';
    const upgrade =
      MESSAGES.failedPrefix.exec(description)?.[1] === 'Rollback' ? 'rollback' : 'upgrade';
    const failure = helmFailure(view, {
      place,
      what: `Helm’s ${version > 1 ? upgrade : 'install'} of ${place.name} (revision ${version})`,
      message: description.replace(MESSAGES.failedPrefix, ''),
      startedAt: since,
      members,
    });
    return { command: afterFailure(view, place, records, members), ...failure, since, conditions };
  }
  if (since === undefined || !isAbandoned(view, place, newest, since)) {
    const summary = `Helm is working on revision ${version} (${status}).`;
    return problemOf(HELM_REASONS.HelmRunning, { summary, since });
  }
  if (uninstalling) {
    const summary = `Helm began to uninstall ${place.name}, and has not finished${sinceWords(since)}.`;
    return symptom(HELM_REASONS.UninstallStuck, {
      summary,
      ...afterStuckUninstall(view, place, newest, members),
      since,
    });
  }
  return problemOf(HELM_REASONS.StuckPending, {
    summary: `Helm was stopped during revision ${version}, which has been ${status}${sinceWords(since)} and blocks the next upgrade.`,
    ...freeLock(view, place, records, members),
    since,
    conditions,
  });
}

/** A long migration is a good reason to be pending, and Helm's own wait begins only when that ends. */
function isAbandoned(view: View, place: HelmPlace, record: HelmRecord, since: number): boolean {
  const hooks = hookIds(view, place, record);
  const found = hooks.flatMap(id => view.byKey(objectKey(id)) ?? []);
  const running = found.some(hook =>
    judgeObject(judgingWith(view), hook).problems.some(({ status }) => status === 'progressing'),
  );
  if (running) return view.passed(since + HOOK_TOO_LONG);
  const activeAt = latest([
    since,
    ...found.flatMap(({ conditions }) => conditions.map(({ at }) => at)),
    // A hook that has succeeded is often deleted, and leaves only its event.
    ...hooks.map(id => view.events(id).find(({ data }) => !data.warning)?.data.lastAt),
  ]);
  return view.passed((activeAt ?? since) + PENDING_TOO_LONG);
}

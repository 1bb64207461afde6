import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LoggerService } from '@backstage/backend-plugin-api';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Alarm } from '../history/alarms';
import { errorMessage } from '../database/errorMessage';
import { digest } from '../history/records';
import { withDeadline } from '../util/withDeadline';
import { type NoticeState, nextStep } from './noticeState';
import type { Backlog, Lease, Outbox } from './Outbox';
import { digestNotice, failureNotice, leadingAlarm, type Notice, recoveryNotice } from './wording';

const SEND_DEADLINE_MS = 15_000;
/** A notice waits for Git until this long after the failure, and then goes without a commit. */
const COMMIT_WAIT_MS = 12_000;
const NOTICES_PER_ROUND = 200;
const FAILURES_PER_ROUND = 3;
const MAX_RETRY_MS = 5 * 60_000;
/** What could not be sent in this time is dropped, or installing notifications would bring a flood. */
const GIVE_UP_MS = 6 * 60 * 60_000;

/** An owner gets this many new notices in this time, and one digest for the rest. */
const OWNER_LIMIT = { notices: 10, ms: 10 * 60_000 };

/**
 * Sends what the outbox holds. A replica may die between sending and noting it, so a notice can be
 * sent twice. Its scope is the same both times, and the owner sees one.
 */
export class Dispatcher {
  private readonly clock: () => number;
  private unreachable = false;

  constructor(
    private readonly options: {
      outbox: Outbox;
      notifications: NotificationService;
      logger: LoggerService;
      /** A sentence that names the commit behind an alarm. It never rejects. */
      suspectOf?: (alarm: Alarm, waitMs: number) => Promise<string | undefined>;
      clock?: () => number;
    },
  ) {
    this.clock = options.clock ?? Date.now;
  }

  /** One round. It throws only where the database fails. */
  async dispatch(signal?: AbortSignal): Promise<void> {
    const { outbox } = this.options;
    let failures = 0;
    for (const id of await outbox.dueNotices(this.clock(), NOTICES_PER_ROUND)) {
      if (signal?.aborted || failures === FAILURES_PER_ROUND) return;
      const lease = await outbox.lease(id, this.clock());
      if (lease && !(await this.settle(lease, await outbox.backlog(lease)))) failures++;
      await nextTurn();
    }
  }

  /** False where a send has failed. */
  private async settle(lease: Lease, { rowIds, last, standing }: Backlog): Promise<boolean> {
    const { outbox, suspectOf } = this.options;
    const now = this.clock();
    if (!last || now - last.at > GIVE_UP_MS) {
      // A notice that stayed open would swallow the next failure with this cause.
      const closed = standing.count === 0 && lease.state;
      const state = closed ? { ...closed, phase: 'resolved' as const } : undefined;
      await outbox.release(lease, { now, rowIds, state });
      return true;
    }
    const isStanding = standing.first.length > 0;
    const step = nextStep(lease.state, { standing: isStanding, last, now });
    if (step.action !== 'send') {
      const retryAt = step.action === 'wait' ? step.until : undefined;
      await outbox.release(lease, { now, rowIds, retryAt });
      return true;
    }

    const { owner } = last.alarm;
    const overLimit =
      step.isNew && (await outbox.countOpened(owner, now - OWNER_LIMIT.ms)) >= OWNER_LIMIT.notices;
    const state: NoticeState = overLimit ? { ...step.next, digested: true } : step.next;
    const waitMs = last.at + COMMIT_WAIT_MS - now;
    const notice = isStanding
      ? failureNotice(standing, state, await suspectOf?.(leadingAlarm(standing), waitMs))
      : recoveryNotice(last, await outbox.isFailing(last.alarm));
    const sent = overLimit
      ? await this.sendDigest(owner)
      : state.digested || (await this.send(owner, lease, state, notice));

    if (sent) {
      const openedFor = step.isNew && !overLimit ? owner : undefined;
      await outbox.release(lease, { now, rowIds, state, openedFor });
    } else {
      // Waiting as long again as it has waited so far doubles the pause each time.
      const retryAt = now + Math.min(Math.max(now - last.at, 1_000), MAX_RETRY_MS);
      await outbox.release(lease, { now, rowIds, retryAt });
    }
    return sent;
  }

  private async sendDigest(owner: string): Promise<boolean> {
    const { outbox } = this.options;
    const now = this.clock();
    const lease = await outbox.lease(digest(owner), now);
    if (!lease) return false;
    if (lease.state && now - lease.state.at < OWNER_LIMIT.ms) {
      await outbox.release(lease, { now });
      return true;
    }
    const state: NoticeState = { phase: 'open', episode: (lease.state?.episode ?? 0) + 1, at: now };
    const sent = await this.send(owner, lease, state, digestNotice(owner, OWNER_LIMIT));
    await outbox.release(lease, { now, state: sent ? state : undefined });
    return sent;
  }

  private async send(
    owner: string,
    { id }: Lease,
    { episode }: NoticeState,
    notice: Notice,
  ): Promise<boolean> {
    const { notifications, logger } = this.options;
    try {
      const sending = notifications.send({
        recipients: { type: 'entity', entityRef: owner },
        payload: { ...notice, scope: `gitops:${id}:${episode}` },
      });
      await withDeadline(sending, SEND_DEADLINE_MS);
    } catch (error) {
      if (!this.unreachable) {
        logger.warn(
          `Notices wait, since they could not be sent: ${errorMessage(error)}. If the notifications ` +
            'plugin is not installed, set gitopsHealth.notifications.enabled to false.',
        );
      }
      this.unreachable = true;
      return false;
    }
    this.unreachable = false;
    return true;
  }
}

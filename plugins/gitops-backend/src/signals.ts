import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { SignalsService } from '@backstage/plugin-signals-node';
import { SIGNAL_CHANNEL } from '@gitops-health/plugin-gitops-common';

// Each signal makes every open page ask again.
const LEAST_GAP_MS = 2000;

/** Tells open pages to look again. Any signed-in user can hear that, so it carries no data. */
export class ChangeSignal {
  private pause?: NodeJS.Timeout;
  private isDue = false;
  private isStopped = false;

  constructor(
    private readonly signals: SignalsService,
    private readonly logger: LoggerService,
  ) {}

  /** Sends at once, or after the pause if one has just gone out. The last change is never lost. */
  raise(): void {
    if (this.isStopped) return;
    this.isDue = this.pause !== undefined;
    if (this.isDue) return;
    this.pause = setTimeout(() => {
      this.pause = undefined;
      if (this.isDue) this.raise();
    }, LEAST_GAP_MS).unref();
    this.signals
      .publish({ recipients: { type: 'broadcast' }, channel: SIGNAL_CHANNEL, message: {} })
      .catch(error => this.logger.debug(`No signal was sent: ${toError(error).message}`));
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.pause);
  }
}

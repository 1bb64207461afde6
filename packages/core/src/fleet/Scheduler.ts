import type { Judge } from './Judge';

/** Changes come in bursts, and one pass for a burst spares the states in the middle of it. */
const GATHER_MS = 20;
const LONGEST_SLEEP_MS = 60_000;

/** Runs one pass at a time: soon after a change, and when a verdict's time has come. */
export class Scheduler {
  private started = false;
  private timer?: NodeJS.Timeout;
  private soon = false;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly judge: () => Judge,
    private readonly clock: () => number,
    private readonly pass: () => Promise<void>,
  ) {}

  start(): void {
    this.started = true;
    this.request();
  }

  stop(): void {
    this.started = false;
    this.soon = false;
    clearTimeout(this.timer);
  }

  request(): void {
    if (!this.started || this.soon) return;
    this.soon = true;
    this.sleep(GATHER_MS);
  }

  /** Resolves once all that was due at the call has been judged. */
  run(): Promise<void> {
    const next = async (): Promise<void> => {
      this.soon = false;
      try {
        await this.pass();
      } finally {
        this.planNext();
      }
    };
    this.running = this.running.then(next, next);
    return this.running;
  }

  private planNext(): void {
    const { hasDue, nextWake } = this.judge();
    if (hasDue) this.request();
    else if (this.started && !this.soon)
      this.sleep(Math.min(nextWake - this.clock(), LONGEST_SLEEP_MS));
  }

  private sleep(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.run(), Math.max(ms, 1));
  }
}

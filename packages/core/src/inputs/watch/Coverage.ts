import type { CoverageState } from '../../model';

/** What is known of one watch. It reports problems late, so that a brief reconnect does not show. */
export class Coverage {
  private current: CoverageState = 'pending';
  private message?: string;
  private held?: { timer: NodeJS.Timeout; state: CoverageState; message: string };

  constructor(
    private readonly graceMs: number,
    private readonly onChange: (
      state: CoverageState,
      message: string | undefined,
      before: CoverageState,
    ) => void,
  ) {}

  get state(): CoverageState {
    return this.current;
  }

  set(state: CoverageState, message?: string): void {
    this.dropDoubt();
    if (state === this.current && message === this.message) return;
    const before = this.current;
    [this.current, this.message] = [state, message];
    this.onChange(state, message, before);
  }

  /** Reports a problem, unless a working watch recovers within the grace period. */
  doubt(state: 'stale' | 'forbidden', message: string): void {
    if (this.held) {
      Object.assign(this.held, { state, message });
    } else if (this.current === 'current' || this.current === 'not-served') {
      const timer = setTimeout(() => this.set(this.held!.state, this.held!.message), this.graceMs);
      this.held = { timer, state, message };
    } else if (state === 'forbidden' || this.current === 'stale') {
      this.set(state, message);
    } else if (this.current === 'pending') {
      this.set('pending', message);
    }
  }

  dropDoubt(): void {
    clearTimeout(this.held?.timer);
    this.held = undefined;
  }
}

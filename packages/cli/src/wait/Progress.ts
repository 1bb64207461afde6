import { formatDuration, type GateDecision } from '@gitops-health/core';
import { safe } from '../text/safe';
import { relative } from '../text/words';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const CLEAR_LINE = '\r\x1b[2K';
// Some CI systems end a job that has been silent for some minutes.
const REPEAT_MS = 60_000;

/** Says what is being waited for: in one line that changes on a terminal, else in a line for each change. */
export class Progress {
  private readonly startedAt = Date.now();
  private readonly said = new Map<string, { text: string; at: number }>();
  private readonly hints = new Set<string>();
  private readonly animated: boolean;
  private frame = 0;

  /** `plain` is for when something else writes to the terminal too. */
  constructor(
    { plain }: { plain: boolean },
    private readonly stream: NodeJS.WriteStream = process.stderr,
  ) {
    this.animated = !plain && stream.isTTY && !process.env.CI && process.env.TERM !== 'dumb';
  }

  update(subject: string, decision: GateDecision): void {
    this.showState(subject, decision);
    if (!decision.hint || this.hints.has(decision.hint)) return;
    this.hints.add(decision.hint);
    this.say(`${subject}: ${decision.hint}`);
  }

  /** A line that stays. */
  say(text: string): void {
    this.clear();
    this.stream.write(`${this.stamped(text)}\n`);
  }

  clear(): void {
    if (this.animated) this.stream.write(CLEAR_LINE);
  }

  private showState(subject: string, { message, diagnosis, ofThisDeploy }: GateDecision): void {
    const tellsMore = diagnosis && diagnosis.summary !== message && diagnosis.status !== 'healthy';
    const detail = tellsMore ? ` ${ofThisDeploy ? '' : 'Meanwhile: '}${diagnosis.summary}` : '';
    const text = `${subject}: ${message}${detail}`;
    const countsAt = ofThisDeploy ? diagnosis?.countsAt : undefined;
    const countdown = countsAt ? ` This becomes a failure ${relative(countsAt, Date.now())}.` : '';
    if (this.animated) {
      this.frame += 1;
      const line = `${SPINNER[this.frame % SPINNER.length]} ${this.stamped(text + countdown)}`;
      this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || 80) - 1));
      return;
    }
    const last = this.said.get(subject);
    if (last?.text === text && Date.now() < last.at + REPEAT_MS) return;
    this.said.set(subject, { text, at: Date.now() });
    this.say(text + countdown);
  }

  private stamped(text: string): string {
    return `[${formatDuration(Date.now() - this.startedAt)}] ${safe(text.replace(/\s+/g, ' '))}`;
  }
}

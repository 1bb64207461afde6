import { LIMITS } from './limits';
import { tooDeep, tooManyAliases } from './parseYaml';

/** Fields that say when something happened. Others, such as `deletionTimestamp`, may lie ahead. */
const PAST_TIMES = new Set([
  'completionTime',
  'creationTimestamp',
  'deployedAt',
  'eventTime',
  'finishedAt',
  'lastDeployed',
  'lastHeartbeatTime',
  'lastObservedTime',
  'lastReconciled',
  'lastScheduleTime',
  'lastTimestamp',
  'lastTransitionTime',
  'lastUpdateTime',
  'reconciledAt',
  'startedAt',
  'startTime',
]);

/** Walks the values of one file: holds them to the limits, and finds their newest time. */
export class Inspector {
  newest?: number;
  private aliasAllowance = LIMITS.aliasedValues;
  private budget = 0;
  private line = 0;

  constructor(private readonly file: string) {}

  inspect(piece: { value: unknown; size: number; line: number }): void {
    this.line = piece.line;
    this.budget = piece.size + this.aliasAllowance;
    this.walk(piece.value, 1, false);
    this.aliasAllowance = Math.min(this.aliasAllowance, this.budget);
  }

  /** Times in a `spec` are wishes, such as the start of a planned silence. */
  private walk(value: unknown, depth: number, inSpec: boolean): void {
    this.budget -= 1;
    if (this.budget < 0) throw tooManyAliases(this.file, this.line);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw tooDeep(this.file, this.line);
    const fields = value as Record<string, unknown>;
    // Half of an object's size, and never read.
    if (fields.fieldsV1) fields.fieldsV1 = undefined;
    for (const key of Object.keys(fields)) {
      const child = fields[key];
      if (typeof child === 'string' && !inSpec && PAST_TIMES.has(key)) this.noteTime(child);
      this.walk(child, depth + 1, inSpec || key === 'spec');
    }
  }

  private noteTime(text: string): void {
    const time = /^\d{4}-\d\d-\d\d[T ]/.test(text) ? Date.parse(text) : NaN;
    if (time > (this.newest ?? 0)) this.newest = time;
  }
}

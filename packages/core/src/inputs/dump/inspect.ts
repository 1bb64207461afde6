import { Fields, parseTime } from '../../store/Fields';
import { LIMITS, tooDeep, tooManyAliases } from './limits';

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

/** Checks a file's values against the limits, and gives their newest time, or 0. `size` is that of its text. */
export function inspect(file: string, values: unknown[], size: number): number {
  let newest = 0;
  // Without aliases, no text has more values than characters.
  let budget = size + LIMITS.aliasedValues;
  const walk = (value: unknown, depth: number, inSpec: boolean): void => {
    if (--budget < 0) throw tooManyAliases(file);
    if (typeof value !== 'object' || value === null) return;
    if (depth > LIMITS.depth) throw tooDeep(file);
    const fields = value as Record<string, unknown>;
    dropUnreadFieldOwners(fields);
    for (const key of Object.keys(fields)) {
      // Times in a `spec` may be in the future, such as the start of a planned silence.
      if (!inSpec && PAST_TIMES.has(key)) newest = Math.max(newest, parseTime(fields[key]) ?? 0);
      walk(fields[key], depth + 1, inSpec || key === 'spec');
    }
  };
  walk(values, 0, false);
  return newest;
}

/** They are half of an object's size, and only those of a workload are read. */
function dropUnreadFieldOwners(value: Record<string, unknown>): void {
  if (!value.metadata) return;
  const object = new Fields(value);
  const entries = object.raw('metadata', 'managedFields');
  const hasTemplate = object.has('spec', 'template') || object.has('spec', 'jobTemplate');
  if (!Array.isArray(entries) || (hasTemplate && value.kind !== 'ReplicaSet')) return;
  for (const entry of entries) if (entry?.fieldsV1) entry.fieldsV1 = undefined;
}

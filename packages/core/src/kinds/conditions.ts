import type { Fields } from '../store/Fields';
import type { Condition } from '../store/record';

const MAX_CONDITIONS = 32;

export function trimConditions(conditions: Fields[], keep?: readonly string[]): Condition[] {
  return conditions
    .filter(condition => !keep || keep.includes(condition.string('type') ?? ''))
    .slice(-MAX_CONDITIONS)
    .map(condition => ({
      type: condition.word('type') ?? '',
      status: conditionStatus(condition.raw('status')),
      reason: condition.word('reason'),
      message: condition.message('message'),
      at: condition.time('lastTransitionTime'),
      observedGeneration: condition.number('observedGeneration'),
    }));
}

// Unquoted YAML makes a boolean of "True". Some kinds have no status at all: being there means true.
function conditionStatus(status: unknown): string {
  const word = String(status ?? true).toLowerCase();
  if (word === 'true') return 'True';
  return word === 'false' ? 'False' : 'Unknown';
}

import type { Fields } from '../store/Fields';
import { intern } from '../store/intern';
import type { Condition } from '../store/record';

const MAX_CONDITIONS = 32;

export function trimConditions(conditions: Fields[], keep?: readonly string[]): Condition[] {
  return conditions
    .filter(condition => !keep || keep.includes(condition.string('type') ?? ''))
    .slice(-MAX_CONDITIONS)
    .map(condition => ({
      type: condition.word('type') ?? '',
      status: conditionStatus(condition),
      reason: condition.word('reason'),
      message: shared(condition.message('message')),
      at: condition.time('lastTransitionTime'),
      observedGeneration: condition.number('observedGeneration'),
    }));
}

function shared(message: string | undefined): string | undefined {
  return message && intern(message);
}

// Unquoted YAML makes a boolean of "True". Some kinds have no status at all: being there means true.
function conditionStatus(condition: Fields): string {
  const status = condition.raw('status') ?? true;
  const word = typeof status === 'boolean' ? String(status) : condition.string('status');
  if (word?.toLowerCase() === 'true') return 'True';
  return word?.toLowerCase() === 'false' ? 'False' : 'Unknown';
}

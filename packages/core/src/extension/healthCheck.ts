import { withCheck } from '../health/judgeObject';
import { afterGrace } from '../health/Judging';
import { kubectl } from '../health/kubectl';
import { NO_PROBLEMS, type Problem } from '../health/Problem';
import { customKind } from '../kinds/custom';
import { lastStatusAt } from '../kinds/managers';
import { STATUSES } from '../model';
import type { Fields } from '../store/Fields';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, ObjectRecord } from '../store/record';
import { DEFAULT_SETTINGS } from '../store/settings';
import type { View } from '../store/View';

export interface HealthCheckOptions<Data> extends GroupKind {
  /** As in the CRD, such as `databases`. */
  plural: string;
  /** The default is true. */
  namespaced?: boolean;
  /** Copies the fields that `check` needs. Metadata and `status.conditions` are always kept. */
  read?(object: Fields): Data;
  /** Gives nothing for an object that is healthy. Make a problem with `problemOf`. */
  check(record: ObjectRecord<Data>, view: View): Problem | undefined;
}

const GRACE_NAMES = Object.keys(DEFAULT_SETTINGS.grace);

/** Without these, `object.status?.lamp` would be undefined, and a broken object would pass as healthy. */
const NOT_PROPERTIES = Object.fromEntries(
  ['metadata', 'spec', 'status'].map(key => {
    const get = (): never => {
      throw new Error(`in read, write object.string('${key}', 'field'), not object.${key}.field`);
    };
    return [key, { get }];
  }),
);

/** A group with a version would match no object, so the check would never run. */
function optionsFault({ group, check }: HealthCheckOptions<unknown>): string | undefined {
  if (group?.includes('/')) return `its group must have no version: "${group.split('/')[0]}"`;
  return typeof check === 'function' ? undefined : 'it needs a function named check';
}

/** Code without types may return anything, which would fail later, where all releases are at stake. */
function wellFormed(problem: Problem): Problem {
  if (problem instanceof Promise) {
    // An unhandled rejection would end the process.
    problem.catch(() => {});
    throw new Error('it must not be async');
  }
  const { reason, path, summary, status, grace } = problem;
  if (!reason || !path || typeof summary !== 'string') {
    throw new Error('it must return nothing, or problemOf(reason, { summary })');
  }
  if (!STATUSES.includes(status)) throw new Error(`status must be one of ${STATUSES.join(', ')}`);
  if (grace && !GRACE_NAMES.includes(grace)) {
    throw new Error(`grace must be one of ${GRACE_NAMES.join(', ')}`);
  }
  return problem;
}

/** A custom kind with its own health check, which takes the place of judging by convention. */
export function healthCheck<Data = object>(options: HealthCheckOptions<Data>): KindSpec<Data> {
  const fault = optionsFault(options);
  if (fault) throw new Error(`the health check of ${options.kind} is wrong: ${fault}.`);
  const { plural, namespaced = true, read = (): Data => ({}) as Data, check } = options;
  const kind: KindSpec<Data> = {
    ...(customKind(options) as KindSpec),
    plural,
    namespaced,
    byConvention: false,
    trim: object => read(Object.create(object, NOT_PROPERTIES)),
  };
  return withCheck<Data>(kind, (judging, record) => {
    const result = check(record, judging.view);
    if (!result) return NO_PROBLEMS;
    const found = wellFormed(result);
    const problem = {
      command: kubectl('describe', record),
      ...found,
      path: [record, ...found.path],
      since: found.since ?? lastStatusAt(record.managers) ?? record.createdAt,
    };
    return { problems: [afterGrace(judging, problem)] };
  });
}

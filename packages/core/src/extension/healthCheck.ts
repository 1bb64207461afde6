import { withCheck } from '../health/judgeObject';
import { afterGrace } from '../health/Judging';
import { kubectl } from '../health/kubectl';
import { NO_PROBLEMS, type Problem } from '../health/Problem';
import { customKind } from '../kinds/custom';
import { lastStatusAt } from '../kinds/managers';
import { STATUSES } from '../model';
import { Fields } from '../store/Fields';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, ObjectRecord } from '../store/record';
import { DEFAULT_SETTINGS } from '../store/settings';
import type { View } from '../store/View';
import { notAsync } from '../util/errors';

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

/** Properties that throw. As undefined, they would let a broken object pass as healthy. */
function mistakes(keys: string[], why: (key: string) => string): PropertyDescriptorMap {
  const get = (key: string) => (): never => {
    throw new Error(why(key));
  };
  return Object.fromEntries(keys.map(key => [key, { get: get(key) }]));
}

const RAW_PARTS = ['metadata', 'spec', 'status'];
const NOT_IN_FIELDS = mistakes(
  RAW_PARTS,
  key => `in read, write object.string('${key}', 'field'), not object.${key}.field`,
);
const NOT_IN_RECORD = mistakes(
  RAW_PARTS,
  key => `there is no record.${key}: return its fields from read, and use record.data`,
);
const NO_DATA = mistakes(['data'], () => 'add read, which gives record.data');

/** Refuses `'status.mode'` for `'status', 'mode'`. A key may have a dot, so only a path that exists shows the mistake. */
function strict(fields: Fields): Fields {
  const { raw, at, list } = fields;
  const methods: Pick<Fields, 'raw' | 'at' | 'list'> = {
    raw(...path) {
      const value = raw.apply(fields, path);
      const dotted = value === undefined && path.find(key => String(key).includes('.'));
      if (dotted && new Fields(fields.value).has(...path.join('.').split('.'))) {
        throw new Error(`in read, write '${dotted.replaceAll('.', "', '")}', not '${dotted}'`);
      }
      return value;
    },
    at(...path) {
      return strict(at.apply(this, path));
    },
    list(...path) {
      return list.apply(this, path).map(strict);
    },
  };
  return Object.assign(Object.create(fields, NOT_IN_FIELDS), methods);
}

/** A group with a version would match no object, so the check would never run. */
function optionsFault({ group, check }: HealthCheckOptions<unknown>): string | undefined {
  if (group?.includes('/')) return `its group must have no version: "${group.split('/')[0]}"`;
  return typeof check === 'function' ? undefined : 'it needs a function named check';
}

/** Code without types may return anything, which would fail later, where all releases are at stake. */
function wellFormed(problem: Problem): Problem {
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
  const { plural, namespaced = true, read, check } = options;
  const kind: KindSpec<Data> = {
    ...(customKind(options) as KindSpec),
    plural,
    namespaced,
    byConvention: false,
    trim(object) {
      const data = notAsync(read ? read(strict(object)) : ({} as Data));
      if (data === undefined) throw new Error('read must return the fields that it has copied');
      return data;
    },
  };
  return withCheck<Data>(kind, (judging, record) => {
    const given = Object.defineProperties(
      { ...record },
      { ...NOT_IN_RECORD, ...(!read && NO_DATA) },
    );
    const result = notAsync(check(given, judging.view));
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

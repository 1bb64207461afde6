import { withCheck } from '../health/judgeObject';
import { afterGrace } from '../health/Judging';
import { kubectl } from '../health/kubectl';
import { NO_PROBLEMS, type Problem } from '../health/Problem';
import { customKind } from '../kinds/custom';
import { lastStatusAt } from '../kinds/managers';
import type { Fields } from '../store/Fields';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, ObjectRecord } from '../store/record';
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

/** A custom kind with its own health check, which takes the place of judging by convention. */
export function healthCheck<Data = object>(options: HealthCheckOptions<Data>): KindSpec<Data> {
  const { plural, namespaced = true, read = (): Data => ({}) as Data, check } = options;
  const kind: KindSpec<Data> = {
    ...(customKind(options) as KindSpec),
    plural,
    namespaced,
    byConvention: false,
    trim: read,
  };
  return withCheck<Data>(kind, (judging, record) => {
    const found = check(record, judging.view);
    if (!found) return NO_PROBLEMS;
    const problem = {
      command: kubectl('describe', record),
      ...found,
      path: [record, ...found.path],
      since: found.since ?? lastStatusAt(record.managers) ?? record.createdAt,
    };
    return { problems: [afterGrace(judging, problem)] };
  });
}

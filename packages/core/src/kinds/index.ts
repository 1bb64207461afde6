import { EVENT } from '../store/events';
import type { KindSpec } from '../store/KindSpec';
import { kindKey, type GroupKind } from '../store/record';
import { TOOL_KINDS } from '../tools/kinds';
import { customKind, isCustomGroup } from './custom';
import { INFRASTRUCTURE_KINDS } from './infrastructure';
import { POD } from './pods';
import { RBAC_KINDS } from './rbac';
import { SECRET_WRITER_KINDS } from './secretWriters';
import { WORKLOAD_KINDS } from './workloads';

/** Every kind that is always read. It drives the watches, the dump filter and the shipped roles. */
export const KINDS: readonly KindSpec[] = [
  ...TOOL_KINDS,
  ...WORKLOAD_KINDS,
  POD,
  EVENT,
  ...INFRASTRUCTURE_KINDS,
  ...SECRET_WRITER_KINDS,
  ...RBAC_KINDS,
];

const TABLE = new Map(KINDS.map(spec => [kindKey(spec), spec]));

/** A kind's row of the table, or the general one for a custom kind. */
export function kindSpec(kind: GroupKind): KindSpec {
  return TABLE.get(kindKey(kind)) ?? customKind(kind);
}

export function isInTable(kind: GroupKind): boolean {
  return TABLE.has(kindKey(kind));
}

/** Whether objects of this kind are kept: it is in the table, or it is a custom kind. */
export function isReadKind(kind: GroupKind): boolean {
  return isInTable(kind) || isCustomGroup(kind.group);
}

/** Whether every object of this kind is kept, so that one that is not there is missing. */
export function isReadWhole(kind: GroupKind): boolean {
  const { labelSelector, fieldSelectors, onlyName } = kindSpec(kind);
  return isReadKind(kind) && !labelSelector && !fieldSelectors && !onlyName;
}

import type { Kinds } from '../store/Kinds';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, ObjectRecord } from '../store/record';
import type { Custom } from './conventions';
import { judgeWithDescendants } from './descendants';
import { withOwnGrace, type Judging } from './Judging';
import { NO_PROBLEMS, type Health } from './Problem';
import { terminatingProblem } from './terminating';

export type Check<Data = unknown> = (judging: Judging, record: ObjectRecord<Data>) => Health;

interface CheckedKind<Data> extends KindSpec<Data> {
  check?: Check<Data>;
}

/** Adds a health check to a row of the table of kinds. */
export function withCheck<Data>(kind: KindSpec<Data>, check: Check<Data>): KindSpec<Data> {
  const checked: CheckedKind<Data> = { ...kind, check };
  return checked;
}

/** Whether an object is healthy, starting or failing, and why. A kind without a check only has to exist. */
export function judgeObject(judging: Judging, record: ObjectRecord): Health {
  const own = withOwnGrace(judging, record);
  if (record.deletedAt !== undefined) return { problems: [terminatingProblem(own, record)] };
  return checkOf(own.view.kinds, record)?.(own, record) ?? NO_PROBLEMS;
}

/** Undefined for a kind whose objects only have to exist. */
export function checkOf(kinds: Kinds, kind: GroupKind): Check | undefined {
  const { check, byConvention }: CheckedKind<unknown> = kinds.spec(kind);
  return check ?? (byConvention ? checkByConvention : undefined);
}

function checkByConvention(judging: Judging, record: ObjectRecord): Health {
  return judgeWithDescendants(judging, record as Custom, { judgeObject, isJudgedByConvention });
}

export function isJudgedByConvention(kinds: Kinds, kind: GroupKind): boolean {
  return kinds.isRead(kind) && !kinds.isRelease(kind) && checkOf(kinds, kind) === checkByConvention;
}

import type { Fields } from './Fields';
import type { GroupKind, ObjectRecord, RawObject } from './record';

/** One row of the table of kinds that are read. @public */
export interface KindSpec<Data = unknown> extends GroupKind {
  /** Empty for a custom kind, whose name discovery gives. */
  plural: string;
  namespaced: boolean;
  /** The shipped role that grants it. A kind that is for dumps only is never watched. */
  role: 'base' | 'helm-records' | 'custom' | 'dumps-only';
  /** An account is complete without it, though the base role grants it. */
  optional?: boolean;
  /** Only its name and data are kept, so that most of its many updates change nothing. */
  dataOnly?: boolean;
  /** What is lost while it is unseen, as a sentence. */
  cost: string;
  /** Narrow the watch. Each field selector is a watch of its own. */
  labelSelector?: string;
  fieldSelectors?: readonly string[];
  /** Only objects of this name are read, and the role grants no others. */
  onlyName?: string;
  /** A built-in workload. In a dump, Pods cover all of these. */
  workload?: boolean;
  /** Objects of this kind are large, so lists ask for few at a time. */
  large?: boolean;
  /** `trim` does not read `fieldsV1` of `managedFields`, so a list need not parse that. */
  dropsFieldOwners?: boolean;
  /** The types of condition to keep, where not all are used. */
  conditions?: readonly string[];
  /** Those that are enough for an object in this state. */
  conditionsFor?(data: Data): readonly string[] | undefined;
  /** It is judged like a custom resource, and its data is that of one. */
  byConvention?: boolean;
  /** Keep who wrote to it, and when. */
  managers?: boolean | 'if-finalized';
  /** The fields of `spec` that identify an object that was printed without its `kind`. */
  shape?: readonly string[];
  /** What to say of an object that creates releases, in a dump that has no release. */
  describeAlone?(object: Fields): string;
  /** Does the slow part of `trim` ahead of it, without blocking the event loop. It never rejects. */
  prepare?(object: Fields): Promise<void>;
  /** Copies the fields that are used. Undefined drops the object, as the selectors do in a watch. */
  trim(object: Fields): Data | undefined;
  /** Adds what is worth keeping of the data that an update replaces. */
  remember?<Update extends Data>(data: Update, before: Data): Update;
  /** Where `data` is derived from secrets: writes harmless fields that give it into a snapshot's copy. */
  standIn?(copy: RawObject, data: Data): void;
  /** Keys under which the store files a record, besides its owner and its labels. */
  indexKeys?(record: ObjectRecord<Data>): string[];
}

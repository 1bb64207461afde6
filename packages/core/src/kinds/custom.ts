import type { Fields } from '../store/Fields';
import type { KindSpec } from '../store/KindSpec';
import type { Condition, GroupKind } from '../store/record';
import { trimConditions } from './conditions';

export interface CustomData {
  /** The words in `status`, or in its parts, that sum it up, such as `phase: Failed`. */
  states: { field: string; value: string }[];
  message?: string;
  error?: string;
  /** Conditions one level down, as in a Gateway's listeners or a route's parents. */
  partConditions: Condition[];
  paused: boolean;
  hasStatus: boolean;
}

const STATE_FIELD = /^(phase|state|status|health|healthy)$|[a-z](Phase|State|Status|Health)$/;
const ERROR_FIELD = /^(err(or)?|failure)(Message|Msg|Reason|Description)?$/;
/** Lists of what has happened, in which a failure may be long over. */
const PAST = /histor|previous|last|event/i;
const MAX_PARTS = 16;

/** A custom resource may give any field any shape, so nothing in it is malformed. */
export function lenientList(object: Fields, ...path: string[]): Fields[] {
  return Array.isArray(object.raw(...path)) ? object.list(...path) : [];
}

function statesIn(holder: Fields, prefix = ''): CustomData['states'] {
  return holder
    .keys()
    .filter(key => STATE_FIELD.test(key))
    .sort()
    .flatMap(key => {
      const value = key === 'healthy' && holder.raw(key) === false ? 'false' : holder.message(key);
      return value ? [{ field: prefix + key, value }] : [];
    });
}

export function trimCustom(object: Fields): CustomData {
  const status = object.at('status');
  const fields = status.keys().sort();
  const present = fields.filter(field => field !== 'conditions' && !PAST.test(field));
  const summaries = present.filter(field => STATE_FIELD.test(field));
  // `status.statuses.<reporter>.state`
  const reporters = present
    .filter(field => /statuses$/i.test(field))
    .flatMap(field =>
      status
        .keys(field)
        .sort()
        .slice(0, MAX_PARTS)
        .map(key => status.at(field, key)),
    );
  const parts = [status, ...summaries.map(field => status.at(field)), ...reporters];
  return {
    states: [
      ...statesIn(status).filter(({ field }) => !PAST.test(field)),
      ...summaries.flatMap(field => statesIn(status.at(field), `${field}.`)),
      ...reporters.flatMap(reporter => statesIn(reporter)),
    ].slice(0, MAX_PARTS),
    message: parts.map(part => part.message('message') ?? part.message('reason')).find(Boolean),
    error: fields
      .filter(field => ERROR_FIELD.test(field))
      .map(field => status.message(field) ?? status.message(field, 'message'))
      .find(Boolean),
    partConditions: trimConditions(
      present
        .flatMap(field => lenientList(status, field).slice(0, MAX_PARTS))
        .flatMap(part => lenientList(part, 'conditions')),
    ),
    hasStatus: status.has(),
    paused: object.isTrue('spec', 'suspend') || object.isTrue('spec', 'paused'),
  };
}

export function customKind({ group, kind }: GroupKind): KindSpec<CustomData> {
  return {
    group,
    kind,
    plural: '',
    namespaced: true,
    role: 'custom',
    byConvention: true,
    managers: true,
    cost: `A ${kind} is listed as not checked.`,
    trim: trimCustom,
  };
}

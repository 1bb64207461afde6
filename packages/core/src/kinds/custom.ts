import type { Fields } from '../store/Fields';
import { intern } from '../store/intern';
import type { KindSpec } from '../store/KindSpec';
import {
  groupOf,
  isCustomGroup,
  type Condition,
  type GroupKind,
  type ObjectName,
} from '../store/record';
import { present } from '../util/collections';
import { trimConditions } from './conditions';
import { parseInventoryId } from './inventory';
import { isWorkload } from './workloads';

export interface CustomData {
  /** The words in `status`, or in its parts, that sum it up, such as `phase: Failed`. */
  states: { field: string; value: string }[];
  message?: string;
  error?: string;
  /** Conditions one level down, as in a Gateway's listeners or a route's parents. */
  partConditions: Condition[];
  paused: boolean;
  hasStatus: boolean;
  /** The workloads and custom resources in `status.inventory`. */
  applied?: ObjectName[];
  /** The same, of those that a Crossplane claim or composite refers to. */
  composed?: ObjectName[];
}

const STATE_FIELD = /^(phase|state|status|health|healthy)$|[a-z](Phase|State|Status|Health)$/;
const ERROR_FIELD = /^(err(or)?|failure)(Message|Msg|Reason|Description)?$/;
/** Lists of what has happened, in which a failure may be long over. */
const PAST = /histor|previous|last|event/i;
const MAX_PARTS = 16;
const MAX_REFERENCES = 200;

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

function worthFollowing(names: (ObjectName | undefined)[]): ObjectName[] | undefined {
  const kept = present(names).filter(
    each => each.name && (isCustomGroup(each.group) || isWorkload(each)),
  );
  return kept.length > 0 ? kept.slice(0, MAX_REFERENCES) : undefined;
}

function composedOf(object: Fields): ObjectName[] {
  const spec = object.at('spec');
  const nameOf = (ref: Fields, namespace = ''): ObjectName => ({
    group: intern(groupOf(ref.string('apiVersion') ?? '')),
    kind: ref.word('kind') ?? '',
    namespace: ref.word('namespace') ?? namespace,
    name: ref.word('name') ?? '',
  });
  // A claim's composite is cluster-scoped. A namespaced composite's resources are in its namespace.
  return [
    nameOf(spec.at('resourceRef')),
    ...[
      ...lenientList(spec, 'resourceRefs'),
      ...lenientList(spec, 'crossplane', 'resourceRefs'),
    ].map(ref => nameOf(ref, object.word('metadata', 'namespace'))),
  ];
}

export function trimCustom(object: Fields): CustomData {
  const status = object.at('status');
  const fields = status.keys().sort();
  const current = fields.filter(field => field !== 'conditions' && !PAST.test(field));
  const summaries = current.filter(field => STATE_FIELD.test(field));
  // `status.statuses.<reporter>.state`
  const reporters = current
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
      current
        .flatMap(field => lenientList(status, field).slice(0, MAX_PARTS))
        .flatMap(part => lenientList(part, 'conditions')),
    ),
    hasStatus: status.has(),
    applied: worthFollowing(
      lenientList(status, 'inventory', 'entries').map(entry =>
        parseInventoryId(entry.string('id') ?? ''),
      ),
    ),
    composed: worthFollowing(composedOf(object)),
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

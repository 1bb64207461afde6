import type { Fields } from '../store/Fields';
import type { KindSpec } from '../store/KindSpec';
import type { Condition, GroupKind } from '../store/record';
import { trimConditions } from './conditions';

export interface CustomData {
  /** The words in `status` that sum it up, such as `phase: Failed`. */
  states: { field: string; value: string }[];
  message?: string;
  error?: string;
  /** Conditions one level down, as in a Gateway's listeners or a route's parents. */
  partConditions: Condition[];
  paused: boolean;
}

const STATE_FIELD = /^(phase|state|status|health)$|[a-z](Phase|State|Status|Health)$/;
const ERROR_FIELD = /^(error|errorMessage|failureMessage|failureReason)$/;
const MAX_PARTS = 16;

// Groups that end in k8s.io are Kubernetes's own, except those that are installed as CRDs.
const ADD_ON = /(^|\.)(gateway\.networking|snapshot\.storage|autoscaling)\.k8s\.io$/;

export function isCustomGroup(group: string): boolean {
  return group.includes('.') && (!group.endsWith('.k8s.io') || ADD_ON.test(group));
}

/** A custom resource may give any field any shape, so nothing in it is malformed. */
export function lenientList(object: Fields, ...path: string[]): Fields[] {
  return Array.isArray(object.raw(...path)) ? object.list(...path) : [];
}

export function trimCustom(object: Fields): CustomData {
  const status = object.at('status');
  const fields = status.keys().sort();
  const stateFields = fields.filter(field => STATE_FIELD.test(field));
  return {
    states: stateFields.flatMap(field => {
      const inner = status.keys(field).find(key => STATE_FIELD.test(key));
      const value = inner ? status.message(field, inner) : status.message(field);
      return value ? [{ field, value }] : [];
    }),
    message:
      status.message('message') ??
      status.message('reason') ??
      stateFields.map(field => status.message(field, 'message')).find(Boolean),
    error: fields
      .filter(field => ERROR_FIELD.test(field))
      .map(field => status.message(field) ?? status.message(field, 'message'))
      .find(Boolean),
    partConditions: trimConditions(
      fields
        .flatMap(field => lenientList(status, field).slice(0, MAX_PARTS))
        .flatMap(part => lenientList(part, 'conditions')),
    ),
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
    managers: true,
    cost: `A ${kind} is listed as not checked.`,
    trim: trimCustom,
  };
}

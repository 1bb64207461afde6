import { isoTime, releaseKind, withCheck, type Extension, type Tool } from '../../extension';
import { ACTIONS } from './actions';
import { operatorCommand } from './commands';
import { ANNOTATIONS, isDisabled, RESOURCE_SET, SUCCEEDED, type ResourceSet } from './kinds';
import { FLUX_OPERATOR_REASONS } from './reasons';
import { checkResourceSet, describeResourceSet } from './resourceSet';

const tool: Tool = {
  name: 'flux-operator',
  title: 'Flux Operator',
  releases: [releaseKind(RESOURCE_SET, describeResourceSet)],
  actions: ACTIONS,
  annotations: Object.values(ANNOTATIONS),
  finalizers: /^fluxcd\.controlplane\.io\/finalizer$/,

  history: (_, { record }) =>
    (record as ResourceSet).data.history.map(({ digest, result, firstAt }) => ({
      revision: digest,
      outcome: result === SUCCEEDED ? 'succeeded' : 'failed',
      at: isoTime(firstAt),
      description: result === SUCCEEDED ? undefined : result,
    })),
  keepsOnDeletion: ({ annotations, labels }) =>
    [annotations, labels].some(marks => isDisabled(marks[ANNOTATIONS.prune])),
  reapply: ({ id }) => ({
    advice: 'Reconcile to create it again now.',
    command: operatorCommand('reconcile', id),
    action: 'reconcile',
  }),
  falseSuccessAdvice: ({ record }) =>
    (record as ResourceSet).data.wait
      ? 'Flux Operator will notice only at its next run.'
      : 'Set spec.wait to true if others should wait for its workloads.',
};

const fluxOperator: Extension = {
  name: 'flux-operator',
  tools: [tool],
  kinds: [withCheck(RESOURCE_SET, checkResourceSet)],
  reasons: FLUX_OPERATOR_REASONS,
};

export default fluxOperator;

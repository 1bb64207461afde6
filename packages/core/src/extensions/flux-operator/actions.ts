import { named, type ActionContext, type Proposal, type Tool } from '../../extension';
import { ANNOTATIONS, isDisabled } from './kinds';

const REQUESTED_AT = 'reconcile.fluxcd.io/requestedAt';
const PRUNES = 'Flux Operator deletes the objects that it applied earlier and no longer renders.';

export const ACTIONS: Tool['actions'] = {
  reconcile,
  suspend: context => setSuspended(context, true),
  resume: context => setSuspended(context, false),
};

function annotation({ object }: ActionContext, key: string): string | undefined {
  return object.string('metadata', 'annotations', key);
}

function reconcile(context: ActionContext): Proposal {
  const { name, now } = context;
  const mark = annotation(context, REQUESTED_AT);
  if (isDisabled(annotation(context, ANNOTATIONS.reconcile))) {
    return {
      mark,
      refusal: 'It is suspended, so Flux Operator would ignore the request. Resume it first.',
    };
  }
  return {
    mark,
    steps: [`Ask Flux Operator to reconcile ${named(name)}.`, PRUNES],
    patch: { metadata: { annotations: { [REQUESTED_AT]: new Date(now).toISOString() } } },
    done: `Flux Operator was asked to reconcile ${named(name)}.`,
  };
}

function setSuspended(context: ActionContext, suspend: boolean): Proposal {
  const { name, object, now } = context;
  const mark = isDisabled(annotation(context, ANNOTATIONS.reconcile));
  if (mark === suspend) {
    return { mark, refusal: suspend ? 'It is suspended already.' : 'It is not suspended.' };
  }
  const applier = object
    .list('metadata', 'managedFields')
    .filter(entry =>
      entry.has('fieldsV1', 'f:metadata', 'f:annotations', `f:${ANNOTATIONS.reconcile}`),
    )
    .filter(entry => entry.string('operation') === 'Apply')
    .map(entry => entry.string('manager') ?? '')
    .find(manager => !manager.startsWith('kubectl'));
  if (applier) {
    return {
      mark,
      refusal: `${applier} sets ${ANNOTATIONS.reconcile}, and would undo this. Change it in Git.`,
    };
  }
  // A change of this annotation alone does not start a run.
  const annotations = suspend
    ? { [ANNOTATIONS.reconcile]: 'disabled' }
    : { [ANNOTATIONS.reconcile]: null, [REQUESTED_AT]: new Date(now).toISOString() };
  return {
    mark,
    basis: object.number('metadata', 'generation'),
    steps: suspend
      ? [
          `Suspend ${named(name)}: Flux Operator applies no change to it until it is resumed.`,
          'Its workloads keep running, and releases that it applies are not suspended.',
        ]
      : [`Resume ${named(name)}: Flux Operator reconciles it at once.`, PRUNES],
    patch: { metadata: { annotations } },
    done: `${named(name)} is ${suspend ? 'suspended' : 'resumed'}.`,
  };
}

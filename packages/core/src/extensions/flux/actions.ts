import {
  named,
  present,
  type ActionContext,
  type Fields,
  type Proposal,
  type Tool,
} from '../../extension';
import { hasOpenRequest, planFetches, requestOf } from './actionsOnSources';
import { FLUX_ANNOTATIONS, HELM_RELEASE, KUSTOMIZATION } from './kinds';
import { MESSAGES } from './messages';

const RESET_AT = 'reconcile.fluxcd.io/resetAt';
const FORCE_AT = 'reconcile.fluxcd.io/forceAt';

/** The field managers that apply what Git or a chart says, again and again. */
const APPLIERS = ['kustomize-controller', 'helm-controller', 'argocd-controller', 'flux-operator'];

const SUSPENDED = 'The release is suspended, so Flux would ignore the request. Resume it first.';
const REQUESTED =
  'Flux was asked to reconcile this release less than a minute ago, and has not answered yet.';

export const FLUX_ACTIONS: Tool['actions'] = {
  reconcile,
  retry,
  suspend: context => setSuspended(context, true),
  resume: context => setSuspended(context, false),
};

async function reconcile(context: ActionContext): Promise<Proposal> {
  const { name, object } = context;
  const refusal = stallOf(context)
    ? 'The release has run out of retries, and a reconcile would not try again. Use retry.'
    : undefined;
  const running = condition(object, 'Reconciling')?.string('message') ?? '';
  const isBusy = MESSAGES.runningHelm.test(running) || MESSAGES.runningHealthChecks.test(running);
  const step = `Ask Flux to reconcile ${named(name)}${isBusy ? ', once its current run has ended' : ''}.`;
  return request(context, { refusal, step, annotations: [] });
}

async function retry(context: ActionContext): Promise<Proposal> {
  const { name } = context;
  const stall = stallOf(context);
  const refusal = retryRefusal(context, stall);
  // With nothing to roll back to, Flux stays stalled unless an upgrade is forced.
  const forces = stall === 'MissingRollbackTarget';
  const step = `Reset the failure counts of ${named(name)}, and ${
    forces ? 'force one upgrade' : 'let Flux install or upgrade it again'
  }.`;
  return request(context, {
    refusal,
    step,
    annotations: [RESET_AT, ...(forces ? [FORCE_AT] : [])],
  });
}

function retryRefusal({ name, object }: ActionContext, stall?: string): string | undefined {
  if (name.kind !== HELM_RELEASE.kind)
    return 'Flux retries a Kustomization by itself. Use reconcile.';
  if (object.string('apiVersion')?.endsWith('/v2beta1')) {
    return 'Retries can be reset only since Flux 2.2. Suspend it and resume it instead.';
  }
  return stall ? undefined : 'The release has not run out of retries. Use reconcile.';
}

async function request(
  context: ActionContext,
  { refusal, step, annotations }: { refusal?: string; step: string; annotations: string[] },
): Promise<Proposal> {
  const { name, object, now } = context;
  const mark = requestOf(object);
  if (object.isTrue('spec', 'suspend')) return { mark, refusal: SUSPENDED };
  if (refusal) return { mark, refusal };
  if (hasOpenRequest(object, now)) return { mark, refusal: REQUESTED };
  const fetches = await planFetches(context);
  if ('refusal' in fetches) return { mark, ...fetches };

  // Flux uses `resetAt` and `forceAt` only where they equal a new `requestedAt`.
  const keys = [FLUX_ANNOTATIONS.requestedAt, ...annotations];
  const at = new Date(now).toISOString();
  return {
    mark,
    steps: [...fetches.steps, step, ...deletions(context)],
    prepare: fetches.run,
    patch: { metadata: { annotations: Object.fromEntries(keys.map(key => [key, at])) } },
    done: `Flux was asked to reconcile ${named(name)}.`,
  };
}

async function setSuspended(context: ActionContext, suspend: boolean): Promise<Proposal> {
  const { name, object } = context;
  const mark = object.isTrue('spec', 'suspend');
  if (mark === suspend) {
    return {
      mark,
      refusal: suspend ? 'The release is already suspended.' : 'The release is not suspended.',
    };
  }
  const undoer = await whoUndoesSuspend(context);
  if (undoer) {
    const refusal = `${undoer} sets spec.suspend to ${mark}, and would undo this. Change it in Git.`;
    return { mark, refusal };
  }
  return {
    mark,
    basis: object.number('metadata', 'generation'),
    steps: suspend
      ? [
          `Suspend ${named(name)}: Flux applies no change to it until it is resumed.`,
          'Its workloads keep running, and releases that it applies are not suspended.',
        ]
      : [`Resume ${named(name)}: Flux applies its newest revision at once.`, ...deletions(context)],
    patch: { spec: { suspend: suspend || null } },
    done: `${named(name)} is ${suspend ? 'suspended' : 'resumed'}.`,
  };
}

/** What a run may delete. Flux does that at every run, but a person who starts one must know. */
function deletions({ name, object }: ActionContext): string[] {
  if (name.kind === HELM_RELEASE.kind) {
    return present([
      'If that leads to an upgrade, Helm deletes the objects that the chart no longer renders.',
      object.isTrue('spec', 'upgrade', 'force') &&
        'spec.upgrade.force is on: Helm replaces objects instead of patching them.',
    ]);
  }
  return present([
    object.isTrue('spec', 'prune') &&
      'spec.prune is on: Flux deletes the objects that it applied earlier and that are no longer in the source.',
    object.isTrue('spec', 'force') &&
      'spec.force is on: Flux deletes and recreates any object whose immutable fields have changed.',
  ]);
}

async function whoUndoesSuspend({ object, client }: ActionContext): Promise<string | undefined> {
  const manager = object
    .list('metadata', 'managedFields')
    .filter(entry => entry.has('fieldsV1', 'f:spec', 'f:suspend'))
    .map(entry => entry.string('manager') ?? '')
    .find(name => APPLIERS.includes(name));
  if (manager !== 'kustomize-controller') return manager;

  const { group, kind } = KUSTOMIZATION;
  const setting = (key: string): string | undefined =>
    (
      object.string('metadata', 'annotations', `${group}/${key}`) ??
      object.string('metadata', 'labels', `${group}/${key}`)
    )?.toLowerCase();
  if (setting('reconcile') === 'disabled') return undefined;
  if (['ignore', 'ifnotpresent'].includes(setting('ssa') ?? '')) return undefined;

  const [namespace, name] = [setting('namespace'), setting('name')];
  if (!namespace || !name) return manager;
  const parent = { group, kind, namespace, name };
  // A parent that cannot be read is assumed to be active.
  const spec = await client.get(parent).then(
    found => (found ? (found.spec as { suspend?: boolean } | undefined) : { suspend: true }),
    () => undefined,
  );
  return spec?.suspend ? undefined : named(parent);
}

/** The reason, where a HelmRelease has given up on its current spec. */
function stallOf({ name, object }: ActionContext): string | undefined {
  if (name.kind !== HELM_RELEASE.kind) return undefined;
  const stalled = condition(object, 'Stalled');
  const reason = stalled?.string('reason') ?? '';
  if (['RetriesExceeded', 'MissingRollbackTarget'].includes(reason)) {
    const generation = stalled?.number('observedGeneration') ?? Infinity;
    return generation >= (object.number('metadata', 'generation') ?? 0) ? reason : undefined;
  }
  // Before Flux 2.2 there is no Stalled.
  const ready = condition(object, 'Ready', 'False')?.string('message');
  return MESSAGES.retriesExhausted.test(ready ?? '') ? 'RetriesExceeded' : undefined;
}

function condition(object: Fields, type: string, status = 'True'): Fields | undefined {
  return object
    .list('status', 'conditions')
    .find(each => each.string('type') === type && each.string('status') === status);
}

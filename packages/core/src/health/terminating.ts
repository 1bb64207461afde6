import type { ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { gist, listed, named, sinceWords } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { inProgress, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

/** What Kubernetes waits for, by its finalizer. Removing one would leave those objects behind. */
const WAITS = new Map([
  [
    'kubernetes.io/pvc-protection',
    'A Pod still uses it. Remove that Pod, and the deletion ends by itself.',
  ],
  [
    'kubernetes.io/pv-protection',
    'A claim is still bound to it. The deletion ends by itself once that claim is gone.',
  ],
  [
    'foregroundDeletion',
    'Kubernetes waits for the objects that it owns. Find the one that is left, often a Pod on a dead node, and the deletion ends once that is gone.',
  ],
  [
    'customresourcecleanup.apiextensions.k8s.io',
    'Kubernetes waits for the objects of this kind. Find those that are left, and bring back the controller that clears their finalizers.',
  ],
]);

/** Whether Kubernetes still waits for other objects, so that no finalizer is known to be stuck. */
export function waitsForOthers({ finalizers }: ObjectRecord): boolean {
  return finalizers.some(name => WAITS.has(name));
}

/** What holds an object that is being deleted, and what frees it. Undefined if nothing is seen to. */
function describeHold(
  view: View,
  object: ObjectRecord,
): Required<Pick<Problem, 'summary' | 'advice' | 'command'>> | undefined {
  const terminating = `${named(object)} has been terminating${sinceWords(object.deletedAt)}`;
  // A Namespace says in its conditions what is left in it.
  const left = object.conditions.find(
    ({ type, status }) => status === 'True' && /^Namespace/.test(type),
  );
  if (object.finalizers.length === 0) {
    if (!left) return undefined;
    return {
      summary: `${terminating}: ${gist(left.message)}.`,
      ...(left.type.includes('Discovery')
        ? {
            advice:
              'An APIService does not answer, so its objects cannot be listed: fix or delete it.',
            command: kubectlIn({ cluster: object.cluster }, 'get', 'apiservices'),
          }
        : {
            advice: 'Free the objects that are left in it: each waits for a controller of its own.',
            command: kubectl('describe', object),
          }),
    };
  }
  const writer = object.managers
    .map(({ manager }) => manager)
    .find(name => !view.kinds.isApplier(name));
  const summary = `${terminating}, held by the finalizer ${listed(object.finalizers)}.`;
  const [wait] = object.finalizers.flatMap(name => WAITS.get(name) ?? []);
  return {
    summary,
    advice:
      wait ??
      `Check that the controller that clears this finalizer${writer ? `, probably ${writer},` : ''} runs, and read its log. If it is gone, bring it back and let it finish. Remove the finalizer by hand only as a last resort: that skips its clean-up.`,
    command: kubectl('describe', object),
  };
}

export function terminatingProblem(judging: Judging, object: ObjectRecord): Problem {
  const deleting = inProgress(REASONS.Deleting, `${named(object)} is being deleted.`, [object]);
  const hold = describeHold(judging.view, object);
  if (!hold) return deleting;
  const problem = afterGrace(judging, {
    ...hold,
    status: 'failing',
    reason: REASONS.StuckFinalizer,
    sameAs: `${object.kind}/${object.finalizers}`,
    affected: 1,
    path: [object],
    since: object.deletedAt,
    conditions: reported(
      object,
      ...object.conditions.filter(({ type }) => /^Namespace/.test(type)),
    ),
    events: judging.view.warnings(object, object.deletedAt),
    grace: 'deletion',
  });
  return problem.status === 'failing'
    ? problem
    : { ...deleting, countsAt: problem.countsAt, grace: 'deletion' };
}

import type { ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { gist, listed, named, sinceWords } from '../util/words';
import { afterGrace, type Judging } from './Judging';
import { kubectl, kubectlIn } from './kubectl';
import { inProgress, problemOf, reported, type Problem } from './Problem';
import { REASONS } from './reasons';

/** What Kubernetes waits for, by its finalizer. Removing one would leave those objects behind. */
const WAITS = new Map([
  [
    'kubernetes.io/pvc-protection',
    'A Pod still uses the claim. Remove that Pod, and the deletion finishes.',
  ],
  [
    'kubernetes.io/pv-protection',
    'A claim is still bound to the volume. The deletion finishes once that claim is gone.',
  ],
  [
    'foregroundDeletion',
    'Kubernetes is waiting until the object’s dependents are deleted. Find the one that is left, often a Pod on a dead node.',
  ],
  [
    'customresourcecleanup.apiextensions.k8s.io',
    'Kubernetes is waiting until all objects of this kind are deleted. Find those that are left, and restore the controller that clears their finalizers.',
  ],
]);

/** Whether Kubernetes still waits for other objects, so that no finalizer is known to be stuck. */
export function waitsForOthers({ finalizers }: ObjectRecord): boolean {
  return finalizers.some(name => WAITS.has(name));
}

/** What blocks the deletion of an object, and how to unblock it. Undefined if nothing visible does. */
function describeBlocker(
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
            advice:
              'Look at the objects that are left in the namespace: each is waiting for a controller to clear its finalizer.',
            command: kubectl('describe', object),
          }),
    };
  }
  const writer = object.managers
    .map(({ manager }) => manager)
    .find(name => !view.kinds.isApplier(name));
  const summary = `${terminating}, blocked by the finalizer ${listed(object.finalizers)}.`;
  const [wait] = object.finalizers.flatMap(name => WAITS.get(name) ?? []);
  return {
    summary,
    advice:
      wait ??
      `Check that the controller that clears this finalizer${writer ? `, probably ${writer},` : ''} is running, and read its log. If it is gone, reinstall it and let it finish. Remove the finalizer by hand only as a last resort: that skips its clean-up.`,
    command: kubectl('describe', object),
  };
}

export function terminatingProblem(judging: Judging, object: ObjectRecord): Problem {
  const deleting = inProgress(REASONS.Deleting, `${named(object)} is being deleted.`, [object]);
  const blocker = describeBlocker(judging.view, object);
  if (!blocker) return deleting;
  const problem = afterGrace(
    judging,
    problemOf(REASONS.StuckFinalizer, {
      ...blocker,
      sameAs: `${object.kind}/${object.finalizers}`,
      affected: 1,
      path: [object],
      since: object.deletedAt,
      conditions: reported(
        object,
        ...object.conditions.filter(({ type }) => /^Namespace/.test(type)),
      ),
      events: judging.view.warnings(object, object.deletedAt),
    }),
  );
  return problem.status === 'failing'
    ? problem
    : { ...deleting, countsAt: problem.countsAt, grace: 'deletion' };
}

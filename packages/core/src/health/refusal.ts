// The API server's refusals read the same through every tool.
import type { View } from '../store/View';
import { gist } from '../util/words';
import { admissionRefusal, refusalOf, type Refusal } from './admission';
import { REFUSALS } from './messages';
import { REASONS } from './reasons';
import { unservedKind } from './unservedKind';

/** Where an object was refused. */
interface Place {
  /** Empty where that cluster is not watched. */
  cluster: string;
  namespace: string;
  /** The object's kind, where the tool names it. */
  kind?: string;
}

const KNOWN: [pattern: RegExp, describe: (match: RegExpExecArray) => Refusal][] = [
  [
    REFUSALS.immutableField,
    ([, field]) =>
      refusalOf(
        REASONS.ImmutableField,
        `${field ?? 'a field'} cannot be changed after the object is created (field is immutable)`,
        field === 'spec.template'
          ? 'A Job cannot be changed. Delete the old Job, give the new one another name, or turn on forced replacement for it.'
          : 'Revert that change, or give the object a new name. You can also delete the object so that it is recreated, but its Pods stop in the meantime.',
      ),
  ],
  [
    REFUSALS.immutableStatefulSet,
    () =>
      refusalOf(
        REASONS.ImmutableField,
        'a field of the StatefulSet cannot be changed after it is created (field is immutable)',
        'Revert that change, or delete the StatefulSet with --cascade=orphan so that it is recreated. That leaves its Pods running.',
      ),
  ],
  [
    REFUSALS.annotationsTooLong,
    () =>
      refusalOf(
        REASONS.AnnotationsTooLong,
        'it is too large for the annotation that a client-side apply adds',
      ),
  ],
  [
    REFUSALS.notInProject,
    ([, project]) =>
      refusalOf(
        REASONS.NotPermitted,
        `the project ${project} does not permit it`,
        `Allow its kind or namespace in the project ${project}, or take the object out of this release.`,
      ),
  ],
  [REFUSALS.namespaceNotSet, () => refusalOf(REASONS.NamespaceNotSet, 'it has no namespace')],
  [
    REFUSALS.userCannot,
    ([, user, verb, resource]) =>
      refusalOf(
        REASONS.ApplyForbidden,
        `${user} may not ${verb} ${resource}`,
        `Grant ${user} that permission, or take the object out of this release.`,
      ),
  ],
  [
    REFUSALS.namespaceNotFound,
    ([, namespace]) =>
      refusalOf(
        REASONS.NamespaceMissing,
        `the namespace ${namespace} does not exist`,
        `Add the Namespace ${namespace} to this release, or to one that comes before it.`,
      ),
  ],
  [
    REFUSALS.ownedByAnother,
    ([, object]) =>
      refusalOf(
        REASONS.OwnershipConflict,
        `${object} exists already and belongs to something else`,
      ),
  ],
];

/** Why an apply was refused, where the message is of a kind that is known. */
export function readRefusal(view: View, place: Place, message: string): Refusal | undefined {
  const known = KNOWN.flatMap(([pattern, describe]) => {
    const match = pattern.exec(message);
    return match ? [describe(match)] : [];
  });
  const refusal =
    unservedKind(view, place, message) ?? admissionRefusal(view, place, message) ?? known[0];
  // An object in a cluster that is not watched has no ref.
  return refusal && !place.cluster ? { ...refusal, path: [] } : refusal;
}

/** The same, or else the message itself. */
export function explainRefusal(view: View, place: Place, message: string): Refusal {
  return (
    readRefusal(view, place, message) ??
    (REFUSALS.invalid.test(message)
      ? refusalOf(
          REASONS.ApplyRefused,
          `the API server refuses it: ${gist(message)}`,
          'Correct that field in the manifest. "kubectl apply --dry-run=server" shows the same error before you commit.',
        )
      : refusalOf(
          REASONS.ApplyRefused,
          `of an error: ${gist(message)}`,
          'If the error repeats, read the controller’s log.',
        ))
  );
}

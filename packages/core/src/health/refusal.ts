// The API server's refusals read the same through every tool.
import type { View } from '../store/View';
import { gist } from '../util/words';
import { admissionRefusal, type Refusal } from './admission';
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

const KNOWN: [pattern: RegExp, describe: (match: RegExpExecArray) => Omit<Refusal, 'path'>][] = [
  [
    /(?:is invalid: ([\w.[\]]+):.*)?field is immutable/s,
    ([, field]) => ({
      reason: REASONS.ImmutableField,
      why: `the change touches ${field ?? 'a field'}, which cannot be changed on an object that exists (field is immutable)`,
      advice:
        field === 'spec.template'
          ? 'A Job cannot be changed: delete the old one, give the new one another name, or let the tool replace it by force.'
          : 'Revert that change, or give the object a new name. Deleting it so that it is made anew also works, but stops what it runs meanwhile.',
    }),
  ],
  [
    /updates to statefulset spec for fields/,
    () => ({
      reason: REASONS.ImmutableField,
      why: 'the change touches a field of a StatefulSet that cannot be changed (field is immutable)',
      advice:
        'Revert that change, or delete the StatefulSet with --cascade=orphan, which leaves its Pods running, so that it is made anew.',
    }),
  ],
  [
    /metadata\.annotations: Too long/,
    () => ({
      reason: REASONS.AnnotationsTooLong,
      why: 'it is too large for the annotation that a client-side apply adds',
      advice: 'Apply it server-side: in Argo CD, with the sync option ServerSideApply=true.',
    }),
  ],
  [
    /not permitted in project '?([\w.-]+)/,
    ([, project]) => ({
      reason: REASONS.NotPermitted,
      why: `the project ${project} does not permit it`,
      advice: `Allow its kind or namespace in the project ${project}, or take it out of this release.`,
    }),
  ],
  [
    /namespace not specified/,
    () => ({
      reason: REASONS.NamespaceNotSet,
      why: 'it has no namespace',
      advice: 'Set its metadata.namespace, or the release’s target namespace.',
    }),
  ],
  [
    /User "([^"]+)" cannot (\w+) resource "([^"]+)"/,
    ([, user, verb, resource]) => ({
      reason: REASONS.ApplyForbidden,
      why: `${user} may not ${verb} ${resource}`,
      advice: `Grant ${user} that right, or take the object out of this release.`,
    }),
  ],
  [
    /namespaces? "([^"]+)" not found/,
    ([, namespace]) => ({
      reason: REASONS.NamespaceMissing,
      why: `the namespace ${namespace} does not exist`,
      advice: `Add the Namespace ${namespace} to this release, or to one that comes before it.`,
    }),
  ],
  [
    /(\w+ "[^"]+") in namespace "[^"]*" exists and cannot be imported/,
    ([, object]) => ({
      reason: REASONS.OwnershipConflict,
      why: `${object} exists already and belongs to something else`,
      advice:
        'Remove it from its other owner, or give it this release’s meta.helm.sh annotations to adopt it.',
    }),
  ],
];

/** Why an apply was refused, where the message is of a kind that is known. */
export function readRefusal(view: View, place: Place, message: string): Refusal | undefined {
  const known = KNOWN.flatMap(([pattern, describe]) => {
    const match = pattern.exec(message);
    return match ? [{ ...describe(match), path: [] }] : [];
  });
  const refusal =
    unservedKind(view, place, message) ?? admissionRefusal(view, place, message) ?? known[0];
  // An object in a cluster that is not watched has no ref.
  return refusal && !place.cluster ? { ...refusal, path: [] } : refusal;
}

/** The same, or else the message itself. */
export function explainRefusal(view: View, place: Place, message: string): Refusal {
  const invalid = /invalid|forbidden|unknown field|not declared|validat|decod/i.test(message);
  return (
    readRefusal(view, place, message) ?? {
      reason: REASONS.ApplyRefused,
      why: invalid
        ? `the API server refuses it: ${gist(message)}`
        : `of an error: ${gist(message)}`,
      advice: invalid
        ? 'Correct the field that the message names. A server-side dry run shows the same before you commit.'
        : 'If it is not a passing error of the API server, read the controller’s log.',
      path: [],
    }
  );
}

// Argo CD's objects as people save them one at a time.
import { lenientList } from '../../kinds/custom';
import { Fields } from '../../store/Fields';
import { isKind, type GroupKind, type RawObject } from '../../store/record';
import { gist, listed } from '../../util/words';
import { APPLICATION, APPLICATION_SET } from './kinds';

/** `argocd app get -o json` and `argocd appset get -o json` print neither apiVersion nor kind. */
export function typeByShape(raw: RawObject): { apiVersion: string; kind: string } | undefined {
  const spec = new Fields(raw.spec);
  const apiVersion = `${APPLICATION.group}/v1alpha1`;
  if (spec.has('destination') && spec.has('project')) return { apiVersion, kind: APPLICATION.kind };
  if (spec.has('generators') && spec.has('template')) {
    return { apiVersion, kind: APPLICATION_SET.kind };
  }
  return undefined;
}

/** What each ApplicationSet tells, where a dump has none of the Applications. */
export function notesOnGenerators<T extends { kind: GroupKind; raw: RawObject }>(
  objects: T[],
): (T & { note: string })[] {
  if (objects.some(({ kind }) => isKind(kind, APPLICATION))) return [];
  return objects
    .filter(({ kind }) => isKind(kind, APPLICATION_SET))
    .map(object => {
      const status = new Fields(object.raw.status);
      const names = lenientList(status, 'resources').flatMap(each => each.string('name') ?? []);
      const error = lenientList(status, 'conditions').find(
        each => each.string('type') === 'ErrorOccurred' && each.string('status') === 'True',
      );
      const reports = error ? `It reports an error: ${gist(error.message('message'))}. ` : '';
      const which = names.length > 0 ? ` (${listed(names)})` : '';
      const note = `${reports}Its Applications${which} are not in the dump, so their status is unknown. Add applications.${APPLICATION.group} to it.`;
      return { ...object, note };
    });
}

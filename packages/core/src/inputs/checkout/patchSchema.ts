// For a merge patch, kustomize loads the schema of Kubernetes, which takes five times as long as the
// rest of a build. That schema says nothing of custom resources, so their patches get an empty one.
import { Fields } from '../../store/Fields';
import { groupOf, isCustomGroup } from '../../store/record';

export const EMPTY_SCHEMA = JSON.stringify({ definitions: {} });

/** Whether a patch, given as its documents, may be merged into an object of a built-in kind. */
export function needsSchema(documents: unknown[], target: Fields): boolean {
  if (isCustomGroup(target.string('group') ?? '')) return false;
  return documents.some(document => {
    const patch = new Fields(document);
    const keepsItsKind = !target.has() || target.string('kind') === patch.string('kind');
    const isCustom = keepsItsKind && isCustomGroup(groupOf(patch.string('apiVersion') ?? ''));
    return !Array.isArray(document) && !isCustom;
  });
}

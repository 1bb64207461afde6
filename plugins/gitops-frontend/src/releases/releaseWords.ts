import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { toolName } from '../common/words';

/** `Flux HelmRelease in shop` */
export function describeRelease({ tool, kind, namespace, slice }: PortalRelease): string {
  const what = toolName(tool) === kind ? `${kind} release` : `${toolName(tool)} ${kind}`;
  return `${slice ? 'Part of ' : ''}${what} in ${namespace}`;
}

/** Things to know about a release that change no status. */
export function notesOf({ notes, notChecked }: PortalRelease): string[] {
  return notChecked.length > 0 ? [...notes, `Not checked: ${notChecked.join(', ')}.`] : notes;
}

import type { PortalRelease } from '@gitops-health/plugin-gitops-common';

/** Things to know about a release that change no status. */
export function notesOf({ notes, notChecked }: PortalRelease): string[] {
  return notChecked.length > 0 ? [...notes, `Not checked: ${notChecked.join(', ')}.`] : notes;
}

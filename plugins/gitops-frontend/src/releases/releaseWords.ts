import type { PortalRelease } from '@gitops-health/plugin-gitops-common';

/** `Flux HelmRelease in shop` */
export function describeRelease({ toolTitle, kind, namespace, slice }: PortalRelease): string {
  const what = toolTitle === kind ? `${kind} release` : `${toolTitle} ${kind}`;
  return `${what} in ${namespace}${slice ? ' (shared)' : ''}`;
}

/** A release goes by the cluster that it deploys into, also where a hub manages it. */
export function clusterOfRelease({ destination, cluster }: PortalRelease): string {
  return destination ?? cluster;
}

/** Things to know about a release that change no status. */
export function notesOf({ notes, notChecked }: PortalRelease): string[] {
  return notChecked.length > 0 ? [...notes, `Not checked: ${notChecked.join(', ')}.`] : notes;
}

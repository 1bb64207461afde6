import { Registry } from '@gitops-health/core';

export const TOOLS: string[] = [
  ...new Set(new Registry().releaseKinds.map(({ tool }) => tool)),
].sort();

/** The kinds of release that have an object of their own. The others are known by their workloads. */
export const OWN_OBJECT_KINDS: string[] = new Registry().releaseKinds
  .filter(({ isObject }) => isObject)
  .map(({ kind }) => kind);

import { RELEASE_KINDS } from '@gitops-health/core';

export const TOOLS: string[] = [...new Set(RELEASE_KINDS.map(({ tool }) => tool))].sort();

/** The kinds of release that have an object of their own. The others are known by their workloads. */
export const OWN_OBJECT_KINDS: string[] = RELEASE_KINDS.filter(({ isObject }) => isObject).map(
  ({ kind }) => kind,
);

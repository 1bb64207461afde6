import type { LogEvidence } from '@gitops-health/plugin-gitops-common';
import { createContext } from 'react';

/** The logs that are on the page now, by `logKey`. The reader may have chosen another run. */
export const ShownLogsContext = createContext(new Map<string, LogEvidence>());

export function logKey({ pod, container }: LogEvidence): string {
  return `${pod} ${container}`;
}

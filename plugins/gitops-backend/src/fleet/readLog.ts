import { toError } from '@backstage/errors';
import type { FleetService } from '@gitops-health/core';
import { parseRef, type Cause, type LogEvidence } from '@gitops-health/plugin-gitops-common';

/** Reads a log that a diagnosis names, and checks no permission. If that fails, `error` says why. */
export async function readLog(
  fleet: Pick<FleetService, 'readLog'>,
  { pod, container, previous }: LogEvidence,
  tailLines?: number,
): Promise<LogEvidence> {
  const { cluster = '', namespace = '', name = '' } = parseRef(pod) ?? {};
  try {
    const request = { namespace, pod: name, container, previous, tailLines };
    return { pod, container, previous, lines: await fleet.readLog(cluster, request) };
  } catch (error) {
    return { pod, container, previous, error: toError(error).message };
  }
}

/** The logs of a cause, each with the line that best tells why. It checks no permission. */
export function readExcerpts(
  fleet: Pick<FleetService, 'readExcerpt'>,
  { logs, exitCode }: Cause,
): Promise<LogEvidence[]> {
  return Promise.all(logs.map(log => fleet.readExcerpt(log, exitCode !== undefined)));
}

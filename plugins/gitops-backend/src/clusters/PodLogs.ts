import { toError } from '@backstage/errors';
import { LogReader } from '@gitops-health/core';
import { parseRef, type LogEvidence } from '@gitops-health/plugin-gitops-common';
import type { ClusterRegistry } from './ClusterRegistry';

/** Reads the logs that a diagnosis names: bounded, cached and masked. It checks no permission. */
export class PodLogs {
  private readonly reader: LogReader;

  constructor(clusters: Pick<ClusterRegistry, 'logSource'>) {
    this.reader = new LogReader(cluster => clusters.logSource(cluster));
  }

  /** Never throws: where there are no lines, `error` says why. */
  async read({ pod, container, previous }: LogEvidence, tailLines?: number): Promise<LogEvidence> {
    const { cluster = '', namespace = '', name = '' } = parseRef(pod) ?? {};
    try {
      const request = { namespace, pod: name, container, previous, tailLines };
      const { lines } = await this.reader.read(cluster, request);
      return { pod, container, previous, lines };
    } catch (error) {
      return { pod, container, previous, error: toError(error).message };
    }
  }
}

import { planAction, runAction } from '../actions';
import type { Registry } from '../fleet/Registry';
import { ClusterError, LogReader } from '../inputs';
import { openWriteCredential } from '../inputs/api/writeCredential';
import type { ClientOf } from '../release/actions';
import type { Clusters } from './Clusters';
import type { ClusterAnswer, FleetService } from './FleetService';

type DirectCalls = Pick<
  FleetService,
  'tools' | 'checkWriteCredential' | 'readLog' | 'readExcerpt' | 'planAction' | 'runAction'
>;

/** The calls that need no verdict. Logs and actions go to the cluster. */
export function directCalls(registry: Registry, clusters: Clusters): DirectCalls {
  const logs = new LogReader(name => clusters.opened.get(name)?.logs);
  const clientOf: ClientOf = name => clusters.opened.get(name)?.writer;
  return {
    tools: async () => ({
      tools: Object.fromEntries(registry.tools.map(({ name, title }) => [name, title])),
      releaseKinds: registry.releaseKinds,
      reasons: registry.reasons.map(({ code, status, meaning }) => ({ code, status, meaning })),
    }),
    checkWriteCredential: async credential => void (await openWriteCredential(credential)),
    readLog: async (cluster, request) => (await logs.read(cluster, request)).lines,
    readExcerpt: (log, hasExited) => logs.excerpt(log, hasExited),
    planAction: request => toAnswer(planAction({ ...request, clientOf, registry })),
    runAction: (request, token) => toAnswer(runAction({ ...request, clientOf, registry }, token)),
  };
}

async function toAnswer<T>(request: Promise<T>): Promise<ClusterAnswer<T>> {
  try {
    return { value: await request };
  } catch (error) {
    if (!(error instanceof ClusterError)) throw error;
    return { error: { message: error.message, status: error.status } };
  }
}

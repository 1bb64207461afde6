import type { View } from '../store/View';
import { shellCommand, type Command } from '../util/shell';

/**
 * Every command leaves the core through here, so that none runs against whichever context is current.
 * `unwatched` is the name by which the release knows a destination that is not watched.
 */
export function copyable(
  view: View,
  { line, cluster, contextFlag }: Command,
  unwatched?: string,
): { command: string; commandCluster?: string } {
  const { context, file } = view.kubeconfigOf(cluster) ?? {};
  if (!context || !contextFlag) return { command: line, commandCluster: cluster || unwatched };
  const flags = shellCommand(contextFlag, context, ...(file ? ['--kubeconfig', file] : []));
  return { command: `${line} ${flags}` };
}

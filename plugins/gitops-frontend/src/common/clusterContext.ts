import type { PortalCluster } from '@gitops-health/plugin-gitops-common';
import { createContext, useContext } from 'react';

/** The clusters of the displayed data. */
export const ClustersContext = createContext<PortalCluster[]>([]);

export function useCluster(name: string | undefined): PortalCluster | undefined {
  return useContext(ClustersContext).find(cluster => cluster.name === name);
}

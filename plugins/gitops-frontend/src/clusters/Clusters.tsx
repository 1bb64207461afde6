import { Answer } from '../common/Answer';
import { Code, Panel } from '../common/layout';
import { useLive } from '../data/useLive';
import { ClusterCard } from './ClusterCard';

const MOST_CAUSES = 200;

export function Clusters(): JSX.Element {
  const unknown = useLive('/v1/causes', { query: { status: ['unknown'], limit: MOST_CAUSES } });
  return (
    <Answer live={useLive('/v1/clusters', {})} what="the clusters">
      {({ clusters, tools }) =>
        clusters.length === 0 ? (
          <Panel>
            No cluster is watched. Add one under <Code>gitopsHealth.clusters</Code> or{' '}
            <Code>kubernetes.clusterLocatorMethods</Code> in the portal's configuration.
          </Panel>
        ) : (
          clusters.map(cluster => (
            <ClusterCard
              key={cluster.name}
              cluster={cluster}
              tools={tools}
              unknown={unknown.data?.groups ?? []}
            />
          ))
        )
      }
    </Answer>
  );
}

import { useEntity } from '@backstage/plugin-catalog-react';
import { ANNOTATIONS, type NoMatch } from '@gitops-health/plugin-gitops-common';
import { useContext } from 'react';
import { ClustersContext } from '../common/clusterContext';
import { CommandBlock } from '../common/CommandBlock';
import { Code, Muted, Panel, Part, Section, Stack } from '../common/layout';
import { ObjectName } from '../common/names';
import { clusterOf } from '../common/words';

function Example({ release }: { release: string }): JSX.Element {
  return (
    <CommandBlock
      noun="annotation"
      text={`metadata:\n  annotations:\n    ${ANNOTATIONS.releases}: ${release}`}
    />
  );
}

/** For an entity with none of the annotations. Backstage's empty state has no real value in its example, and poor contrast. */
export function AnnotationHint(): JSX.Element {
  const { name } = useEntity().entity.metadata;
  return (
    <Section title="Missing annotation">
      <Panel>
        <Part label="List this entity's releases in its catalog file">
          <Example release={`Application/argocd/${name}, production:HelmRelease/${name}/${name}`} />
          <span>
            <Code>{ANNOTATIONS.argoAppName}</Code>, <Code>{ANNOTATIONS.argoAppSelector}</Code> and{' '}
            <Code>{ANNOTATIONS.kubernetesId}</Code> work too, as the Argo CD and Kubernetes plugins
            read them.
          </span>
        </Part>
      </Panel>
    </Section>
  );
}

/** What was searched for, where, and which releases have similar names. */
export function NoReleases({ noMatch }: { noMatch?: NoMatch }): JSX.Element {
  const { lookedFor = [], clusters = [], nearest = [] } = noMatch ?? {};
  const isBlind = useContext(ClustersContext).some(
    ({ state, synced }) => state === 'unreachable' || !synced,
  );
  // The annotation may well be right.
  if (isBlind) return <span>This entity's releases will show once every cluster can be read.</span>;
  return (
    <Stack>
      <strong>No release matches this entity.</strong>
      {lookedFor.length === 0 ? (
        <span>
          Neither this entity nor its parts have an annotation that names a release. Add{' '}
          <Code>{ANNOTATIONS.releases}</Code> to the components that are deployed.
        </span>
      ) : (
        <Part label={`Searched for (clusters: ${clusters.join(', ') || 'none'})`}>
          {lookedFor.map(({ annotation, value }) => (
            <Code key={`${annotation} ${value}`}>
              {annotation}: {value}
            </Code>
          ))}
        </Part>
      )}
      {nearest.length > 0 && (
        <Part label="Releases with similar names">
          {nearest.map(ref => (
            <span key={ref}>
              <ObjectName object={ref} isRelease /> <Muted>in {clusterOf(ref)}</Muted>
            </span>
          ))}
        </Part>
      )}
      {lookedFor.length > 0 && (
        <Part label="What to do">
          Check the annotation against the cluster, or name the release in the catalog file:
          <Example release={nearest[0] ?? '<cluster>:<Kind>/<namespace>/<name>'} />
        </Part>
      )}
    </Stack>
  );
}

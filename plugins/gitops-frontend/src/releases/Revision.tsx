import { useApiHolder } from '@backstage/core-plugin-api';
import { scmIntegrationsApiRef } from '@backstage/integration-react';
import { shortRevision, type PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Code, Muted } from '../common/layout';
import { Link } from '../common/Link';
import { commitUrl } from './commitUrl';

/** A revision in short, linked to its commit where that can be found. */
export function Revision(props: { revision: string; source?: string }): JSX.Element {
  const { revision, source } = props;
  const integrations = useApiHolder().get(scmIntegrationsApiRef);
  const url = integrations && source && commitUrl(integrations, source, revision);
  const text = <Code title={revision}>{shortRevision(revision)}</Code>;
  return url ? <Link to={url}>{text}</Link> : text;
}

/** What runs, and what is wanted where that is something else. */
export function Revisions({ release }: { release: PortalRelease }): JSX.Element {
  const { running, wanted } = release.revision;
  const source = release.source?.url;
  const differs = wanted && wanted !== running;
  if (!running && !wanted) return <Muted>No revision reported</Muted>;
  return (
    <>
      {differs && (
        <div>
          <Muted>desired </Muted>
          <Revision revision={wanted} source={source} />
        </div>
      )}
      <div>
        {differs && running && <Muted>running </Muted>}
        {running ? (
          <Revision revision={running} source={source} />
        ) : (
          <Muted>nothing deployed yet</Muted>
        )}
      </div>
    </>
  );
}

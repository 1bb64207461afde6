import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { Link } from '../common/Link';
import { useOptionalPath, useReleasePath, withQuery } from '../common/links';
import { LogLine } from '../diagnostics/LogLine';
import { diagnosticsRouteRef } from '../routes';

/** The sentence that says why a release is unhealthy, linked to the evidence. For entity pages. */
export function CauseLink({ release }: { release: PortalRelease }): JSX.Element {
  const tab = useOptionalPath(diagnosticsRouteRef);
  const releasePath = useReleasePath();
  const query = { cause: release.diagnosis?.id };
  const to = tab ? withQuery(tab, query) : releasePath(release.ref, query);
  const summary = release.diagnosis?.summary;
  return (
    <div>
      {to ? (
        <Link to={to} quiet>
          {summary}
        </Link>
      ) : (
        summary
      )}
      <LogLine of={release.diagnosis} />
    </div>
  );
}

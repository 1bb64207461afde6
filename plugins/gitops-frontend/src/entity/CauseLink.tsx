import { Link } from '@backstage/core-components';
import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { useOptionalPath, useReleasePath } from '../common/links';
import { LogLine } from '../diagnostics/LogLine';
import { diagnosticsRouteRef } from '../routes';

/** The sentence that says why a release is unhealthy, linked to the evidence. For entity pages. */
export function CauseLink({ release }: { release: PortalRelease }): JSX.Element {
  const tab = useOptionalPath(diagnosticsRouteRef);
  const releasePath = useReleasePath();
  const to = tab ?? releasePath(release.ref);
  const summary = release.diagnosis?.summary;
  return (
    <div>
      {to ? (
        <Link to={to} color="textPrimary" underline="always">
          {summary}
        </Link>
      ) : (
        summary
      )}
      <LogLine of={release.diagnosis} />
    </div>
  );
}

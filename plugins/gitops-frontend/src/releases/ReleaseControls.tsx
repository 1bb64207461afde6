import { LinkButton } from '@backstage/core-components';
import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import OpenInNewIcon from '@material-ui/icons/OpenInNew';
import { ActionButton } from '../actions/ActionHost';
import { Row } from '../common/layout';
import { webUrl } from '../common/links';

/** The actions that the reader may run, and the way to the tool's own UI. */
export function ReleaseControls({ release }: { release: PortalRelease }): JSX.Element | null {
  const url = webUrl(release.link?.url);
  if (!url && release.actions.length === 0) return null;
  return (
    <Row>
      {release.actions.map(name => (
        <ActionButton key={name} action={{ name, release: release.ref }} />
      ))}
      {url && (
        <LinkButton
          to={url}
          size="small"
          color="primary"
          style={{ textTransform: 'none' }}
          endIcon={<OpenInNewIcon />}
        >
          {release.link?.title}
        </LinkButton>
      )}
    </Row>
  );
}

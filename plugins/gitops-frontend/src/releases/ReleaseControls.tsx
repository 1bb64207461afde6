import type { PortalRelease } from '@gitops-health/plugin-gitops-common';
import { ActionButton, WithheldButtons } from '../actions/ActionHost';
import { Row, Stack } from '../common/layout';
import { Link } from '../common/Link';
import { webUrl } from '../common/links';

/** A release's actions, and the way to the tool's own UI. */
export function ReleaseControls({ release }: { release: PortalRelease }): JSX.Element | null {
  const { ref, actions, withheld, link } = release;
  const url = webUrl(link?.url);
  if (!url && !withheld && actions.length === 0) return null;
  return (
    <Stack gap={1}>
      {withheld && <WithheldButtons release={ref} withheld={withheld} />}
      {(url || actions.length > 0) && (
        <Row>
          {actions.map(name => (
            <ActionButton key={name} action={{ name, release: ref }} />
          ))}
          {url && <Link to={url}>{link?.title}</Link>}
        </Row>
      )}
    </Stack>
  );
}

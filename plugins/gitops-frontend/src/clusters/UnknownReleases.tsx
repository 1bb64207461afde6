import type { CauseGroup } from '@gitops-health/plugin-gitops-common';
import { Stack } from '../common/layout';
import { Reach } from '../diagnostics/Reach';

/** The releases that are unknown because of what the portal cannot see in a cluster. */
export function UnknownReleases(props: { cluster: string; groups: CauseGroup[] }): JSX.Element {
  const own = props.groups.filter(
    ({ cause: { shared } }) => shared?.type === 'cluster' && shared.name === props.cluster,
  );
  return (
    <>
      {own.map(({ cause, releases }) => (
        <Stack key={cause.id} gap={1}>
          {own.length > 1 && <span>{cause.summary}</span>}
          <Reach cause={cause} releases={releases} />
        </Stack>
      ))}
    </>
  );
}

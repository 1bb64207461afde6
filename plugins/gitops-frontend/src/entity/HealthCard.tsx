import { EntityInfoCard, useEntity } from '@backstage/plugin-catalog-react';
import {
  compareImpact,
  compareStatus,
  isGitOpsAvailable,
  type EntityResponse,
  type Finding,
  type PortalRelease,
} from '@gitops-health/plugin-gitops-common';
import Divider from '@material-ui/core/Divider';
import { Fragment } from 'react';
import { Muted, Row, Stack } from '../common/layout';
import { Link } from '../common/Link';
import { useOptionalPath } from '../common/links';
import { ClusterName } from '../common/names';
import { Notice } from '../common/Notice';
import { Root } from '../common/Root';
import { count } from '../common/words';
import { findingKey } from '../diagnostics/FindingCard';
import { findingsOn } from '../diagnostics/rootCauses';
import { ReleaseStatus } from '../releases/ReleaseStatus';
import { clusterOfRelease } from '../releases/releaseWords';
import { diagnosticsRouteRef, releasesRouteRef } from '../routes';
import { CauseLink } from './CauseLink';
import { describeCounts, EntityHealth, totalOf } from './EntityHealth';
import { NoReleases } from './NoReleases';

/** The releases of each cluster that they deploy into, worst first. */
function byCluster(releases: PortalRelease[]): [string, PortalRelease[]][] {
  const clusters = new Map<string, PortalRelease[]>();
  for (const release of releases) {
    const name = clusterOfRelease(release);
    clusters.set(name, [...(clusters.get(name) ?? []), release]);
  }
  for (const held of clusters.values()) {
    held.sort(
      (a, b) =>
        compareStatus(a.status, b.status) ||
        compareImpact(a.diagnosis?.impact, b.diagnosis?.impact),
    );
  }
  return [...clusters];
}

function Verdict(props: {
  cluster: string;
  releases: PortalRelease[];
  findings: Finding[];
  /** The cluster may have more releases than these. */
  isPartial: boolean;
}): JSX.Element {
  const { cluster, releases } = props;
  const [worst] = releases;
  const related = worst.diagnosis ? findingsOn(worst.diagnosis, props.findings) : [];
  const alike = releases.filter(release => release.status === worst.status).length;
  return (
    <Row gap={2}>
      <div style={{ flex: '0 0 160px', alignSelf: 'start' }}>
        <ClusterName name={cluster} />
        {releases.length > 1 && !props.isPartial && (
          <Muted>
            {alike} of {releases.length} {worst.status}
          </Muted>
        )}
      </div>
      <div style={{ flex: '1 1 240px', minWidth: 0 }}>
        <Stack gap={0.5}>
          <ReleaseStatus release={worst} />
          {worst.diagnosis && <CauseLink release={worst} />}
          {related.map(finding => (
            <Notice key={findingKey(finding)} severity="warning">
              {finding.message}
            </Notice>
          ))}
        </Stack>
      </div>
    </Row>
  );
}

function Verdicts({ health }: { health: EntityResponse }): JSX.Element {
  const { releases, findings, noMatch } = health;
  const releasesTab = useOptionalPath(releasesRouteRef);
  const diagnosticsTab = useOptionalPath(diagnosticsRouteRef);
  const isPartial = Boolean(health.omitted);
  if (releases.length === 0) return <NoReleases noMatch={noMatch} />;
  return (
    <Stack gap={1.5}>
      {byCluster(releases).map(([cluster, held]) => (
        <Fragment key={cluster}>
          <Verdict cluster={cluster} releases={held} findings={findings} isPartial={isPartial} />
          <Divider />
        </Fragment>
      ))}
      <Row gap={3}>
        {releasesTab && <Link to={releasesTab}>{count(totalOf(health), 'release')}</Link>}
        {isPartial && <Muted>{describeCounts(health)}</Muted>}
        {diagnosticsTab && findings.length > 0 && (
          <Link to={diagnosticsTab}>
            {isPartial ? 'Findings' : count(findings.length, 'finding')}
          </Link>
        )}
      </Row>
    </Stack>
  );
}

export function HealthCard(): JSX.Element {
  const { entity } = useEntity();
  return (
    <EntityInfoCard title="Release health">
      <Root>
        {isGitOpsAvailable(entity) ? (
          <EntityHealth paging="hidden">{health => <Verdicts health={health} />}</EntityHealth>
        ) : (
          <NoReleases />
        )}
      </Root>
    </EntityInfoCard>
  );
}

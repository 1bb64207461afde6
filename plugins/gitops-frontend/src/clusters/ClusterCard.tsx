import type {
  CauseGroup,
  ClustersResponse,
  CoverageGap,
  CoverageState,
  KindCoverage,
  Status,
} from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { useState } from 'react';
import { CommandBlock } from '../common/CommandBlock';
import { Facts } from '../common/Facts';
import { Folded } from '../common/Folded';
import { Code, Muted, Part, Row, Stack } from '../common/layout';
import { Link } from '../common/Link';
import { useOptionalPath, withQuery } from '../common/links';
import { StatusCard, StatusLabel, Tag } from '../common/StatusLabel';
import { TextButton } from '../common/TextButton';
import { formatTime, Time } from '../common/Time';
import { count } from '../common/words';
import { rootRouteRef } from '../routes';
import { UnknownReleases } from './UnknownReleases';

type Cluster = ClustersResponse['clusters'][number];

const COVERAGE_LABELS: Record<CoverageState, string> = {
  current: 'Read',
  'not-served': 'Not installed',
  pending: 'Being read',
  stale: 'Watch lost',
  forbidden: 'Forbidden',
  'not-read': 'Not read',
};

function stateOf({ state, synced, gaps }: Cluster): { look: Status; word: string } {
  if (state === 'dump') return { look: 'suspended', word: 'Saved state' };
  if (state === 'unreachable') return { look: 'failing', word: 'Unreachable' };
  if (state === 'connecting' || !synced) return { look: 'progressing', word: 'Connecting' };
  return gaps.some(gap => gap.state !== 'not-read')
    ? { look: 'blocked', word: 'Partly visible' }
    : { look: 'healthy', word: 'Connected' };
}

function kindName({ kind, namespace }: KindCoverage): string {
  return namespace ? `${kind} in ${namespace}` : kind;
}

function Gap({ gap }: { gap: CoverageGap }): JSX.Element {
  return (
    <Stack gap={0.5}>
      <Row>
        <strong>{kindName(gap)}</strong>
        <Tag alarm={gap.state === 'forbidden'}>{COVERAGE_LABELS[gap.state]}</Tag>
        <span>{gap.cost}</span>
      </Row>
      {gap.message && <Muted>{gap.message}</Muted>}
      {gap.rule && (
        <>
          <Muted>Add this rule to the portal's role:</Muted>
          <CommandBlock text={gap.rule.trimEnd()} noun="rule" />
        </>
      )}
    </Stack>
  );
}

function Kinds({ kinds }: Pick<Cluster, 'kinds'>): JSX.Element {
  const [open, setOpen] = useState(false);
  const byState = Object.entries(COVERAGE_LABELS).map(([state, word]) => [
    word,
    kinds.flatMap(kind => (kind.state === state ? kindName(kind) : [])).join(', '),
  ]);
  return (
    <Stack gap={1}>
      <TextButton expanded={open} onClick={() => setOpen(!open)}>
        {open ? 'Hide' : 'Show'} the state of all {count(kinds.length, 'resource kind')}
      </TextButton>
      {open && <Facts facts={Object.fromEntries(byState)} />}
    </Stack>
  );
}

/** What was found in a cluster, what is not visible, the effect of that, and what to add. */
export function ClusterCard({
  cluster,
  tools,
  unknown,
}: {
  cluster: Cluster;
  tools: ClustersResponse['tools'];
  /** The causes of the releases that are unknown, in any cluster. */
  unknown: CauseGroup[];
}): JSX.Element {
  const { name, asOf, gaps, unwatchedDestinations, skipped } = cluster;
  const { look, word } = stateOf(cluster);
  const root = useOptionalPath(rootRouteRef);
  const releases = Object.entries(cluster.releases).map(([tool, amount]) => [
    tools[tool],
    <Link key={tool} to={withQuery(`${root}/releases`, { cluster: name, tool })}>
      {count(amount, 'release')}
    </Link>,
  ]);

  return (
    <StatusCard status={look}>
      <Box p={2}>
        <Stack>
          <Row gap={1.5}>
            <Box component="h2" m={0} fontSize={18}>
              {name}
            </Box>
            <StatusLabel status={look}>{word}</StatusLabel>
            {cluster.demo && <Tag>Demo, with made-up data</Tag>}
          </Row>
          {cluster.message && <div>{cluster.message}</div>}
          <Facts
            facts={{
              Environment: cluster.environment,
              ...(cluster.state === 'dump'
                ? { Saved: asOf && formatTime(asOf) }
                : { 'Last contact': asOf ? <Time at={asOf} /> : 'Never' }),
              ...(releases.length > 0 ? Object.fromEntries(releases) : { Releases: 'None found' }),
            }}
          />
          {gaps.length > 0 && (
            <Part label="Not visible to the portal">
              <Folded items={gaps} limit={3} gap={2} keyOf={gap => `${gap.group} ${kindName(gap)}`}>
                {gap => <Gap gap={gap} />}
              </Folded>
            </Part>
          )}
          <UnknownReleases cluster={name} groups={unknown} />
          {unwatchedDestinations.length > 0 && (
            <Part label="Deploys into clusters that are not watched">
              {unwatchedDestinations.map(({ alias, releases: amount }) => (
                <Stack key={alias} gap={1.5}>
                  <span>
                    The workloads of {count(amount, 'release')} in cluster <Code>{alias}</Code> are
                    not visible. Add that cluster to <Code>gitopsHealth.clusters</Code>. If it is
                    there under another name, add this alias:
                  </span>
                  <CommandBlock text={`aliases: [${JSON.stringify(alias)}]`} noun="alias" />
                  <UnknownReleases cluster={alias} groups={unknown} />
                </Stack>
              ))}
            </Part>
          )}
          {skipped.length > 0 && (
            <Part label="Objects that could not be read">
              <Folded items={skipped} limit={3} keyOf={({ object }) => object}>
                {({ object, message }) => (
                  <>
                    <Code>{object}</Code>: {message}
                  </>
                )}
              </Folded>
            </Part>
          )}
          {cluster.kinds.length > 0 && <Kinds kinds={cluster.kinds} />}
        </Stack>
      </Box>
    </StatusCard>
  );
}

import {
  typedCommit,
  type CommitState,
  type Status,
  type Whereabouts,
} from '@gitops-health/plugin-gitops-common';
import { Loading } from '../common/Answer';
import { DataTable, type Column } from '../common/DataTable';
import { Muted, Section } from '../common/layout';
import { ClusterName, ReleaseLink } from '../common/names';
import { StatusLabel } from '../common/StatusLabel';
import { Time } from '../common/Time';
import { capitalize, count } from '../common/words';
import { useLive } from '../data/useLive';

const LOOKS: Record<CommitState, Status> = {
  failed: 'failing',
  deploying: 'progressing',
  pending: 'blocked',
  reverted: 'outdated',
  live: 'healthy',
  unknown: 'unknown',
  'not-affected': 'suspended',
};

const COLUMNS: Column<Whereabouts>[] = [
  {
    title: 'State',
    width: 150,
    render: ({ state }) => (
      <StatusLabel status={LOOKS[state]}>{capitalize(state.replace('-', ' '))}</StatusLabel>
    ),
  },
  { title: 'Release', width: '20%', render: ({ ref }) => <ReleaseLink release={ref} /> },
  {
    title: 'Cluster',
    width: '15%',
    render: ({ cluster, destination }) => <ClusterName name={destination ?? cluster} />,
  },
  {
    title: 'Since',
    width: 130,
    render: ({ since, cluster }) => since && <Time at={since} cluster={cluster} />,
  },
  { title: 'Details', render: ({ detail }) => detail },
];

/** Whether a search is for a commit, a version, or an image with its tag. */
export function isRevision(text: string): boolean {
  return typedCommit(text) !== undefined || /^v?\d+(\.\d+)+\S*$|^\S+:\w[\w.-]*$/.test(text);
}

/** How far a commit or an image has come in each release. */
export function WhereIs({ rev }: { rev: string }): JSX.Element {
  const { data, error } = useLive('/v1/where', { query: { rev } });
  if (error && !data) return <Muted>The portal could not find out where {rev} is.</Muted>;
  if (!data) return <Loading what={`where ${rev} is`} />;
  const { releases, total, reading, notAffected } = data;
  const remarks = [
    total + reading + notAffected === 0 && 'No release that you can see is known to have it.',
    total > releases.length && `These are the worst ${releases.length} of ${total}.`,
    reading > 0 && `Git is still being read for ${count(reading, 'release')}.`,
    notAffected > 0 &&
      `It does not affect ${count(notAffected, total > 0 ? 'other release' : 'release')}.`,
  ];
  return (
    <Section title={`Where ${rev} is`}>
      {total > 0 && (
        <DataTable
          label={`Where ${rev} is`}
          columns={COLUMNS}
          items={releases}
          keyOf={({ ref }) => ref}
        />
      )}
      <Muted>{remarks.filter(Boolean).join(' ')}</Muted>
    </Section>
  );
}

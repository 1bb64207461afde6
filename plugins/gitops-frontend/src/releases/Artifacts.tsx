import {
  artifactsOf,
  imageArtifact,
  type Drift,
  type PortalRelease,
} from '@gitops-health/plugin-gitops-common';
import { useTheme } from '@material-ui/core/styles';
import OlderIcon from '@material-ui/icons/ArrowDownward';
import NewerIcon from '@material-ui/icons/ArrowUpward';
import DifferentIcon from '@material-ui/icons/CompareArrows';
import { Folded } from '../common/Folded';
import { Code, Muted } from '../common/layout';

const RELATIONS = {
  older: { Icon: OlderIcon, words: 'Older than' },
  newer: { Icon: NewerIcon, words: 'Newer than' },
  different: { Icon: DifferentIcon, words: 'Differs from' },
};

function DriftNote({ drift }: { drift: Drift }): JSX.Element {
  const { Icon, words } = RELATIONS[drift.relation];
  const color = useTheme().palette.status.warning;
  return (
    <div style={{ fontSize: 13 }}>
      <Icon htmlColor={color} style={{ fontSize: 16, verticalAlign: 'text-bottom' }} />{' '}
      <strong>
        {words} {drift.environment}
      </strong>{' '}
      <Muted>({drift.version})</Muted>
    </div>
  );
}

/** A release's chart and images, first those that differ from the environment before. */
export function Artifacts({ release }: { release: PortalRelease }): JSX.Element {
  const rows = [...(release.comparison?.artifacts ?? artifactsOf(release))].sort(
    (a, b) => Number(Boolean(b.drift)) - Number(Boolean(a.drift)),
  );
  const previous = (release.previousImages ?? []).map(imageArtifact);
  if (rows.length === 0) return <Muted>No chart or image found</Muted>;
  return (
    <>
      <Folded items={rows} limit={3} gap={0.25} keyOf={({ full }) => full}>
        {({ type, name, version, full, drift }) => (
          <>
            {type === 'chart' && <Muted>chart </Muted>}
            {type === 'image' && previous.some(old => old.name === name) && <Muted>desired </Muted>}
            <Code title={full}>{type === 'chart' ? full : `${name}:${version}`}</Code>
            {drift && <DriftNote drift={drift} />}
          </>
        )}
      </Folded>
      {previous.map(({ name, version, full }) => (
        <div key={full}>
          <Muted>running </Muted>
          <Code title={full}>{`${name}:${version}`}</Code>
        </div>
      ))}
    </>
  );
}

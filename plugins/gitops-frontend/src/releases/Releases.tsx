import {
  compareStatus,
  worstStatus,
  type PortalRelease,
  type Status,
} from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import ButtonBase from '@material-ui/core/ButtonBase';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import ClosedIcon from '@material-ui/icons/ChevronRight';
import OpenIcon from '@material-ui/icons/ExpandMore';
import { DataTable, type Column } from '../common/DataTable';
import { Muted, Part, Row, Stack } from '../common/layout';
import { ClusterName, ReleaseLink } from '../common/names';
import { useUrlState } from '../common/useUrlState';
import { CauseLink } from '../entity/CauseLink';
import { Artifacts } from './Artifacts';
import { ReleaseControls } from './ReleaseControls';
import { ReleaseFacts } from './ReleaseFacts';
import { ReleaseStatus } from './ReleaseStatus';
import { clusterOfRelease, describeRelease, notesOf } from './releaseWords';
import { ResourceTree } from './ResourceTree';
import { Revisions } from './Revision';

const useStyles = makeStyles(theme => ({
  opener: {
    font: 'inherit',
    textAlign: 'left',
    alignItems: 'flex-start',
    verticalAlign: 'top',
    marginLeft: -6,
    borderRadius: theme.shape.borderRadius,
    '&:hover': { color: theme.palette.link },
  },
}));

function Opened({ release, entity }: { release: PortalRelease; entity: string }): JSX.Element {
  return (
    <Box border={1} borderColor="divider" borderRadius="borderRadius" p={1.5}>
      <Stack>
        <Row>
          <ReleaseLink release={release.ref}>Open this release's page</ReleaseLink>
        </Row>
        <ReleaseControls release={release} />
        <ReleaseFacts release={release} />
        {notesOf(release).map(note => (
          <Muted key={note}>{note}</Muted>
        ))}
        <Part label="Resources">
          <ResourceTree release={release.ref} entity={entity} />
        </Part>
      </Stack>
    </Box>
  );
}

/** An entity's releases side by side, in the order of the environments. */
export function Releases(props: { entity: string; releases: PortalRelease[] }): JSX.Element {
  const { entity, releases } = props;
  const classes = useStyles();
  const url = useUrlState();
  const open = url.get('open');

  const columns: Column<PortalRelease>[] = [
    {
      title: 'Release',
      width: '24%',
      render: release => (
        <ButtonBase
          className={classes.opener}
          aria-expanded={release.ref === open}
          onClick={() => url.set({ open: release.ref === open ? undefined : release.ref })}
        >
          {release.ref === open ? <OpenIcon fontSize="small" /> : <ClosedIcon fontSize="small" />}
          <span>
            <strong>{release.name}</strong>{' '}
            <Typography variant="srOnly">in {clusterOfRelease(release)},</Typography>
            <br />
            <Muted>{describeRelease(release)}</Muted>
          </span>
        </ButtonBase>
      ),
    },
    {
      title: 'Cluster',
      width: '14%',
      render: release => <ClusterName name={clusterOfRelease(release)} />,
    },
    { title: 'Status', width: '22%', render: release => <ReleaseStatus release={release} /> },
    { title: 'Revision', width: '17%', render: release => <Revisions release={release} /> },
    { title: 'Versions', render: release => <Artifacts release={release} /> },
  ];

  return (
    <DataTable
      label="Releases"
      columns={columns}
      items={sideBySide(releases)}
      keyOf={release => release.ref}
      below={release =>
        (release.diagnosis || release.ref === open) && (
          <Stack gap={1.5}>
            {release.diagnosis && <CauseLink release={release} />}
            {release.ref === open && <Opened release={release} entity={entity} />}
          </Stack>
        )
      }
    />
  );
}

/** Puts counterparts next to each other, still in the order of the environments. The worst come first. */
function sideBySide(releases: PortalRelease[]): PortalRelease[] {
  const families = new Set(releases.map(({ comparison }) => comparison?.family));
  const worstOf = (family: PortalRelease[]): Status => worstStatus(family.map(each => each.status));
  return [...families]
    .map(family => releases.filter(({ comparison }) => comparison?.family === family))
    .sort((a, b) => compareStatus(worstOf(a), worstOf(b)))
    .flat();
}

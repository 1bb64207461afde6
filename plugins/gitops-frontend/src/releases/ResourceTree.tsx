import type { ResourceNode, Status } from '@gitops-health/plugin-gitops-common';
import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import ClosedIcon from '@material-ui/icons/ChevronRight';
import OpenIcon from '@material-ui/icons/ExpandMore';
import { useState } from 'react';
import { Answer } from '../common/Answer';
import { Muted, Row, Stack } from '../common/layout';
import { ReleaseLink } from '../common/names';
import { StatusIcon, Tag } from '../common/StatusLabel';
import { TextButton } from '../common/TextButton';
import { count } from '../common/words';
import { useLive } from '../data/useLive';
import { PodLog } from '../diagnostics/PodLog';

// Up to this many objects, the whole tree starts open. Above it, only what is not ready does.
const OPEN_WHOLE_UP_TO = 40;

const STATES: Record<ResourceNode['state'], { look: Status; word: string }> = {
  ready: { look: 'healthy', word: 'Ready' },
  starting: { look: 'progressing', word: 'Starting' },
  failing: { look: 'failing', word: 'Failing' },
  suspended: { look: 'suspended', word: 'Suspended' },
  missing: { look: 'blocked', word: 'Missing' },
  'not-checked': { look: 'unknown', word: 'Not checked' },
};

const useStyles = makeStyles(theme => ({
  list: {
    listStyle: 'none',
    margin: 0,
    padding: 0,
    '& &': { marginLeft: 11, paddingLeft: 6, borderLeft: `1px solid ${theme.palette.divider}` },
  },
  line: { display: 'grid', gridTemplateColumns: '24px 20px minmax(0, 1fr)', alignItems: 'start' },
  icon: { paddingTop: 2 },
  text: { minHeight: 26 },
  toggle: { padding: 2, width: 24 },
  logs: { margin: theme.spacing(0.5, 0, 1) },
}));

function sizeOf(nodes: ResourceNode[]): number {
  return nodes.reduce((sum, node) => sum + 1 + sizeOf(node.children), 0);
}

function isUnhealthy(node: ResourceNode): boolean {
  return !['ready', 'not-checked'].includes(node.state) || node.children.some(isUnhealthy);
}

interface Tree {
  release: string;
  openWhole: boolean;
}

function Branch({ node, tree }: { node: ResourceNode; tree: Tree }): JSX.Element {
  const classes = useStyles();
  const [chosen, setOpen] = useState<boolean>();
  const [showsLogs, setShowsLogs] = useState(false);
  const open = chosen ?? (tree.openWhole || isUnhealthy(node));
  const { look, word } = STATES[node.state];
  const Toggle = open ? OpenIcon : ClosedIcon;

  return (
    <li>
      <div className={classes.line}>
        {node.children.length > 0 ? (
          <IconButton
            className={classes.toggle}
            aria-label={`What ${node.kind} ${node.name} owns`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Toggle fontSize="small" />
          </IconButton>
        ) : (
          <span />
        )}
        <span className={classes.icon}>
          <StatusIcon status={look} title={word} />
        </span>
        <Row className={classes.text}>
          <span title={node.ref}>
            <Muted>{node.kind}</Muted>{' '}
            {node.release ? <ReleaseLink release={node.ref} /> : node.name}
          </span>
          {node.hook && <Tag>hook</Tag>}
          {(node.detail || node.state !== 'ready') && <Muted>{node.detail ?? word}</Muted>}
          {Boolean(node.containers?.length) && (
            <TextButton
              label={`Log of ${node.name}`}
              expanded={showsLogs}
              onClick={() => setShowsLogs(!showsLogs)}
            >
              Log
            </TextButton>
          )}
        </Row>
      </div>
      {showsLogs && (
        <Stack gap={1} className={classes.logs}>
          {node.containers?.map(container => (
            <PodLog
              key={container}
              release={tree.release}
              log={{ pod: node.ref, container, previous: false }}
            />
          ))}
        </Stack>
      )}
      {open && node.children.length > 0 && <Branches nodes={node.children} tree={tree} />}
    </li>
  );
}

function Branches({ nodes, tree }: { nodes: ResourceNode[]; tree: Tree }): JSX.Element {
  return (
    <ul className={useStyles().list}>
      {nodes.map(node => (
        <Branch key={node.ref} node={node} tree={tree} />
      ))}
    </ul>
  );
}

/** A release's objects, down to Pods. With `entity`, only that entity's slice of them. */
export function ResourceTree(props: { release: string; entity?: string }): JSX.Element {
  const { release, entity } = props;
  const live = useLive('/v1/resources', { query: { ref: release, entity } });
  return (
    <Answer live={live} what="the resources">
      {({ resources, omitted }) => (
        <>
          {resources.length === 0 ? (
            <Muted>
              The release has applied nothing, or its objects are not visible to the portal.
            </Muted>
          ) : (
            <Branches
              nodes={resources}
              tree={{ release, openWhole: sizeOf(resources) <= OPEN_WHOLE_UP_TO }}
            />
          )}
          {omitted > 0 && (
            <Muted>
              Not shown: {count(omitted, 'more object')}. Unhealthy objects are listed first.
            </Muted>
          )}
        </>
      )}
    </Answer>
  );
}

import {
  parseRef,
  STATUSES,
  worstStatus,
  type GraphNode,
} from '@gitops-health/plugin-gitops-common';
import ButtonBase from '@material-ui/core/ButtonBase';
import { alpha, makeStyles } from '@material-ui/core/styles';
import classNames from 'classnames';
import type { CSSProperties } from 'react';
import { StatusIcon } from '../common/StatusLabel';
import { useStatusColor } from '../common/statusLook';
import { nameOf } from '../common/words';
import type { Box } from './layOut';
import type { Neighbourhood } from './Neighbourhood';
import { lookOf, marksOf } from './nodeLook';

const useStyles = makeStyles(theme => ({
  box: {
    position: 'absolute',
    display: 'block',
    boxSizing: 'border-box',
    padding: '4px 8px 0',
    font: 'inherit',
    textAlign: 'left',
    border: '1px solid',
    borderRadius: 6,
    '&[aria-pressed=true]': { boxShadow: `0 0 0 3px ${theme.palette.primary.main}` },
    outlineOffset: 3,
  },
  line: { display: 'block', overflow: 'hidden', whiteSpace: 'nowrap', textOverflow: 'ellipsis' },
  small: { fontSize: theme.typography.pxToRem(12), lineHeight: '18px' },
  marks: { position: 'absolute', top: -10, right: 6, display: 'flex', gap: 4 },
  mark: {
    padding: '0 5px',
    borderRadius: 8,
    fontSize: theme.typography.pxToRem(11),
    lineHeight: '15px',
    fontWeight: 'bold',
    whiteSpace: 'nowrap',
    color: theme.palette.background.paper,
    background: theme.palette.text.primary,
  },
  barrier: {
    padding: '0 4px',
    textAlign: 'center',
    '&&': { lineHeight: '22px' },
    borderRadius: 12,
    borderColor: theme.palette.textSubtle,
  },
}));

function placeOf({ x, y, width, height }: Box): CSSProperties {
  return { left: x, top: y, width, height };
}

export function BarrierBox({ box, label }: { box: Box; label: string }): JSX.Element {
  const classes = useStyles();
  return (
    <span
      className={classNames(classes.box, classes.barrier, classes.small, classes.line)}
      style={placeOf(box)}
      title={label}
    >
      {label.split(' of ')[0]}
    </span>
  );
}

export function NodeBox(props: {
  box: Box;
  node: GraphNode;
  neighbourhood: Neighbourhood;
  selected: boolean;
  onSelect(): void;
}): JSX.Element {
  const { node, neighbourhood } = props;
  const classes = useStyles();
  const { status, word } = lookOf(node);
  const color = useStatusColor(status);
  const onCausePath = neighbourhood.causePath.has(node.id);
  return (
    <ButtonBase
      className={classes.box}
      style={{
        ...placeOf(props.box),
        borderColor: color,
        borderWidth: onCausePath ? 2 : 1,
        borderStyle: node.type === 'missing' ? 'dashed' : 'solid',
        background: alpha(color, onCausePath ? 0.16 : 0.06),
      }}
      title={node.id}
      aria-pressed={props.selected}
      onClick={props.onSelect}
    >
      <strong className={classes.line}>{nameOf(node.id)}</strong>{' '}
      <span className={classNames(classes.line, classes.small)}>
        <StatusIcon status={status} /> {word}
      </span>{' '}
      <span className={classNames(classes.line, classes.small)}>{parseRef(node.id)?.kind}</span>{' '}
      <span className={classes.marks}>
        {marksOf(node, neighbourhood).map(mark => (
          <span key={mark} className={classes.mark}>
            {mark}{' '}
          </span>
        ))}
      </span>
    </ButtonBase>
  );
}

/** The nodes that a crowded stage has no room for, counted by status. */
export function FoldBox(props: { box: Box; nodes: GraphNode[]; onOpen(): void }): JSX.Element {
  const classes = useStyles();
  const statuses = props.nodes.map(node => lookOf(node).status);
  const tally = STATUSES.filter(status => statuses.includes(status))
    .map(status => `${statuses.filter(other => other === status).length} ${status}`)
    .join(', ');
  return (
    <ButtonBase
      className={classes.box}
      style={{
        ...placeOf(props.box),
        border: `3px double ${useStatusColor(worstStatus(statuses))}`,
      }}
      title={`${tally}. Opens the list.`}
      onClick={props.onOpen}
    >
      <strong className={classes.line}>{props.nodes.length} more</strong>{' '}
      <span className={classNames(classes.line, classes.small)}>{tally}</span>
    </ButtonBase>
  );
}

import { LogViewer } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import useMeasure from 'react-use/esm/useMeasure';

// The viewer needs a height. These are its own sizes, in pixels.
const TOOLBAR = 40;
const LINE = 20;
const GUTTER = 44;
const CHARACTER = 7.3;
const MOST_ROWS = 16;

const useStyles = makeStyles(theme => ({
  frame: {
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    overflow: 'hidden',
    overflowWrap: 'anywhere',
    '& a[href^="#line-"]': {
      width: GUTTER - 8,
      color: theme.palette.textSubtle,
      borderColor: theme.palette.divider,
    },
  },
  viewer: { '&&': { background: theme.palette.background.default } },
}));

/** Searchable log lines, in a frame no taller than they need. */
export function LogText({ lines }: { lines: string[] }): JSX.Element {
  const classes = useStyles();
  const [frame, { width }] = useMeasure<HTMLDivElement>();
  const perRow = Math.max(20, Math.floor((width - GUTTER - 16) / CHARACTER));
  const rows = lines.reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / perRow)), 0);
  return (
    <div
      ref={frame}
      className={classes.frame}
      style={{ height: TOOLBAR + LINE * Math.min(rows + 1, MOST_ROWS) }}
      data-testid="log"
    >
      <LogViewer text={lines.join('\n')} textWrap classes={{ root: classes.viewer }} />
    </div>
  );
}

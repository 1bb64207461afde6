import Paper from '@material-ui/core/Paper';
import { makeStyles } from '@material-ui/core/styles';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableHead from '@material-ui/core/TableHead';
import TableRow from '@material-ui/core/TableRow';
import { Fragment, type ReactNode } from 'react';
import { Label } from './layout';

const useStyles = makeStyles(theme => {
  const narrow = theme.breakpoints.down('sm');
  return {
    table: { tableLayout: 'fixed', [narrow]: { '&, & > tbody': { display: 'block' } } },
    head: { [narrow]: { display: 'none' } },
    row: {
      '&&&': { background: 'none' },
      borderTop: `1px solid ${theme.palette.divider}`,
      [narrow]: { display: 'block', padding: theme.spacing(1, 0) },
    },
    below: { '&&&': { background: 'none' }, [narrow]: { display: 'block' } },
    cell: {
      '&&': { padding: theme.spacing(1.5, 0, 1.5, 2), border: 0, lineHeight: 1.5 },
      '&&:last-child': { paddingRight: theme.spacing(2) },
      color: theme.palette.text.primary,
      verticalAlign: 'top',
      overflowWrap: 'anywhere',
      [narrow]: {
        '&&': { padding: theme.spacing(0.5, 2) },
        display: 'grid',
        gridTemplateColumns: '72px minmax(0, 1fr)',
        alignItems: 'baseline',
        '&::before': {
          content: 'attr(data-label)',
          color: theme.palette.textSubtle,
          fontSize: theme.typography.pxToRem(13),
        },
      },
    },
    belowCell: {
      '&&': { padding: theme.spacing(0, 2, 1.5), border: 0, lineHeight: 1.5 },
      color: theme.palette.text.primary,
      [narrow]: { display: 'block' },
    },
  };
});

export interface Column<Item> {
  title: string;
  width?: number | string;
  render(item: Item): ReactNode;
}

/**
 * A table whose rows become cards on a phone. Backstage's Table cannot do that, and closes its
 * open rows whenever new data comes.
 */
export function DataTable<Item>(props: {
  label: string;
  columns: Column<Item>[];
  items: Item[];
  keyOf(item: Item): string;
  /** What spans the table beneath an item's row, if anything. */
  below?(item: Item): ReactNode;
}): JSX.Element {
  const classes = useStyles();
  const { columns } = props;
  return (
    <Paper>
      <Table aria-label={props.label} className={classes.table}>
        <TableHead className={classes.head}>
          <TableRow>
            {columns.map(({ title, width }) => (
              <TableCell key={title} className={classes.cell} style={{ width }}>
                <Label component="span">{title}</Label>
              </TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {props.items.map(item => {
            const below = props.below?.(item);
            return (
              <Fragment key={props.keyOf(item)}>
                <TableRow className={classes.row}>
                  {columns.map(column => (
                    <TableCell
                      key={column.title}
                      className={classes.cell}
                      data-label={column.title}
                    >
                      <div>{column.render(item)}</div>
                    </TableCell>
                  ))}
                </TableRow>
                {below && (
                  <TableRow className={classes.below}>
                    <TableCell colSpan={columns.length} className={classes.belowCell}>
                      {below}
                    </TableCell>
                  </TableRow>
                )}
              </Fragment>
            );
          })}
        </TableBody>
      </Table>
    </Paper>
  );
}

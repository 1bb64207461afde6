import { STATUSES, type CausesResponse, type Status } from '@gitops-health/plugin-gitops-common';
import Chip from '@material-ui/core/Chip';
import NativeSelect from '@material-ui/core/NativeSelect';
import OutlinedInput from '@material-ui/core/OutlinedInput';
import { makeStyles } from '@material-ui/core/styles';
import CheckIcon from '@material-ui/icons/Check';
import { Stack } from '../common/layout';
import { StatusIcon } from '../common/StatusLabel';
import { TextButton } from '../common/TextButton';
import { SearchBox } from './SearchBox';
import { useFilters } from './useFilters';
import { useOwners } from './useOwners';

const useStyles = makeStyles(theme => ({
  controls: { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: theme.spacing(1) },
  select: {
    flex: '0 1 auto',
    maxWidth: 220,
    background: theme.palette.background.paper,
    fontSize: 14,
    height: 40,
    [theme.breakpoints.down('xs')]: {
      flex: '1 1 0',
      fontSize: 13,
      '& select': { paddingLeft: 8, paddingRight: '22px !important' },
      '& svg': { right: 0 },
    },
  },
  chip: {
    margin: 0,
    maxWidth: '100%',
    [theme.breakpoints.down('xs')]: { height: 28, fontSize: 12, '& > span': { padding: '0 6px' } },
    background: theme.palette.background.paper,
    '&[aria-pressed=true]': { boxShadow: `0 0 0 2px ${theme.palette.primary.main}` },
  },
}));

function Picker(props: {
  label: string;
  all: string;
  value?: string;
  options: Record<string, string>;
  onChange(value: string): void;
}): JSX.Element {
  const { value = '', options } = props;
  // A link may name what is not on offer. It must still show, or the list would be empty for no reason.
  const choices = { '': props.all, ...options, ...(value && { [value]: options[value] ?? value }) };
  return (
    <NativeSelect
      value={value}
      onChange={event => props.onChange(event.target.value)}
      variant="outlined"
      input={<OutlinedInput margin="dense" className={useStyles().select} />}
      inputProps={{ 'aria-label': props.label }}
    >
      {Object.entries(choices).map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </NativeSelect>
  );
}

function StatusChips({ counts }: Pick<CausesResponse, 'counts'>): JSX.Element {
  const classes = useStyles();
  const { filters, change } = useFilters();
  const chosen = filters.status?.split(',') ?? [];

  function toggle(status: Status): void {
    const next = STATUSES.filter(other => chosen.includes(other) !== (other === status));
    change({ status: next.join(',') });
  }

  return (
    <>
      {STATUSES.filter(status => counts[status] > 0 || chosen.includes(status)).map(status => (
        <Chip
          key={status}
          variant="outlined"
          className={classes.chip}
          aria-pressed={chosen.includes(status)}
          onClick={() => toggle(status)}
          label={
            <>
              <StatusIcon status={status} />{' '}
              <strong>{counts[status].toLocaleString('en-US')}</strong> {status}{' '}
              {chosen.includes(status) && <CheckIcon style={{ fontSize: 14, marginBottom: -2 }} />}
            </>
          }
        />
      ))}
    </>
  );
}

/** The search box and the filters. `overview` gives the clusters and tools to choose from, and the counts. */
export function FilterBar({ overview }: { overview?: CausesResponse }): JSX.Element {
  const classes = useStyles();
  const { filters, narrowed, change, clear } = useFilters();
  const owners = useOwners();
  const clusters = overview?.clusters.map(({ name }) => [name, name]) ?? [];

  return (
    <Stack gap={1.5}>
      <div className={classes.controls}>
        <SearchBox value={filters.q ?? ''} onChange={q => change({ q })} />
        <Picker
          label="Owner"
          all="Any owner"
          value={filters.owner}
          options={{ mine: 'Mine', ...owners }}
          onChange={owner => change({ owner })}
        />
        <Picker
          label="Cluster"
          all="Any cluster"
          value={filters.cluster}
          options={Object.fromEntries(clusters)}
          onChange={cluster => change({ cluster })}
        />
        <Picker
          label="Tool"
          all="Any tool"
          value={filters.tool}
          options={overview?.tools ?? {}}
          onChange={tool => change({ tool })}
        />
      </div>
      <div className={classes.controls}>
        {overview && <StatusChips counts={overview.counts} />}
        {(['namespace', 'pod'] as const)
          .filter(name => filters[name])
          .map(name => (
            <Chip
              key={name}
              variant="outlined"
              className={classes.chip}
              label={`${name === 'pod' ? 'Pod' : 'Namespace'}: ${filters[name]}`}
              title="Remove this filter"
              onClick={() => change({ [name]: undefined })}
              onDelete={() => change({ [name]: undefined })}
            />
          ))}
        {narrowed && <TextButton onClick={clear}>Clear filters</TextButton>}
      </div>
    </Stack>
  );
}

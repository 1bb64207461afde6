import { stripControlCharacters } from '@gitops-health/plugin-gitops-common';
import InputBase from '@material-ui/core/InputBase';
import { alpha, makeStyles } from '@material-ui/core/styles';
import SearchIcon from '@material-ui/icons/Search';
import classNames from 'classnames';
import { useLayoutEffect, useRef, useState } from 'react';
import { MONOSPACE, Muted } from '../common/layout';
import { count } from '../common/words';

const LOOKS_LIKE_ERROR = /\b(fatal|panic|error|\w*exception)\b/i;

const useStyles = makeStyles(theme => ({
  frame: {
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    background: theme.palette.background.default,
  },
  toolbar: {
    display: 'flex',
    alignItems: 'center',
    gap: theme.spacing(1),
    padding: theme.spacing(0, 1),
    whiteSpace: 'nowrap',
    borderBottom: `1px solid ${theme.palette.divider}`,
    '&:focus-within': { borderBottomColor: theme.palette.primary.main },
  },
  search: { flex: 1, fontSize: theme.typography.pxToRem(13) },
  lines: {
    maxHeight: 340,
    overflowY: 'auto',
    padding: theme.spacing(0.5, 0),
    fontFamily: MONOSPACE,
    fontSize: theme.typography.pxToRem(12),
    lineHeight: '19px',
  },
  line: {
    padding: '0 8px 0 24px',
    textIndent: -16,
    minHeight: 19,
    whiteSpace: 'pre-wrap',
    overflowWrap: 'anywhere',
  },
  error: { background: alpha(theme.palette.status.error, 0.14) },
}));

function Marked({ line, search }: { line: string; search: string }): JSX.Element {
  if (!search) return <>{line}</>;
  const pattern = new RegExp(`(${search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i');
  return (
    <>
      {line
        .split(pattern)
        .map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))}
    </>
  );
}

/**
 * Searchable log lines, scrolled to their end. Backstage's LogViewer turns host names in a log into
 * links, can hide the last lines when it wraps, and has buttons that a screen reader cannot name.
 */
export function LogText({ lines }: { lines: string[] }): JSX.Element {
  const classes = useStyles();
  const [search, setSearch] = useState('');
  const scroller = useRef<HTMLDivElement>(null);
  const shown = lines
    .map((line, number) => ({ number, text: stripControlCharacters(line) }))
    .filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));

  // Not on `lines` itself: each update brings a new array, and the reader may have scrolled up.
  const lastLine = lines.at(-1);
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [lines.length, lastLine, search]);

  return (
    <div className={classes.frame}>
      <div className={classes.toolbar}>
        <SearchIcon fontSize="small" color="action" />
        <InputBase
          className={classes.search}
          placeholder="Search the log"
          inputProps={{ 'aria-label': 'Search the log' }}
          value={search}
          onChange={event => setSearch(event.target.value)}
        />
        <span role="status">
          <Muted>
            {search && `${shown.length} of `}
            {count(lines.length, 'line')}
          </Muted>
        </span>
      </div>
      <div
        ref={scroller}
        className={classes.lines}
        role="group"
        aria-label="Log lines"
        // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must scroll it
        tabIndex={0}
      >
        {shown.map(({ number, text }) => (
          <div
            key={number}
            className={classNames(classes.line, LOOKS_LIKE_ERROR.test(text) && classes.error)}
          >
            <Marked line={text} search={search} />
          </div>
        ))}
      </div>
    </div>
  );
}

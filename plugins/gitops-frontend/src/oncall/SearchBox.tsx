import InputAdornment from '@material-ui/core/InputAdornment';
import OutlinedInput from '@material-ui/core/OutlinedInput';
import { useTheme } from '@material-ui/core/styles';
import SearchIcon from '@material-ui/icons/Search';
import { useEffect, useRef, useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';

const PAUSE_MS = 250;

export function SearchBox(props: { value: string; onChange(value: string): void }): JSX.Element {
  const { value, onChange } = props;
  const [text, setText] = useState(value);
  const sent = useRef(value);

  useDebounce(
    () => {
      if (text.trim() === sent.current) return;
      sent.current = text.trim();
      onChange(sent.current);
    },
    PAUSE_MS,
    [text],
  );
  // A value from elsewhere, such as a link, replaces the text. Our own echo must not: typing goes on.
  useEffect(() => {
    if (value === sent.current) return;
    sent.current = value;
    setText(value);
  }, [value]);

  return (
    <OutlinedInput
      type="search"
      margin="dense"
      style={{ flex: '1 1 420px', background: useTheme().palette.background.paper }}
      placeholder="Service, release, namespace, Pod, image or commit"
      inputProps={{
        'aria-label': 'Search releases',
        maxLength: 200,
        spellCheck: false,
        style: { textOverflow: 'ellipsis' },
      }}
      startAdornment={
        <InputAdornment position="start">
          <SearchIcon />
        </InputAdornment>
      }
      value={text}
      onChange={event => setText(event.target.value)}
    />
  );
}

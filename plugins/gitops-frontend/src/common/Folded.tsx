import { useState, type ReactNode } from 'react';
import { Stack } from './layout';
import { TextButton } from './TextButton';

/** A list that shows its first items, and the rest on request. */
export function Folded<Item>(props: {
  items: Item[];
  limit: number;
  gap?: number;
  keyOf(item: Item): string;
  children(item: Item): ReactNode;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  const hidden = props.items.length - props.limit;
  const folds = hidden > 1;
  const shown = folds && !open ? props.items.slice(0, props.limit) : props.items;
  return (
    <Stack gap={props.gap ?? 0.75}>
      <Stack component="ul" gap={props.gap ?? 0.75}>
        {shown.map(item => (
          <li key={props.keyOf(item)}>{props.children(item)}</li>
        ))}
      </Stack>
      {folds && (
        <TextButton expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Show fewer' : `Show ${hidden} more`}
        </TextButton>
      )}
    </Stack>
  );
}

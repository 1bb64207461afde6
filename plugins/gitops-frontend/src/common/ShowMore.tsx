import Button from '@material-ui/core/Button';
import type { LivePages } from '../data/useLive';
import { Muted, Row } from './layout';

/** Opens the next page of a list, where there is one. */
export function ShowMore(props: {
  live: LivePages<unknown>;
  progress?: string;
}): JSX.Element | null {
  if (!props.live.showMore) return null;
  return (
    <Row gap={2}>
      <Button
        variant="outlined"
        size="small"
        style={{ textTransform: 'none' }}
        onClick={props.live.showMore}
      >
        Show more
      </Button>
      {props.progress && <Muted>{props.progress}</Muted>}
    </Row>
  );
}

import Grid from '@material-ui/core/Grid';
import { Folded } from '../common/Folded';
import { Muted, Part } from '../common/layout';
import { byImportance } from './columns';
import type { Direction, Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';

const LABELS: Record<Direction, string> = { before: 'It waits for', after: 'Waiting for it' };

function Side(props: { id: string; hood: Neighbourhood; direction: Direction }): JSX.Element {
  const { id, hood, direction } = props;
  const compare = byImportance(hood);
  const neighbours = hood
    .neighbours(id, direction)
    .sort((a, b) => Number(b.enforced) - Number(a.enforced) || compare(a.node, b.node));
  return (
    <Grid item xs={12} md={6}>
      <Part label={LABELS[direction]}>
        {neighbours.length === 0 ? (
          <Muted>{hood.graph.truncated ? 'Nothing in the part on show.' : 'Nothing.'}</Muted>
        ) : (
          <Folded items={neighbours} limit={5} gap={1.5} keyOf={({ node }) => node.id}>
            {({ node, why, enforced }) => (
              <>
                <NodeLine node={node} hood={hood} />
                <Muted>
                  <strong>{enforced ? 'Enforced.' : 'Not enforced.'}</strong> {why}
                </Muted>
              </>
            )}
          </Folded>
        )}
      </Part>
    </Grid>
  );
}

/** What a release waits for and what waits for it, with the reason for each edge. */
export function Waits({ id, hood }: { id: string; hood: Neighbourhood }): JSX.Element {
  return (
    <Grid container spacing={2}>
      <Side id={id} hood={hood} direction="before" />
      <Side id={id} hood={hood} direction="after" />
    </Grid>
  );
}

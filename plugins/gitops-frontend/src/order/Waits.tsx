import Grid from '@material-ui/core/Grid';
import { Folded } from '../common/Folded';
import { Muted, Part } from '../common/layout';
import { byImportance } from './columns';
import type { Direction, Neighbourhood } from './Neighbourhood';
import { NodeLine } from './NodeLine';

const LABELS: Record<Direction, string> = {
  before: 'Earlier in the order',
  after: 'Later in the order',
};

function Side(props: {
  id: string;
  neighbourhood: Neighbourhood;
  direction: Direction;
}): JSX.Element {
  const { id, neighbourhood, direction } = props;
  const compare = byImportance(neighbourhood);
  const neighbours = neighbourhood
    .neighbours(id, direction)
    .sort((a, b) => Number(b.enforced) - Number(a.enforced) || compare(a.node, b.node));
  return (
    <Grid item xs={12} md={6}>
      <Part label={LABELS[direction]}>
        {neighbours.length === 0 ? (
          <Muted>
            {neighbourhood.graph.truncated
              ? 'Nothing in the part of the graph that is loaded.'
              : 'Nothing.'}
          </Muted>
        ) : (
          <Folded items={neighbours} limit={5} gap={1.5} keyOf={({ node }) => node.id}>
            {({ node, why, enforced }) => (
              <>
                <NodeLine node={node} neighbourhood={neighbourhood} />
                <Muted>
                  {why} {!enforced && 'This only sets the order: nothing is waiting for it.'}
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
export function Waits({
  id,
  neighbourhood,
}: {
  id: string;
  neighbourhood: Neighbourhood;
}): JSX.Element {
  return (
    <Grid container spacing={2}>
      <Side id={id} neighbourhood={neighbourhood} direction="before" />
      <Side id={id} neighbourhood={neighbourhood} direction="after" />
    </Grid>
  );
}

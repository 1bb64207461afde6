import { makeStyles, useTheme } from '@material-ui/core/styles';
import { useId, useLayoutEffect, useMemo, useRef, type SVGProps } from 'react';
import useMeasure from 'react-use/esm/useMeasure';
import { Label, Muted, Row, Stack } from '../common/layout';
import { columnsOf } from './columns';
import { BarrierBox, FoldBox, NodeBox } from './GraphBox';
import { layOut, type Box } from './layOut';
import type { Neighbourhood } from './Neighbourhood';

const useStyles = makeStyles({
  scroller: { overflowX: 'auto' },
  canvas: { position: 'relative' },
  heading: { position: 'absolute', top: 0, whiteSpace: 'nowrap' },
});

type Tone = 'plain' | 'selected' | 'cause';

function useStroke(): (tone: Tone, enforced?: boolean) => SVGProps<SVGPathElement> {
  const { palette } = useTheme();
  const colors = {
    plain: palette.status.aborted,
    selected: palette.primary.main,
    cause: palette.status.error,
  };
  const widths = { plain: 1.25, selected: 1.75, cause: 3.5 };
  return (tone, enforced = true) => ({
    fill: 'none',
    stroke: colors[tone],
    strokeWidth: widths[tone],
    strokeDasharray: enforced ? undefined : '5 4',
  });
}

function Legend({ showsCause, scrolls }: { showsCause: boolean; scrolls: boolean }): JSX.Element {
  const stroke = useStroke();
  const samples = {
    'The release on the right waits': stroke('plain'),
    'The release on the right does not wait': stroke('plain', false),
    ...(showsCause && { 'Path to the root cause': stroke('cause') }),
  };
  return (
    <Row gap={2.5}>
      {Object.entries(samples).map(([meaning, sample]) => (
        <Muted key={meaning}>
          <svg width={26} height={8} aria-hidden>
            <path d="M0 4H26" {...sample} />
          </svg>{' '}
          {meaning}
        </Muted>
      ))}
      {scrolls && <Muted>↔ Scroll sideways for more stages</Muted>}
    </Row>
  );
}

/** The stages from left to right. It scrolls sideways, and opens at the selected release. */
export function StageGraph(props: {
  neighbourhood: Neighbourhood;
  selected: string;
  onSelect(id: string): void;
  onOpenList(): void;
}): JSX.Element {
  const { neighbourhood, selected } = props;
  const classes = useStyles();
  const stroke = useStroke();
  const markerId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [frame, { width: room }] = useMeasure<HTMLDivElement>();
  const layout = useMemo(
    () => layOut(neighbourhood, columnsOf(neighbourhood, selected), room),
    [neighbourhood, selected, room],
  );
  const { width, height } = layout;

  const selectedBox = layout.boxes.find(box => box.id === selected);
  const [left, right] = selectedBox ? [selectedBox.x, selectedBox.x + selectedBox.width] : [0, 0];
  useLayoutEffect(() => {
    const view = scroller.current;
    if (view && (left < view.scrollLeft || right > view.scrollLeft + view.clientWidth)) {
      view.scrollLeft = (left + right - view.clientWidth) / 2;
    }
  }, [left, right]);

  function draw(box: Box): JSX.Element {
    const { id, node, folded = [] } = box;
    if (!node) return <FoldBox key={id} box={box} nodes={folded} onOpen={props.onOpenList} />;
    if (node.type === 'barrier') return <BarrierBox key={id} box={box} label={node.label} />;
    return (
      <NodeBox
        key={id}
        box={box}
        node={node}
        neighbourhood={neighbourhood}
        selected={id === selected}
        onSelect={() => props.onSelect(id)}
      />
    );
  }

  return (
    <div ref={frame}>
      <Stack gap={1.5}>
        <div ref={scroller} className={classes.scroller} role="group" aria-label="Dependency graph">
          <div className={classes.canvas} style={{ width, height }}>
            <svg width={width} height={height} aria-hidden style={{ display: 'block' }}>
              {(['plain', 'selected', 'cause'] as const).map(tone => (
                <marker
                  key={tone}
                  id={markerId + tone}
                  markerUnits="userSpaceOnUse"
                  markerWidth={10}
                  markerHeight={10}
                  refX={9}
                  refY={5}
                  orient="auto"
                >
                  <path d="M0 0L10 5L0 10Z" fill={stroke(tone).stroke} />
                </marker>
              ))}
              {layout.lines.map(({ key, path, edge, ends, onCausePath }) => {
                const quiet = ends.includes(selected) ? 'selected' : 'plain';
                const tone = onCausePath ? 'cause' : quiet;
                return (
                  <path
                    key={key}
                    d={path}
                    markerEnd={`url("#${markerId}${tone}")`}
                    {...stroke(tone, edge.enforced || onCausePath)}
                  >
                    <title>{edge.why}</title>
                  </path>
                );
              })}
            </svg>
            {layout.headings.map(({ title, x }) => (
              <div key={title} className={classes.heading} style={{ left: x }}>
                <Label component="span">{title}</Label>
              </div>
            ))}
            {layout.boxes.map(draw)}
          </div>
        </div>
        {layout.lines.length > 0 && (
          <Legend
            showsCause={layout.lines.some(line => line.onCausePath)}
            scrolls={room > 0 && width > room}
          />
        )}
      </Stack>
    </div>
  );
}

import type { GraphEdge, GraphNode } from '@gitops-health/plugin-gitops-common';
import type { Column } from './columns';
import { edgeKey, type Neighbourhood } from './Neighbourhood';

const NODE = { narrowest: 144, widest: 220, height: 68 };
const BARRIER = { width: 72, height: 24 };
const LANE_HEIGHT = 2;
const GAP = { x: 44, y: 13 };
const MARGIN = { x: 4, top: 32, bottom: 6 };
const LOOP = 40;
const LOOP_SHIFT = 14;
// An arrow stops short of its box, clear of the ring around a selected one.
const CLEARANCE = 3;

/** A node, the fold of a column, or a lane in which edges pass through a column. */
export interface Box {
  id: string;
  column: number;
  node?: GraphNode;
  folded?: GraphNode[];
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Line {
  key: string;
  path: string;
  edge: GraphEdge;
  ends: [string, string];
  onCausePath: boolean;
}

export interface Layout {
  width: number;
  height: number;
  headings: { title: string; x: number }[];
  boxes: Box[];
  lines: Line[];
}

interface Route {
  edge: GraphEdge;
  onCausePath: boolean;
  boxes: Box[];
}

const middle = (box: Box): number => box.y + box.height / 2;

function boxesOf({ key, nodes, folded, narrow }: Column, column: number, width: number): Box[] {
  const shape = { column, x: 0, y: 0, ...(narrow ? BARRIER : { width, height: NODE.height }) };
  const boxes: Box[] = nodes.map(node => ({ id: node.id, node, ...shape }));
  return folded.length > 0 ? [...boxes, { id: `fold ${key}`, folded, ...shape }] : boxes;
}

/** Adds a lane to each column that an edge passes, so that no line runs behind a box. */
function route(neighbourhood: Neighbourhood, grid: Box[][]): Route[] {
  const boxOf = new Map<string, Box>();
  for (const box of grid.flat()) {
    for (const { id } of box.folded ?? [box]) boxOf.set(id, box);
  }

  function lane(source: Box, column: number): Box {
    const id = `lane ${source.id} ${column}`;
    let box = boxOf.get(id);
    if (!box) {
      box = { ...grid[column][0], id, node: undefined, folded: undefined, height: LANE_HEIGHT };
      boxOf.set(id, box);
      grid[column].push(box);
    }
    return box;
  }

  const routes = new Map<string, Route>();
  for (const edge of neighbourhood.edges) {
    const [from, to] = [boxOf.get(edge.from), boxOf.get(edge.to)];
    if (!from || !to || (from === to && from.folded)) continue;
    const key = edgeKey(from.id, to.id);
    const onCausePath = neighbourhood.isOnCausePath(edge);
    // A parent has an edge to each child. Where that adds no order, it is listed but not drawn.
    if (
      !edge.enforced &&
      !onCausePath &&
      to.column > from.column + 1 &&
      neighbourhood.isImplied(edge)
    )
      continue;
    // Of several edges between two boxes, the one that says most is drawn.
    const drawn = routes.get(key);
    if (drawn?.onCausePath || (drawn?.edge.enforced && !onCausePath)) continue;
    const lanes: Box[] = [];
    for (let column = from.column + 1; column < to.column; column++) lanes.push(lane(from, column));
    routes.set(key, { edge, onCausePath, boxes: [from, ...lanes, to] });
  }
  return [...routes.values()];
}

/** Places each box near the mean height of what leads to it, which keeps crossings few. */
function place(grid: Box[][], routes: Route[]): void {
  const sources = new Map<Box, Box[]>();
  for (const { boxes } of routes) {
    boxes.slice(1).forEach((box, index) => {
      if (boxes[index].column < box.column) {
        sources.set(box, [...(sources.get(box) ?? []), boxes[index]]);
      }
    });
  }
  function pull(box: Box): number | undefined {
    const heights = sources.get(box)?.map(middle);
    return heights && heights.reduce((sum, y) => sum + y) / heights.length;
  }
  const rank = (box: Box): number => (box.folded ? Number.MAX_VALUE : (pull(box) ?? 1e9));

  let x = MARGIN.x;
  for (const column of grid) {
    let y = MARGIN.top;
    for (const box of column.sort((a, b) => rank(a) - rank(b))) {
      // In a short column there is room to stand level with the sources.
      const wanted = column.length <= 3 ? (pull(box) ?? 0) - box.height / 2 : 0;
      Object.assign(box, { x, y: Math.max(y, wanted) });
      y = box.y + box.height + GAP.y;
    }
    x += column[0].width + GAP.x;
  }
}

function pathThrough([first, ...rest]: Box[]): string {
  let x = first.x + first.width;
  let y = middle(first);
  // An edge of a cycle leads back. It leaves and enters on the right, clear of the edge opposite.
  if (rest[0].column <= first.column) {
    const [to] = rest;
    const reach = x + (to.y > first.y ? LOOP * 0.6 : LOOP * 1.15);
    const [start, end] = [y + LOOP_SHIFT, middle(to) - LOOP_SHIFT];
    return `M${x} ${start}C${reach} ${start} ${reach} ${end} ${to.x + to.width + CLEARANCE} ${end}`;
  }
  let path = `M${x} ${y}`;
  for (const box of rest) {
    const bend = (x + box.x) / 2;
    path += `C${bend} ${y} ${bend} ${middle(box)} ${box.x - CLEARANCE} ${middle(box)}`;
    [x, y] = [box.x + box.width, middle(box)];
    if (box !== rest.at(-1)) path += `H${x}`;
  }
  return path;
}

/**
 * Lays out the stages from left to right, with boxes that narrow only so far to fit `room`.
 * Backstage's DependencyGraph chooses its own ranks, which are not the stages, and shrinks a large
 * graph until its text cannot be read.
 */
export function layOut(neighbourhood: Neighbourhood, columns: Column[], room = Infinity): Layout {
  const barriers = columns.filter(column => column.narrow).length;
  const taken = 2 * MARGIN.x + (columns.length - 1) * GAP.x + barriers * BARRIER.width;
  const fitting = Math.floor((room - taken) / (columns.length - barriers));
  const width = Math.min(NODE.widest, Math.max(NODE.narrowest, fitting));
  const grid = columns.map((column, index) => boxesOf(column, index, width));
  const routes = route(neighbourhood, grid);
  place(grid, routes);
  const all = grid.flat();
  const loopsAtTheEnd = routes.some(({ boxes }) => boxes[0].column === grid.length - 1);
  return {
    width: Math.max(0, ...all.map(box => box.x + box.width)) + (loopsAtTheEnd ? LOOP : MARGIN.x),
    height: Math.max(0, ...all.map(box => box.y + box.height)) + MARGIN.bottom,
    headings: columns.flatMap(({ title }, index) => (title ? { title, x: grid[index][0].x } : [])),
    boxes: all.filter(box => box.node ?? box.folded),
    lines: routes
      .map(({ edge, onCausePath, boxes }): Line => {
        const ends: Line['ends'] = [boxes[0].id, boxes[boxes.length - 1].id];
        return { key: edgeKey(...ends), path: pathThrough(boxes), edge, ends, onCausePath };
      })
      .sort((a, b) => Number(a.onCausePath) - Number(b.onCausePath)),
  };
}

import { diagnosis, graph, ks, release, WEB } from '../__testUtils__/answers';
import { columnsOf } from './columns';
import { layOut, type Box } from './layOut';
import { Neighbourhood } from './Neighbourhood';

function draw(answer: ReturnType<typeof graph>, chain?: string[]) {
  const held = release({ diagnosis: chain && diagnosis({ chain: chain.map(ks) }) });
  const neighbourhood = new Neighbourhood(answer, [WEB], [held]);
  const layout = layOut(neighbourhood, columnsOf(neighbourhood));
  const box = (name: string) => layout.boxes.find(({ node }) => node?.label === name)!;
  return { neighbourhood, box, ...layout };
}

const overlap = (a: Box, b: Box) => a.x === b.x && a.y < b.y + b.height && b.y < a.y + a.height;

it('stays small with 500 releases, and keeps the path to the root cause in view', () => {
  const bases = Array.from({ length: 20 }, (_, n) => `base-${n}`);
  const apps = Array.from({ length: 479 }, (_, n) => `app-${n}`);
  const edges = [
    ...bases.map(base => [base, 'web']),
    ...apps.map((app, n) => [bases[n % 20], app]),
  ] as [string, string][];
  const answer = graph([bases, [...apps, 'web']], edges, { 'app-400': 'blocked' });

  const { boxes, lines, height, box } = draw(answer, ['web', 'base-19']);

  expect(boxes).toHaveLength(14);
  expect(height).toBeLessThan(700);
  expect(boxes.flatMap(({ node, folded }) => folded ?? node)).toHaveLength(500);
  expect(box('app-400')).toBeDefined();
  expect(lines.filter(line => line.onCausePath).map(line => line.ends)).toEqual([
    [ks('base-19'), WEB],
  ]);
  expect(boxes.filter(a => boxes.some(b => a !== b && overlap(a, b)))).toEqual([]);
});

it('puts a barrier between its waves, and follows a cause through it', () => {
  const answer = graph(
    [['db', 'queue'], ['web']],
    [
      ['db', 'wave 1'],
      ['queue', 'wave 1'],
      ['wave 1', 'web'],
    ],
  );
  const { box, lines, neighbourhood } = draw(answer, ['web', 'db']);

  expect(box('db').x).toBeLessThan(box('wave 1').x);
  expect(box('wave 1').x).toBeLessThan(box('web').x);
  expect(lines.filter(line => line.onCausePath).map(line => line.ends)).toEqual([
    [ks('db'), 'wave 1'],
    ['wave 1', WEB],
  ]);
  expect(neighbourhood.neighbours(WEB, 'before').map(({ node }) => node.label)).toEqual([
    'db',
    'queue',
  ]);
});

it('leads an edge that skips a stage around the boxes of that stage', () => {
  const answer = graph(
    [['db'], ['api'], ['web']],
    [
      ['db', 'api'],
      ['api', 'web'],
      ['db', 'web'],
    ],
  );
  const { box, lines } = draw(answer);

  const { path } = lines.find(({ ends }) => ends[0] === ks('db') && ends[1] === WEB)!;
  const laneY = Number(/ ([\d.]+)H/.exec(path)![1]);
  expect(laneY).toBeGreaterThan(box('api').y + box('api').height);
});

it("lists a parent's edge that adds no order, but does not draw it", () => {
  const { lines, neighbourhood } = draw(
    graph(
      [['root'], ['db'], ['web']],
      [
        ['root', 'db', { enforced: false }],
        ['root', 'web', { enforced: false }],
        ['db', 'web'],
      ],
    ),
  );

  expect(lines).toHaveLength(2);
  expect(neighbourhood.neighbours(WEB, 'before').map(({ node }) => node.label)).toEqual([
    'root',
    'db',
  ]);
});

it('draws both edges of a cycle apart, and a missing dependency before its dependant', () => {
  const answer = graph(
    [['web', 'api']],
    [
      ['web', 'api'],
      ['api', 'web'],
      ['ghost', 'web'],
    ],
  );
  const { box, lines } = draw(answer);

  expect(new Set(lines.map(line => line.path)).size).toBe(3);
  expect(box('ghost').x).toBeLessThan(box('web').x);
});

it('leaves out what is not connected to the focus', () => {
  const { boxes } = draw(graph([['web', 'other']], []));
  expect(boxes.map(({ id }) => id)).toEqual([WEB]);
});

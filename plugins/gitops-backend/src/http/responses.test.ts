import fs from 'node:fs';
import path from 'node:path';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { faultsOf } from '../__testUtils__/openApi';
import { eventually, startPlugin, type TestPlugin } from '../__testUtils__/startPlugin';

jest.setTimeout(300_000);

const CASES = path.join(__dirname, '../../../../testdata/cases');

let plugin: TestPlugin;
const answers: { route: string; url: string; status: number; body: any }[] = [];

async function ask(url: string): Promise<any> {
  const { status, body } = await plugin.call(url);
  answers.push({ route: `GET ${url.split('?')[0]}`, url, status, body });
  return body;
}

// Every case is a cluster of one portal, which gives answers of every shape that the core has.
beforeAll(async () => {
  const clusters = fs
    .readdirSync(CASES, { recursive: true, encoding: 'utf8' })
    .filter(file => path.basename(file) === 'expect.json')
    .map(file => ({
      name: path.dirname(file).replace(path.sep, '.'),
      dump: {
        path: path.join(CASES, path.dirname(file)),
        time: JSON.parse(fs.readFileSync(path.join(CASES, file), 'utf8')).now,
      },
    }));
  const features = [catalogServiceMock.factory()];
  plugin = await startPlugin({ features, clusters: {}, gitopsHealth: { clusters } });
  await eventually(() => plugin.get('/v1/releases?owner=mine'));

  await ask('/v1/clusters');
  await ask('/v1/causes?limit=200&status=failing,blocked,unknown,outdated,progressing,suspended');
  let page = { releases: [] as any[], nextCursor: '' };
  do {
    page = await ask(`/v1/releases?limit=200&cursor=${page.nextCursor}`);
    for (const { ref, diagnosis } of page.releases.filter(release => release.diagnosis)) {
      const routes = ['release', 'resources', 'graph', 'history'];
      await Promise.all(routes.map(route => ask(`/v1/${route}?ref=${ref}`)));
      for (const log of diagnosis.logs) {
        await ask(`/v1/logs?${new URLSearchParams({ ref: diagnosis.release, ...log })}`);
      }
    }
  } while (page.nextCursor);
});

afterAll(() => plugin?.stop());

describe('on all the cases', () => {
  it('every answer is as openapi.yaml describes it', () => {
    expect(answers.length).toBeGreaterThan(300);
    expect([...new Set(answers.flatMap(answer => faultsOf(answer.route, answer)))]).toEqual([]);
  });

  it('whatever an answer names can be asked for, each log included', () => {
    expect(answers.filter(({ status }) => status !== 200).map(({ url }) => url)).toEqual([]);
    expect(answers.some(({ body }) => body.lines?.length > 0)).toBe(true);
  });

  it("no answer holds a value from Helm's records", () => {
    expect(answers.some(({ url }) => url.includes(':Helm/'))).toBe(true);
    expect(JSON.stringify(answers)).not.toContain('canary-must-never-be-shown');
  });
});

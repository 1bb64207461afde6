import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { CHECKOUT, ENTITIES } from '../__testUtils__/company';
import { eventually, LOG_LINE, startPlugin } from '../__testUtils__/startPlugin';

let plugin;

beforeAll(async () => {
  const catalog = catalogServiceMock.factory({ entities: ENTITIES });
  plugin = await startPlugin({ features: [catalog], config: { permission: { enabled: false } } });
}, 60_000);

afterAll(() => plugin?.stop());

it("gives an entity's timeline across clusters, with masked log lines", async () => {
  const entries = await eventually(async () => {
    const answer = await plugin.get('/v1/history?entity=component:default/checkout');
    const own = answer.entries.filter(entry => entry.origin === 'portal');
    expect(own.map(entry => entry.cluster).sort()).toEqual(['production', 'staging']);
    return own;
  });
  const { diagnosis } = entries.find(entry => entry.ref === CHECKOUT);
  expect(diagnosis.logs[0].lines).toContain(LOG_LINE);
  expect(JSON.stringify(diagnosis)).not.toContain('hunter2');

  const first = await plugin.get('/v1/history?entity=component:default/checkout&limit=1');
  const rest = await plugin.get(`/v1/history?entity=component:checkout&cursor=${first.nextCursor}`);
  expect(rest.entries.map(entry => entry.id)).not.toContain(first.entries[0].id);
  expect(rest.entries).not.toEqual([]);
}, 60_000);

it.each([
  ['', 'ref or entity is required'],
  ['ref=Application/argocd/checkout', 'ref must match format "cluster:Kind/namespace/name"'],
  ['ref=production:Helm/x/a%00', 'ref must match format'],
  ['entity=checkout', 'entity must be kind:namespace/name'],
  [`ref=${CHECKOUT}&limit=201`, 'limit must be <= 200'],
  [`ref=${CHECKOUT}&cursor=1.' or 1=1`, 'cursor: must be the nextCursor of an earlier answer'],
])('names what is wrong with ?%s', async (query, message) => {
  const { status, body } = await plugin.call(`/v1/history?${query}`);
  expect([status, body.error.message]).toEqual([400, expect.stringContaining(message)]);
});

it('has an empty history of a release that never was, whatever its name holds', async () => {
  const answer = await plugin.get(`/v1/history?ref=production:Helm/x/a';--`);
  expect(answer).toEqual({ entries: [], lastGood: {} });
});

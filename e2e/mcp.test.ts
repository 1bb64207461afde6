import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { eventually, onStop } from './harness';
import { component, type Portal, startPortal } from './harness/portal';

const DUMP = path.join(__dirname, '../testdata/cases/helm/upgrade-waiting-on-crash-loop');
const REF = 'prod:Helm/shop/web';
const LOG_LINE = 'FATAL unknown setting "session.store"';

let portal: Portal;

async function connect(caller: string): Promise<Client> {
  const client = new Client({ name: 'e2e', version: '1' });
  const headers = { authorization: `Bearer ${await portal.token(caller)}` };
  const url = new URL('/api/mcp-actions/v1', portal.url);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onStop(() => client.close());
  return client;
}

async function call(caller: string, tool: string, input: Record<string, unknown>): Promise<any> {
  return (await connect(caller)).callTool({ name: `gitops.${tool}`, arguments: input });
}

beforeAll(async () => {
  portal = await startPortal({
    plugins: ['mcp'],
    gitopsHealth: {
      clusters: [{ name: 'prod', dump: { path: DUMP } }],
      logs: { requireClusterConfirmation: false },
    },
    entities: [component('web', { 'gitops-health.dev/releases': 'Helm/shop/web' })],
  });
  await eventually(() => portal.get(`/v1/release?ref=${REF}`, 'alice'));
});

describe('an MCP client', () => {
  it('finds its tools, all read-only', async () => {
    const { tools } = await (await connect('alice')).listTools();
    expect(tools.map(tool => [tool.name, tool.annotations?.readOnlyHint])).toEqual([
      ['gitops.get-entity-health', true],
      ['gitops.get-release-diagnosis', true],
      ['gitops.list-broken-releases', true],
      ['gitops.get-history', true],
      ['gitops.where-is-commit', true],
      ['gitops.get-delivery-figures', true],
    ]);
  });

  it("gets its user's diagnosis, with the log", async () => {
    const { structuredContent } = await call('alice', 'get-release-diagnosis', { ref: REF });
    expect(structuredContent.release.diagnosis).toMatchObject({
      reason: 'CrashLoopBackOff',
      chain: expect.arrayContaining([expect.stringMatching(/^prod:Pod\/shop\/web-/)]),
      logs: [{ lines: expect.arrayContaining([expect.stringContaining(LOG_LINE)]) }],
    });
  });

  it("gets an entity's health, and what is broken now", async () => {
    const health = await call('alice', 'get-entity-health', { entity: 'Component:web' });
    expect(health.structuredContent).toMatchObject({ status: 'failing', releases: [{ ref: REF }] });
    const broken = await call('alice', 'list-broken-releases', { owner: 'mine' });
    expect(broken.structuredContent.groups).toMatchObject([
      { cause: { owner: { owner: 'group:default/team-a' } }, releases: [{ ref: REF }] },
    ]);
  });

  it('is refused what its user may not read', async () => {
    const refused = {
      isError: true,
      content: [{ type: 'text', text: expect.stringMatching(/^NotAllowedError: You need/) }],
    };
    expect(await call('bob', 'get-release-diagnosis', { ref: REF })).toEqual(refused);
    expect(await call('bob', 'get-entity-health', { entity: 'component:web' })).toEqual(refused);
    const { structuredContent } = await call('bob', 'list-broken-releases', {});
    expect(structuredContent).toMatchObject({ groups: [], total: 0, counts: { failing: 0 } });
  });

  it('gets no events or log with the token of a service that is not listed', async () => {
    const { structuredContent } = await call('service:ci', 'get-release-diagnosis', { ref: REF });
    expect(structuredContent.release.diagnosis).toMatchObject({
      reason: 'CrashLoopBackOff',
      evidenceHidden: true,
      events: [],
      logs: [],
    });
  });

  it('finds a release by its name, and is told when none has that name', async () => {
    const found = await call('alice', 'get-release-diagnosis', { ref: 'web' });
    expect(found.structuredContent.release.ref).toBe(REF);
    const { content } = await call('alice', 'get-release-diagnosis', { ref: 'wbe' });
    expect(content[0].text).toContain('No release that you may read is named wbe.');
  });
});

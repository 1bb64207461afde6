import { http, HttpResponse } from 'msw';
import { setupServer } from 'msw/node';
import { Portal } from './Portal';
import { PortalView } from './PortalView';

const BASE = 'http://127.0.0.1:7007';
const NOW = '2026-01-01T10:00:00Z';
const server = setupServer();

beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
afterEach(() => server.resetHandlers());
afterAll(() => server.close());

const view = (choice = {}) =>
  new PortalView(new Portal(`${BASE}/`, 'secret'), {
    kind: 'component',
    namespace: 'default',
    name: 'shop',
    ...choice,
  });

function answer(response: () => Response) {
  const requests: Request[] = [];
  server.use(
    http.get(`${BASE}/api/gitops/v1/entities/component/default/shop`, ({ request }) => {
      requests.push(request);
      return response();
    }),
  );
  return requests;
}

function entityIn(states: Record<string, string>) {
  const names = Object.keys(states);
  return () =>
    HttpResponse.json({
      releases: names.map(cluster => ({ ref: `${cluster}:Helm/shop/web`, cluster })),
      clusters: names.map(name => ({ name, state: states[name], synced: true, gaps: [] })),
    });
}

const failure = (status: number) => () =>
  HttpResponse.json({ error: { message: 'No.' } }, { status });

it('asks for one environment, without CronJob runs', async () => {
  const requests = answer(entityIn({ eu: 'connected', us: 'connected' }));
  expect((await view({ environment: 'production' }).look()).releases).toHaveLength(2);
  expect(new URL(requests[0].url).search).toBe(
    '?environment=production&ignoreScheduledRuns=true&logLines=true',
  );
  expect(requests[0].headers.get('authorization')).toBe('Bearer secret');
});

it.each([
  [{ release: 'Helm/shop/wbe' }, 'Did you mean eu:Helm/shop/web?'],
  [{ cluster: 'ue', release: 'Helm/shop/x' }, 'The portal has no cluster ue. It has eu.'],
])('says what %j may mean', async (choice, hint) => {
  answer(entityIn({ eu: 'connected' }));
  expect(await view(choice).look()).toEqual({ releases: [], hint });
});

it.each([
  [
    'spans clusters',
    entityIn({ eu: 'connected', us: 'connected' }),
    /eu, us. Choose with --cluster/,
  ],
  ['is in a dump', entityIn({ eu: 'dump' }), /saved state/],
  ['does not exist', failure(404), /404: No\./],
  ['is closed to the token', failure(401), /401/],
  ['is a web page', () => HttpResponse.html('<html></html>'), /URL of the backend/],
])('is bad input for an entity that %s', async (_, response, message) => {
  answer(response);
  await expect(view().look()).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

it.each([
  ['is down', () => HttpResponse.error()],
  ['is starting', failure(503)],
  ['has lost the cluster', entityIn({ eu: 'unreachable' })],
])('sees nothing while the portal %s', async (_, response) => {
  answer(response);
  expect(await view().look()).toEqual({ notVisible: expect.any(String), releases: [] });
});

it.each([
  ['is still being read', { state: 'connected', synced: false, asOf: NOW }, true],
  ['has never answered', { state: 'unreachable', synced: true }, true],
  [
    'had none of its releases when it was lost',
    { state: 'unreachable', synced: true, asOf: NOW },
    false,
  ],
])(
  'tells whether it sees all, where another cluster of the environment %s',
  async (_, us, isNotVisible) => {
    const common = { environment: 'production', gaps: [] };
    answer(() =>
      HttpResponse.json({
        releases: [{ ref: 'eu:Helm/shop/web', cluster: 'eu' }],
        clusters: [
          { ...common, name: 'eu', state: 'connected', synced: true, asOf: NOW },
          { ...common, name: 'us', ...us },
        ],
      }),
    );
    const reading = await view({ environment: 'production' }).look();
    expect(reading.notVisible?.includes('cluster us') ?? false).toBe(isNotVisible);
    expect((await view({ cluster: 'eu' }).look()).releases).toHaveLength(1);
  },
);

it('outlasts a 404 from a portal that has answered before', async () => {
  const portal = view();
  answer(entityIn({ eu: 'connected' }));
  await portal.look();
  answer(failure(404));
  expect((await portal.look()).notVisible).toContain('404');
});

it('never quotes a malformed token', () => {
  expect(() => new Portal(BASE, 'hunter2\nmore')).toThrow(/^(?!.*hunter2)/s);
});

import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { cluster, diagnosis, health, POD, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, mockBackend, show } from '../__testUtils__/portal';
import { HistoryTab } from '../entity/tabs';

const backend = mockBackend();
const entry = (id: string, rest: object) => ({
  id,
  ref: WEB,
  cluster: 'prod',
  at: '2020-03-04T12:00:00Z',
  type: 'status',
  origin: 'portal',
  status: 'healthy',
  changed: false,
  ...rest,
});

beforeEach(() => {
  backend.get(ENTITY_PATH, health([release()]));
});

it("labels a hub's release by its destination, though it is not among the page's releases", async () => {
  const ref = 'hub:Application/argocd/cart';
  backend.get('/history', {
    lastGood: { [ref]: { revision: '1.4.0', at: '2020-03-03T12:00:00Z', destination: 'spoke' } },
    entries: [entry('1', { ref, cluster: 'hub', destination: 'spoke' })],
  });
  await show(<HistoryTab />);

  expect(await screen.findAllByText('spoke')).toHaveLength(2);
});

it('gives outcomes, times, the last good revision and the saved evidence', async () => {
  const logs = [{ pod: POD, container: 'app', previous: true, lines: ['fatal: back then'] }];
  backend.get('/history', {
    lastGood: { [WEB]: { revision: '1.4.0', at: '2020-03-03T12:00:00Z' } },
    entries: [
      entry('4', { status: 'unknown', outcome: 'removed' }),
      entry('5', { type: 'action', action: 'suspend', startedBy: 'user:default/alice' }),
      entry('3', {
        type: 'incident',
        status: 'failing',
        diagnosis: diagnosis({ logs, impact: 'deploy-only', replicas: { ready: 1, wanted: 1 } }),
        secondsToRecover: 3900,
        flaps: { count: 3, lastAt: '2020-03-04T13:00:00Z' },
      }),
      entry('2', {
        type: 'deploy',
        outcome: 'succeeded',
        changed: true,
        images: ['shop/web:2'],
        secondsToReady: 42,
      }),
      entry('1', { type: 'deploy', origin: 'tool', outcome: 'rolled-back' }),
    ],
  });
  await show(<HistoryTab />);

  await screen.findByText('Timeline');
  expect(screen.getAllByRole('listitem').map(item => item.textContent)).toEqual([
    expect.stringContaining('1.4.0'),
    expect.stringContaining('Removed'),
    expect.stringMatching(/Suspend requested.*by user:default.alice/),
    expect.stringMatching(/Failing.*recovered after 1 h 5 min.*failed 3 times.*keeps crashing/),
    expect.stringMatching(/Deployed.*ready after 42 s.*web:2/),
    expect.stringContaining('Rolled back'),
  ]);
  await userEvent.click(screen.getByRole('button', { name: 'Show the saved diagnosis' }));
  expect(await screen.findByText('fatal: back then')).toBeVisible();
  // That Pod was the previous version's.
  expect(screen.queryByText('1 of 1')).toBeNull();
});

it('gives the last good revision of a failing release first', async () => {
  const good = { revision: '1', at: '2020-03-03T12:00:00Z' };
  const failing = release({ ref: `${WEB}-2`, status: 'failing' });
  backend.get(ENTITY_PATH, health([release(), failing]));
  backend.get('/history', { lastGood: { [WEB]: good, [failing.ref]: good }, entries: [] });
  await show(<HistoryTab />);

  expect((await screen.findAllByRole('listitem'))[0]).toHaveTextContent('web-2');
});

it('keeps the opened pages through an update', async () => {
  let newest = 'newest';
  backend.get('/history', ({ cursor }: any) => ({
    lastGood: {},
    entries: [entry(cursor ?? newest, { description: cursor ?? newest })],
    nextCursor: cursor ? undefined : 'older',
  }));
  const { signal } = await show(<HistoryTab />);

  await userEvent.click(await screen.findByRole('button', { name: 'Show more' }));
  await screen.findByText('older');
  newest = 'newer still';
  await signal();
  await screen.findByText('newer still');
  expect(screen.getByText('older')).toBeVisible();
  expect(screen.queryByRole('button', { name: 'Show more' })).toBeNull();
});

it('names the cluster that a hub deploys into, and tells of its outage only once', async () => {
  const clusters = [cluster('edge', { state: 'unreachable', asOf: '2020-03-04T12:00:00Z' })];
  backend.get(ENTITY_PATH, health([release({ destination: 'edge' })], { clusters }));
  const entries = ['1', '2'].map(id => entry(id, { destination: 'edge' }));
  backend.get('/history', { lastGood: {}, entries });
  await show(<HistoryTab />);

  expect(await screen.findAllByText('edge')).toHaveLength(2);
  expect(screen.getAllByText(/Cannot reach|Unreachable|Last seen/)).toHaveLength(1);
});

import { act, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { cluster, diagnosis, finding, health, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, failure, mockBackend, show } from '../__testUtils__/portal';
import { HealthCard } from './HealthCard';

const backend = mockBackend();
const healthy = health([release()]);
const failing = health([release({ diagnosis: diagnosis() })]);

afterEach(() => jest.useRealTimers());

it("gives each cluster's worst verdict, and links its cause", async () => {
  backend.get(
    ENTITY_PATH,
    health([
      release({ ref: 'staging:Kustomization/flux-system/web' }),
      release({ ref: 'prod:Kustomization/flux-system/db' }),
      release({ diagnosis: diagnosis() }),
    ]),
  );
  await show(<HealthCard />);

  const cause = await screen.findByRole('link', { name: 'web keeps crashing.' });
  expect(cause).toHaveAttribute('href', '/diagnostics?cause=crash');
  expect(screen.getByTestId('gitops')).toHaveTextContent(/stagingHealthyprod1 of 2 failingFailing/);
});

it('works in an app that has mounted no page or tab of ours', async () => {
  backend.get(ENTITY_PATH, failing);
  await show(<HealthCard />, { routes: false });

  expect((await screen.findByText('web keeps crashing.')).closest('a')).toBeNull();
});

it('looks again on a signal', async () => {
  backend.get(ENTITY_PATH, healthy);
  const { signal } = await show(<HealthCard />);
  await screen.findByText('Healthy');

  backend.get(ENTITY_PATH, failing);
  await signal();
  expect(await screen.findByText('Failing')).toBeVisible();
});

it('polls where signals are not installed', async () => {
  jest.useFakeTimers({ advanceTimers: true });
  backend.get(ENTITY_PATH, healthy);
  await show(<HealthCard />, { signals: false });
  await screen.findByText('Healthy');

  backend.get(ENTITY_PATH, failing);
  await act(() => jest.advanceTimersByTimeAsync(10_000));
  expect(await screen.findByText('Failing')).toBeVisible();
});

it('marks the last answer as old while the backend is down, and recovers', async () => {
  backend.get(ENTITY_PATH, healthy);
  const { signal } = await show(<HealthCard />);
  await screen.findByText('Healthy');

  backend.get(ENTITY_PATH, () => failure(503, 'The catalog has not loaded'));
  await signal();
  expect(await screen.findByRole('alert')).toHaveTextContent(
    /Not updating.*catalog has not loaded/,
  );
  expect(screen.getByText('Healthy').closest('[aria-busy]')).toHaveStyle('filter: grayscale(1)');

  backend.get(ENTITY_PATH, failing);
  await userEvent.click(screen.getByRole('button', { name: 'Retry' }));
  await screen.findByText('Failing');
  expect(screen.queryByRole('alert')).toBeNull();
});

it('drops what it showed once the reader may no longer see it', async () => {
  backend.get(ENTITY_PATH, failing);
  const { signal } = await show(<HealthCard />);
  await screen.findByText('Failing');

  backend.get(ENTITY_PATH, () => failure(403, 'gitops.release.read is needed'));
  await signal();
  expect(await screen.findByText(/gitops.release.read is needed\. Ask/)).toBeVisible();
  expect(screen.queryByText('web keeps crashing.')).toBeNull();
});

it('says which clusters are silent, partly hidden, still loading or made up', async () => {
  const asOf = new Date(Date.now() - 12.5 * 60_000).toISOString();
  const gap = { group: '', kind: 'Pod', state: 'forbidden' as const, cost: 'No Pods.' };
  backend.get(ENTITY_PATH, {
    ...healthy,
    warnings: ['The selector cannot be read.'],
    clusters: [
      cluster('prod', { state: 'unreachable', asOf }),
      cluster('edge', { gaps: [gap] }),
      cluster('lab', { state: 'connecting', synced: false }),
      cluster('sample', { state: 'dump', demo: true }),
    ],
  });
  await show(<HealthCard />);

  expect(await screen.findByText('Unreachable')).toBeVisible();
  expect(screen.getByText(/last contact/)).toHaveTextContent('The last contact was 12 min ago');
  expect(screen.getAllByRole('status').map(notice => notice.textContent)).toEqual([
    expect.stringMatching(/^Demo\..*sample/),
    expect.stringMatching(/^Cannot reach cluster prod/),
    expect.stringMatching(/^Still reading cluster lab/),
    expect.stringMatching(/^Part of cluster edge is not visible/),
    'The selector cannot be read.',
  ]);
});

it("counts a dump's times from when it was taken", async () => {
  backend.get(
    ENTITY_PATH,
    health([release({ since: '2020-01-01T09:00:00Z' })], {
      clusters: [cluster('prod', { state: 'dump', asOf: '2020-01-01T09:20:00Z' })],
    }),
  );
  await show(<HealthCard />);

  expect(await screen.findByText('for 20 min')).toBeVisible();
  expect(screen.getByText(/prod is a saved state/)).toBeVisible();
});

it('says first that a service is down, and tells of a fix that is held back', async () => {
  const down = diagnosis({ impact: 'down', replicas: { ready: 0, wanted: 2 } });
  const held = finding({ severity: 'error', message: 'The fix is held until 14:39.' });
  backend.get(ENTITY_PATH, health([release({ diagnosis: down })], { findings: [held] }));
  await show(<HealthCard />);

  await screen.findByText('The fix is held until 14:39.');
  expect(screen.getByTestId('gitops')).toHaveTextContent(/^prodDown: 0 of 2 readyFailing/);
});

it('lists the parts that match no release', async () => {
  backend.get(ENTITY_PATH, { ...healthy, unmatched: ['component:default/lost'] });
  await show(<HealthCard />);

  expect(await screen.findByRole('status')).toHaveTextContent(/No release was found for: lost/);
});

it('does not doubt the annotation while a cluster is unreachable', async () => {
  const noMatch = { lookedFor: [{ annotation: 'a', value: 'web' }], clusters: [], nearest: [] };
  const clusters = [cluster('prod', { state: 'unreachable' })];
  backend.get(ENTITY_PATH, health([], { noMatch, clusters }));
  await show(<HealthCard />);

  await screen.findByText('Cannot reach cluster prod.');
  expect(screen.queryByText(/No release matches|annotation/)).toBeNull();
});

it('counts all the releases of a large Group, and not those of its first page', async () => {
  const page = [WEB, `${WEB}-2`].map(ref => release({ ref, diagnosis: diagnosis() }));
  backend.get(ENTITY_PATH, health(page, { omitted: 98, counts: { failing: 40, healthy: 60 } }));
  await show(<HealthCard />);

  expect(await screen.findByText('40 failing, 60 healthy')).toBeVisible();
  expect(screen.queryByText(/2 of 2/)).toBeNull();
});

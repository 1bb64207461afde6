import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { causes, cluster, diagnosis, ks, release } from '../__testUtils__/answers';
import { mockBackend, show } from '../__testUtils__/portal';
import { GitOpsClient } from '../data/GitOpsClient';
import { GitOpsContent } from '../page/GitOpsContent';

const backend = mockBackend();
const open = (at: string) => show(<GitOpsContent />, { at });
const picker = (name: string) => screen.getByRole('combobox', { name });

beforeEach(() => {
  backend.get('/causes', causes([]));
  backend.get('/releases', { releases: [], total: 0 });
});

it('says which matches wait for a cause that does not match itself', async () => {
  const answer = causes([diagnosis({ impact: 'down' })]);
  answer.groups[0].releases = [{ ref: ks('front'), status: 'blocked', waits: true, claimants: [] }];
  backend.get('/causes', answer);
  await open('/gitops?status=blocked');

  expect(await screen.findByRole('article')).toHaveTextContent(
    /^Failing.*Down.*front waits for it/,
  );
});

it('offers every team, and keeps filters across tabs and in the history', async () => {
  backend.get('/clusters', { environments: [], clusters: [] });
  const { query, back } = await open('/gitops');
  await screen.findByRole('option', { name: 'payments' });
  await screen.findByRole('option', { name: 'prod' });
  await userEvent.selectOptions(picker('Owner'), 'payments');
  await userEvent.selectOptions(picker('Cluster'), 'prod');
  await userEvent.click(screen.getByRole('tab', { name: 'Clusters' }));
  await userEvent.click(screen.getByRole('tab', { name: 'All releases' }));
  expect(query()).toEqual({ owner: 'group:default/payments', cluster: 'prod' });

  for (let step = 0; step < 3; step++) await back();
  expect(query()).toEqual({ owner: 'group:default/payments' });
});

it('says that a cluster does not exist', async () => {
  await open('/gitops?cluster=prd&pod=web-1');
  expect(await screen.findByText(/No cluster named “prd”.*prod/)).toBeVisible();
});

it('does not say that nothing matches beneath the releases that have a commit', async () => {
  const releases = [{ ref: ks('web'), cluster: 'prod', state: 'failed', detail: 'It crashes.' }];
  backend.get('/where', { releases, total: 1, notAffected: 0, reading: 0 });
  await open('/gitops?q=abc1234');

  await screen.findByText('It crashes.');
  await waitFor(() => expect(screen.queryByText(/^Loading/)).toBeNull());
  expect(screen.queryByText(/^No /)).toBeNull();
});

it('says where the release of a Pod is a guess', async () => {
  backend.get('/releases', { releases: [release()], total: 1, guessed: true });
  await open('/gitops?pod=web-1');
  expect(await screen.findByText('This is a guess from its name.')).toBeVisible();
});

it('opens a linked cause that is beyond the first page', async () => {
  const far = diagnosis({ id: 'far', advice: 'Push it.' });
  backend.get('/causes', ({ cause }: any) => causes([cause ? far : diagnosis()]));
  await open('/gitops?cause=far');
  expect(await screen.findByText('Push it.')).toBeVisible();
});

it('shows progress during a slow search, and then a plain message with Retry', async () => {
  await open('/gitops');
  await screen.findByText('Nothing is broken.');
  let timeOut = () => {};
  const slow = new GitOpsClient({
    discoveryApi: { getBaseUrl: async () => 'http://backend.test' },
    fetchApi: {
      fetch: () =>
        new Promise((_, reject) => {
          timeOut = () => reject(new DOMException('signal timed out', 'TimeoutError'));
        }),
    },
  });
  const hanging = slow.get('/v1/causes', {});
  const get = jest.spyOn(GitOpsClient.prototype, 'get').mockReturnValue(hanging);

  await userEvent.type(screen.getByRole('searchbox'), 'web');
  await screen.findByText('Loading what is broken…');
  timeOut();
  expect(await screen.findByRole('alert')).toHaveTextContent(
    /did not answer within 30 seconds.*Retry/,
  );
  get.mockRestore();
});

it('names the releases that are unknown because a cluster is not watched', async () => {
  const unwatchedDestinations = [{ alias: 'edge', releases: 1 }];
  backend.get('/clusters', {
    tools: {},
    clusters: [{ ...cluster(), kinds: [], releases: {}, skipped: [], unwatchedDestinations }],
  });
  const shared = { type: 'cluster' as const, name: 'edge' };
  backend.get('/causes', causes([diagnosis({ status: 'unknown', shared })]));
  await open('/gitops/clusters');
  expect(await screen.findByRole('link', { name: 'flux-system/web' })).toBeVisible();
});

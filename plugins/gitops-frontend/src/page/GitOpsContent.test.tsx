import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { causes, cluster, diagnosis, POD, release, WEB } from '../__testUtils__/answers';
import { failure, mockBackend, show } from '../__testUtils__/portal';
import { GitOpsContent } from './GitOpsContent';

const backend = mockBackend();
const log = { pod: POD, container: 'app', previous: true };
const crash = diagnosis({ logs: [log], advice: 'Set DATABASE_URL.' });
const other = diagnosis({ id: 'pull', summary: 'db cannot pull its image.', advice: 'Push it.' });
const open = (at: string) => show(<GitOpsContent />, { at });

beforeEach(() => {
  backend.get('/logs', { ...log, lines: ['fatal: no DATABASE_URL'] });
  backend.get('/releases', { releases: [release()], total: 1 });
});

describe('the on-call page', () => {
  it('opens a cause in place, and keeps it in the URL', async () => {
    backend.get('/causes', causes([crash, other]));
    const { query } = await open('/gitops');

    await userEvent.click(await screen.findByRole('button', { name: /db cannot pull/ }));
    expect(screen.getByText('Push it.')).toBeVisible();
    expect(screen.queryByText('Set DATABASE_URL.')).toBeNull();
    expect(query()).toEqual({ cause: 'pull' });
  });

  it('goes from a search to the log with no click, and stays there when another cause joins', async () => {
    backend.get('/causes', ({ q }: any) => causes(q === 'web-1' ? [crash] : [crash, other]));
    const { query, signal } = await open('/gitops');

    await userEvent.type(await screen.findByRole('searchbox'), 'web-1');
    await screen.findByText('fatal: no DATABASE_URL');
    expect(query()).toEqual({ q: 'web-1' });

    backend.get('/causes', causes([other, crash]));
    await signal();
    await screen.findByText('db cannot pull its image.');
    expect(screen.getByText('fatal: no DATABASE_URL')).toBeVisible();
  });

  it('shows the log line of a cause that is closed', async () => {
    backend.get('/causes', causes([{ ...crash, logLine: '<b>FATAL</b> no table' }, other]));
    await open('/gitops');

    expect(await screen.findByText('<b>FATAL</b> no table')).toBeVisible();
  });

  it('links the reason of a cause to what it means', async () => {
    const docs = 'docs/reasons.md#FailedMount';
    backend.get('/causes', causes([diagnosis({ id: 'mount', reason: 'NoDisk', docs })]));
    backend.get('/reasons', {
      reasons: [{ code: 'FailedMount', status: 'failing', meaning: 'A volume cannot be mounted.' }],
    });
    await open('/gitops?cause=mount');

    await userEvent.click(await screen.findByRole('link', { name: 'NoDisk' }));
    expect(await screen.findByText('A volume cannot be mounted.')).toBeVisible();
    expect(screen.getByText('FailedMount').tagName).toBe('MARK');
  });

  it('says so when the cause that a link names has ended', async () => {
    backend.get('/causes', ({ cause }: any) => causes(cause ? [] : [other]));
    await open('/gitops?cause=crash');

    expect(await screen.findByText('The selected cause has ended.')).toBeVisible();
  });

  it('keeps filters in the URL and sends them to the backend', async () => {
    const asked = backend.get('/causes', causes([crash, other]));
    const { query } = await open('/gitops?q=shop');

    await userEvent.click(await screen.findByRole('button', { name: '2 failing' }));
    await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Owner' }), 'Mine');
    await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Cluster' }), 'prod');
    await userEvent.selectOptions(screen.getByRole('combobox', { name: 'Tool' }), 'Argo CD');
    const filters = {
      q: 'shop',
      status: 'failing',
      owner: 'mine',
      cluster: 'prod',
      tool: 'argocd',
    };
    expect(query()).toEqual(filters);
    await waitFor(() => expect(asked.at(-1)).toMatchObject(filters));

    await userEvent.click(screen.getByRole('button', { name: 'Clear filters' }));
    expect(query()).toEqual({});
    expect(screen.getByRole('searchbox')).toHaveValue('');
  });

  it("finds the release of an alert's Pod when it has recovered", async () => {
    backend.get('/causes', causes([]));
    const asked = backend.get('/releases', { releases: [release()], total: 1 });
    await open('/gitops?cluster=prod&namespace=shop&pod=web-1');

    expect(await screen.findByRole('link', { name: 'web' })).toHaveAttribute(
      'href',
      `/gitops/release?ref=${encodeURIComponent(WEB)}`,
    );
    expect(asked[0]).toMatchObject({ cluster: 'prod', namespace: 'shop', pod: 'web-1' });
  });

  it.each([
    [cluster(), 'Nothing is broken.'],
    [cluster('prod', { state: 'unreachable' }), 'Nothing is broken in what the portal can see.'],
    [
      cluster('prod', { gaps: [{ group: '', kind: 'Pod', state: 'forbidden', cost: 'No Pods.' }] }),
      'Nothing is broken in what the portal can see.',
    ],
  ])('gives the all-clear only if every cluster is seen (%#)', async (seen, words) => {
    backend.get('/causes', causes([], { clusters: [seen] }));
    await open('/gitops');

    expect(await screen.findByText(words)).toBeVisible();
  });

  it('does not open again on the all-clear that it gave earlier', async () => {
    backend.get('/causes', causes([]));
    backend.get('/clusters', { environments: [], clusters: [] });
    await open('/gitops');
    await screen.findByText('Nothing is broken.');
    await userEvent.click(screen.getByRole('tab', { name: 'Clusters' }));
    await screen.findByText(/No cluster is watched/);

    let answer = (_value: unknown) => {};
    const later = new Promise(resolve => (answer = resolve));
    backend.get('/causes', () => later);
    await userEvent.click(screen.getByRole('tab', { name: 'Broken now' }));
    expect(screen.getByText('Loading what is broken…')).toBeVisible();

    answer(causes([other]));
    expect(await screen.findByText('db cannot pull its image.')).toBeVisible();
  });

  it("does not take a search's empty answer for an all-clear, when the next request fails", async () => {
    backend.get('/causes', ({ q }: any) => (q ? causes([]) : failure(503, 'Down')));
    await open('/gitops?q=calm');
    await screen.findByText('1 matching release');

    await userEvent.click(screen.getByRole('button', { name: 'Clear filters' }));
    expect(await screen.findByText('Could not load what is broken.')).toBeVisible();
    expect(screen.queryByText('Nothing is broken.')).toBeNull();
  });

  it('draws one page of 10,000 releases', async () => {
    backend.get('/causes', causes([]));
    backend.get('/releases', ({ limit }: any) => ({
      releases: Array.from({ length: limit }, (_, n) =>
        release({ ref: `prod:Helm/shop/app-${n}` }),
      ),
      total: 10_000,
      nextCursor: 'next',
    }));
    await open('/gitops/releases');

    expect(await screen.findByText('50 of 10,000 releases')).toBeVisible();
  });
});

describe("a release's page", () => {
  it('shows a release that no entity claims', async () => {
    backend.get('/release', { release: release({ diagnosis: crash }), findings: [], clusters: [] });
    await open(`/gitops/release?ref=${WEB}`);

    expect(await screen.findByText('fatal: no DATABASE_URL')).toBeVisible();
    expect(screen.getByText('No catalog entity claims it')).toBeVisible();
  });

  it('shows the history of a release that is gone', async () => {
    backend.get('/release', () => failure(404, `No release ${WEB}`));
    const removed = {
      id: '1',
      ref: WEB,
      cluster: 'prod',
      at: '2020-03-04T12:00:00Z',
      outcome: 'removed',
    };
    backend.get('/history', { entries: [removed], lastGood: {} });
    await open(`/gitops/release?ref=${WEB}`);

    expect(await screen.findByText('Removed')).toBeVisible();
    expect(screen.getByText('Could not find this release.')).toBeVisible();
  });
});

it('says for each cluster what is hidden, what that costs and what to add', async () => {
  const gap = {
    group: '',
    kind: 'Pod',
    state: 'forbidden',
    cost: 'Crashes are missed.',
    rule: '- resources: [pods]',
  };
  backend.get('/clusters', {
    environments: [],
    tools: { argocd: 'Argo CD' },
    clusters: [
      {
        ...cluster(),
        gaps: [gap],
        kinds: [gap],
        releases: { argocd: 2 },
        unwatchedDestinations: [{ alias: 'https://edge.test', releases: 1 }],
        skipped: [{ object: 'Pod/shop/odd', message: 'It has no spec.' }],
      },
    ],
  });
  await open('/gitops/clusters');

  expect(await screen.findByRole('article')).toHaveTextContent(
    /Partly visible.*Argo CD2 releases.*Crashes are missed.*resources: \[pods\].*aliases: \["https:\/\/edge.test"\].*no spec/,
  );
});

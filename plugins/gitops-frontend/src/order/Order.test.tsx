import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { diagnosis, finding, graph, health, ks, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, mockBackend, show } from '../__testUtils__/portal';
import { OrderTab } from '../entity/tabs';

const backend = mockBackend();
const blocked = release({ diagnosis: diagnosis({ status: 'blocked', chain: [WEB, ks('db')] }) });
const chain = {
  ...graph(
    [['db'], ['web'], ['front']],
    [
      ['db', 'web'],
      ['ghost', 'web'],
      ['web', 'front', { enforced: false }],
    ],
    { db: 'failing', web: 'blocked' },
  ),
  claimants: { [ks('db')]: [{ entityRef: 'resource:default/db', owner: 'group:default/data' }] },
};

const part = (label: string) => screen.getByRole('heading', { name: label }).parentElement;

beforeEach(() => {
  backend.get(ENTITY_PATH, health([blocked], { findings: [finding({ rule: 'teardown-hazard' })] }));
});

it.each(['graph', 'list'])('says who waits for whom, and why, as a %s', async view => {
  backend.get('/graph', chain);
  await show(<OrderTab />, { at: `/?view=${view}` });

  await screen.findByText('Stage 3');
  expect(part('Earlier in the order')).toHaveTextContent(
    /Failing.*db.*root cause.*owned by data.*web names db\..*Does not exist.*ghost/,
  );
  expect(part('Later in the order')).toHaveTextContent(
    /front.*front names web\. This only sets the order/,
  );
});

it('keeps the selected node in the URL', async () => {
  backend.get('/graph', chain);
  const { query } = await show(<OrderTab />);

  const drawing = within(await screen.findByRole('group', { name: 'Dependency graph' }));
  await userEvent.click(drawing.getByRole('button', { name: /^db Failing.*root cause/ }));
  expect(query()).toEqual({ node: ks('db') });
  expect(part('Later in the order')).toHaveTextContent(/Blocked.*web/);
});

it('switches to the teardown order, with its hazards and commands', async () => {
  backend.get('/graph', chain);
  await show(<OrderTab />);

  await userEvent.click(await screen.findByRole('checkbox', { name: 'Teardown' }));
  expect(screen.getByRole('article')).toHaveTextContent('teardown-hazard');
  expect(part('Step 1')).toHaveTextContent('delete front');
  expect(part('Step 2')).toHaveTextContent('delete web');
  expect(screen.queryByText('delete db')).toBeNull();
});

it("warns before the teardown of a release that runs others' workloads too", async () => {
  backend.get(ENTITY_PATH, health([release({ slice: ['prod:Deployment/shop/web'] })]));
  backend.get('/graph', chain);
  await show(<OrderTab />, { at: '/?teardown=true' });

  expect(await screen.findByText('A shared release would be removed.')).toBeVisible();
  expect(screen.queryByText(/No teardown risks/)).toBeNull();
});

const family = graph(
  [['web'], ['front']],
  [
    [
      'web',
      'front',
      { origin: 'parent', enforced: false, awaited: true, why: 'The parent waits.' },
    ],
  ],
);

it.each(['web', 'front'])('says that a parent waits for its child, as seen from %s', async name => {
  backend.get('/graph', family);
  await show(<OrderTab />, { at: `/?node=${ks(name)}` });

  await screen.findByText('Stage 2');
  expect(part('Earlier in the order')).toHaveTextContent(/The parent waits\.$/);
});

it.each(['front', 'web'])(
  'warns, in the teardown of %s, of a child that its parent would create again',
  async name => {
    backend.get(ENTITY_PATH, health([release({ ref: ks(name) })]));
    backend.get('/graph', family);
    await show(<OrderTab />, { at: '/?teardown=true' });

    expect(await screen.findByText(/front will come back when web/)).toBeVisible();
    expect(screen.queryByText(/No teardown risks/)).toBeNull();
  },
);

it('warns that the teardown of a cut-off graph is not whole, and looks further', async () => {
  const asked = backend.get('/graph', ({ depth }: any) => ({ ...chain, truncated: depth === '3' }));
  await show(<OrderTab />, { at: '/?teardown=true' });

  await screen.findByText(/This plan may be incomplete/);
  await userEvent.click(screen.getByRole('button', { name: 'Expand the graph' }));
  await waitFor(() => expect(screen.queryByText(/This plan may be incomplete/)).toBeNull());
  expect(asked.at(-1)).toEqual({ entity: 'component:default/web', depth: '6', limit: '1000' });
});

it('warns that the teardown of the first page of releases is not whole', async () => {
  backend.get(ENTITY_PATH, health([release()], { omitted: 30 }));
  backend.get('/graph', chain);
  await show(<OrderTab />, { at: '/?teardown=true' });

  expect(await screen.findByText(/This plan may be incomplete/)).toBeVisible();
});

it('shows the sync plan with its command', async () => {
  const waves = [{ wave: 1, releases: [{ ref: ks('front'), state: 'to-sync' }] }];
  backend.get('/graph', {
    ...chain,
    syncPlans: [{ parent: WEB, waves, command: 'gitops sync web' }],
  });
  await show(<OrderTab />);

  expect(await screen.findByText('gitops sync web')).toBeVisible();
  expect(part('Wave 1')).toHaveTextContent('frontto sync');
});

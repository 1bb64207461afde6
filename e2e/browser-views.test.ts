// Every view, on the demo's clusters. With SCREENSHOTS=folder it also saves a picture of each.
import { eventually } from './harness';
import {
  buildFrontend,
  DESKTOP,
  PHONE,
  SET_UP_TIMEOUT_MS,
  startBrowser,
  statusBecomes,
  Visit,
} from './harness/browser';
import { crowdedDump, demoPortal } from './harness/browserData';
import { component, type Portal, startPortal } from './harness/portal';

const entity = (name: string, tab = '') => `/catalog/default/component/${name}/${tab}`;
const RELEASE = '/gitops/release?ref=production:Helm/partners/partner-feed';

let portal: Portal;
let visit: Visit;

beforeAll(async () => {
  await buildFrontend();
  portal = await startPortal(demoPortal());
  await statusBecomes(portal, 'checkout', 'failing');
  visit = await Visit.begin(await startBrowser(), portal.url);
}, SET_UP_TIMEOUT_MS);

afterEach(() => visit?.failOnErrors());

const VIEWS = [
  ['on-call', '/gitops', /Demo\..*root causes/s],
  ['search', '/gitops?q=checkout&cluster=production', /What to do.*matching release/is],
  ['blocked', '/gitops?q=order-tracking', /Failing.*Degraded.*order-tracking waits for it/s],
  ['all-releases', '/gitops/releases', /partner-feed/],
  ['clusters', '/gitops/clusters', /not watched.*warehouse.*inventory-warehouse/is],
  ['release', RELEASE, /No catalog entity/],
  ['resources', `${RELEASE}&tab=resources`, /Deployment/],
  ['reasons', '/gitops/reasons#CrashLoopBackOff', /A container keeps exiting/],
  ['card', entity('checkout'), /staging.*Down.*production.*Degraded/s],
  [
    'releases',
    entity('checkout', 'releases?open=production:Kustomization/flux-system/checkout'),
    /Pod/,
  ],
  ['order', entity('storefront', 'order?view=graph'), /root cause.*Earlier in the order/is],
  ['order-list', entity('invoicing', 'order?view=list'), /Stage 2.*gitops sync/is],
  ['teardown', entity('notebooks', 'order?teardown=true'), /teardown-hazard.*Step 1/is],
  ['diagnostics', entity('checkout', 'diagnostics'), /What to do.*Log.*Chain/is],
  [
    'bystander',
    entity('storefront', 'diagnostics'),
    /Ask payments\. The Pods of storefront are fine/,
  ],
  ['system', '/catalog/default/system/shop/releases', /desired .*running /s],
  ['group', '/catalog/default/group/payments/diagnostics', /root causes.*findings/s],
  ['history', entity('checkout', 'history'), /Timeline.*checkout/s],
  ['cycle', entity('loyalty', 'order?view=graph'), /in a cycle/],
  ['no-match', entity('workspace-operator', 'releases'), /Searched for.*similar names/is],
] as const;

it.each(VIEWS)(
  '%s is accessible and fits, in both themes and at both widths',
  async (name, address, text) => {
    await visit.look('light');
    await visit.open(address);
    await eventually(async () => expect(await visit.content.innerText()).toMatch(text));
    await visit.screenshot(name);

    for (const theme of ['light', 'dark'] as const) {
      for (const viewport of [DESKTOP, PHONE]) {
        await visit.look(theme, viewport);
        await visit.settle();
        await eventually(async () => expect(await visit.overflow()).toBe(0));
        // Colours depend on the theme and structure on the width, so two of the four cover both.
        if ((theme === 'light') !== (viewport === DESKTOP)) continue;
        expect(await visit.accessibilityFaults()).toEqual([]);
      }
    }
  },
);

it.each([
  ['search', 'wait-holds-fix'],
  ['shipping-rates', 'deployed-not-ready'],
  ['pricing', 'stale-artifact'],
  ['notebooks', 'teardown-hazard'],
  ['ops-console', 'hooks-never-run'],
])('the Diagnostics of %s give the finding %s with its fix', async (name, rule) => {
  await visit.look('light');
  await visit.open(entity(name, 'diagnostics'));
  await visit.screenshot(`story-${name}`);

  const card = visit.content.getByRole('article').filter({ hasText: rule }).first();
  await eventually(async () => expect(await card.innerText()).toMatch(/What to do\s+\w/i));
});

it('leads the overview with our card, and follows its link to the cause', async () => {
  await visit.look('light');
  await visit.open(entity('checkout'));
  const { x, y } = (await visit.content.boundingBox())!;
  expect([x < DESKTOP.width / 4, y < DESKTOP.height / 2]).toEqual([true, true]);
  await visit.tabTo(visit.content.getByRole('link', { name: /keeps crashing/ }).first());
  await visit.page.keyboard.press('Enter');

  const cause = visit.content.getByRole('heading', { name: /in cluster staging/ });
  await eventually(async () =>
    expect((await cause.boundingBox())!.y).toBeLessThan(DESKTOP.height / 2),
  );
  expect(visit.loads).toBe(1);
});

it.each([
  '/gitops?q=checkout&cluster=production&namespace=shop',
  '/gitops/clusters',
  entity('checkout', 'releases?open=production:Kustomization/flux-system/checkout'),
  entity('storefront', 'order'),
  entity('checkout', 'history'),
])('reaches every control of %s with Tab, and shows the focus', async address => {
  await visit.look('light');
  await visit.open(address);
  await eventually(async () => expect(await visit.keyboardFaults()).toEqual([]));
});

it('operates each kind of control by keyboard', async () => {
  const { page, content } = visit;
  const control = (role: Parameters<typeof content.getByRole>[0], name: string | RegExp) =>
    content.getByRole(role, { name }).first();
  const clipboardBecomes = (text: RegExp) =>
    eventually(async () =>
      expect(await page.evaluate('navigator.clipboard.readText()')).toMatch(text),
    );

  await visit.look('light');
  await visit.open('/gitops?namespace=shop');
  await control('button', 'Namespace: shop').press('Enter');
  await control('combobox', 'Cluster').press('ArrowDown');
  await page.waitForURL('/gitops?cluster=staging');
  await control('button', /^\d+ failing/).press('Space');
  await page.waitForURL('/gitops?cluster=staging&status=failing');
  await visit.settle();

  await control('button', /^Failing checkout in cluster staging/).press('Enter');
  await control('button', 'Copy command').press('Enter');
  await clipboardBecomes(/^kubectl -n shop logs checkout/);
  await control('button', 'Copy as Markdown').press('Space');
  await clipboardBecomes(/checkout is failing/);
  await control('button', 'Current run').press('Enter');
  await control('button', 'Previous run').waitFor();
  await control('textbox', 'Search the log').pressSequentially('fatal');
  await content.getByText(/^1 of \d+ lines/).waitFor();

  await control('tab', 'Broken now').press('ArrowRight');
  await page.keyboard.press('Enter');
  await page.waitForURL('/gitops/releases?cluster=staging&status=failing');

  await visit.open(entity('storefront', 'order'));
  await control('button', /^orders-db/).press('Enter');
  await page.waitForURL(/node=.*orders-db/);
  expect(await content.locator(':focus').innerText()).toMatch(/^orders-db/);
  await control('button', 'List').press('Space');
  await control('button', 'Dependencies of checkout').press('Enter');
  await page.waitForURL(/node=.*checkout/);
  await control('checkbox', 'Teardown').press('Space');
  await content.getByText('Step 1').waitFor();

  await visit.open(entity('checkout', 'releases'));
  await control('button', 'checkout in staging').press('Enter');
  await control('button', /^Log of checkout/).press('Enter');
  await control('group', 'Log lines').waitFor();
  await control('button', 'What Deployment checkout owns').press('Space');
  await control('group', 'Log lines').waitFor({ state: 'detached' });
});

const claim = (name: string, owner = 'team-a') =>
  component(name, { 'gitops-health.dev/releases': `Kustomization/flux-system/${name}` }, { owner });
const CLAIMS = [claim('app-7'), claim('base', 'team-b')];

it('keeps the Order tab readable among 500 releases', async () => {
  await portal.restart({
    gitopsHealth: { clusters: [{ name: 'crowded', dump: { path: crowdedDump() } }] },
  });
  await portal.setEntities(CLAIMS);
  await statusBecomes(portal, 'app-7', 'blocked');
  // The open page has seen its backend go away.
  await visit.page.context().close();
  visit = await Visit.begin(await startBrowser(), portal.url);

  for (const name of ['app-7', 'base']) {
    await visit.open(entity(name, 'order'));
    await visit.screenshot(`crowded-${name}`);
    const graph = visit.content.getByRole('group', { name: 'Dependency graph' });
    const failing = graph.getByRole('button', { name: /^platform-7 Failing/ });

    await eventually(async () => {
      expect((await failing.boundingBox())!.width).toBeGreaterThan(150);
      expect(await graph.getByRole('button').count()).toBeLessThan(25);
      expect((await graph.boundingBox())!.height).toBeLessThan(DESKTOP.height * 0.8);
    });
    expect(await visit.accessibilityFaults()).toEqual([]);
  }
});

it('pages through 500 releases by keyboard', async () => {
  await visit.open('/gitops/releases');
  await visit.content.getByText('50 of 500 releases').waitFor();
  await visit.content.getByRole('button', { name: 'Show more' }).press('Enter');

  await visit.content.getByText('100 of 500 releases').waitFor();
  const names = await visit.content.locator('tbody strong a').allInnerTexts();
  expect(new Set(names).size).toBe(100);
});

it("pages through a large Group's releases, the worst first", async () => {
  const apps = Array.from({ length: 60 }, (_, n) => `Kustomization/flux-system/app-${n + 100}`);
  const many = component(
    'many',
    { 'gitops-health.dev/releases': apps.join() },
    { owner: 'team-b' },
  );
  await portal.setEntities([...CLAIMS, many]);
  const group = (tab = '') => `/catalog/default/group/team-b/${tab}`;

  await visit.open(group());
  await visit.content.getByText('4 blocked, 57 healthy').waitFor();
  await visit.screenshot('large-card');
  await visit.open(group('order'));
  await visit.screenshot('large-order');
  await visit.open(group('releases'));
  await visit.screenshot('large-releases');
  expect(await visit.content.getByRole('row').nth(1).innerText()).toMatch('Blocked');
  await visit.content.getByRole('button', { name: 'Show more' }).press('Enter');
  await visit.content.getByText('50 of 61 releases', { exact: true }).waitFor();
  expect(await visit.content.getByRole('button', { name: /in crowded/ }).count()).toBe(50);
});

it('shows a user only their own releases, and the cause that blocks one without its evidence', async () => {
  await visit.page.context().close();
  const ownershipEntityRefs = ['user:default/alice', 'group:default/team-a'];
  const guest = { userEntityRef: 'user:default/alice', ownershipEntityRefs };
  await portal.restart({ config: { auth: { providers: { guest } } } });
  await statusBecomes(portal, 'app-7', 'blocked');
  visit = await Visit.begin(await startBrowser(), portal.url);

  await visit.content.getByText(/do not have permission to see the events/).waitFor();
  await visit.screenshot('restricted');
  expect(await visit.content.getByRole('article').innerText()).toMatch(
    /^Failing.*app-7 waits for it\. You have permission to see 1 of its \d+ releases/s,
  );
  expect(await visit.accessibilityFaults()).toEqual([]);
  await visit.open('/gitops/releases');
  expect(await visit.content.locator('tbody strong a').allInnerTexts()).toEqual(['app-7']);
});

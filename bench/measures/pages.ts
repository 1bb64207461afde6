// How long the pages take to show in Chromium: on a large, broken fleet, and on the demo.
import { eventually } from '../../e2e/harness';
import { buildFrontend, startBrowser, statusBecomes, Visit } from '../../e2e/harness/browser';
import { demoPortal } from '../../e2e/harness/browserData';
import { startPortal } from '../../e2e/harness/portal';
import { ONE_IN_TEN_FAULTY, services, TEAMS } from '../fleet/services';
import { Stage } from '../stage/Stage';
import { ensure, spreadOf } from '../util';
import { measureFirstSync } from './sync';

const WARM_UPS = 2;
const ROUNDS = 9;

/** The median time of one view, in milliseconds. */
export interface PageTime {
  view: string;
  fleetMs: number;
  demoMs: number;
}

/** Each view's address, and a text that shows only with its answer. */
function viewsOf(search: string, group: string): Record<string, [address: string, text: string]> {
  const tab = (name: string): string => `/catalog/default/group/${group}/${name}`;
  return {
    'the on-call page': ['/gitops', 'root causes'],
    'a search': [`/gitops?q=${search}`, 'matching release'],
    "a Group's Releases": [tab('releases'), 'Revision'],
    "a Group's Order": [tab('order'), 'Stage 1'],
    "a Group's Diagnostics": [tab('diagnostics'), 'root cause'],
    "a Group's History": [tab('history'), 'Timeline'],
  };
}

export async function measurePages(size: number): Promise<PageTime[]> {
  await buildFrontend();
  const stage = await Stage.load(services(size, ONE_IN_TEN_FAULTY), ['app']);
  await stage.startPortal();
  await measureFirstSync(stage);
  const broken = stage.services.find(({ fault }) => fault === 'crash-loop')!;
  const fleet = await timeViews(stage.portal.url, viewsOf(broken.name, TEAMS[0]));
  await stage.portal.kill();
  await stage.cluster.stop();

  const portal = await startPortal(demoPortal());
  await statusBecomes(portal, 'checkout', 'failing');
  await eventually(async () => {
    const { total } = await portal.get('/v1/releases?owner=group:default/payments');
    ensure(total > 0, "The demo's claims have not been read.");
  });
  const demo = await timeViews(portal.url, viewsOf('recommendations', 'payments'));
  await portal.kill();
  return [...fleet].map(([view, fleetMs]) => ({ view, fleetMs, demoMs: demo.get(view)! }));
}

async function timeViews(
  url: string,
  views: ReturnType<typeof viewsOf>,
): Promise<Map<string, number>> {
  const browser = await startBrowser();
  const visit = await Visit.begin(browser, url);
  const medians = new Map<string, number>();
  for (const [view, [address, text]] of Object.entries(views)) {
    const times: number[] = [];
    while (times.length < WARM_UPS + ROUNDS) times.push(await visit.timeToShow(address, text));
    medians.set(view, spreadOf(times.slice(WARM_UPS)).p50);
  }
  await browser.close();
  return medians;
}

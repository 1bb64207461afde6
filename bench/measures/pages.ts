// How long the pages take to show in Chromium: on a large, broken fleet, and on the demo.
import { eventually } from '../../e2e/harness';
import { startBrowser, statusBecomes, Visit } from '../../e2e/harness/browser';
import { demoPortal } from '../../e2e/harness/browserData';
import { startPortal } from '../../e2e/harness/portal';
import { releaseWrites } from '../fleet';
import { expectedStatus, ONE_IN_TEN_FAULTY, services, TEAMS } from '../fleet/services';
import { workloadObjects } from '../fleet/workloads';
import { atMost } from '../report';
import type { Stage } from '../stage/Stage';
import { updateObjects } from '../stage/storage';
import { ensure, spreadOf } from '../util';

const WARM_UPS = 2;
const ROUNDS = 9;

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

/** It leaves more of the fleet failing. */
export async function measurePages(stage: Stage): Promise<void> {
  await breakOneInTen(stage);
  const broken = stage.services.find(({ fault }) => fault === 'crash-loop')!;
  const fleet = await timeViews(stage.backend.portal.url, viewsOf(broken.name, TEAMS[0]));

  const portal = await startPortal(demoPortal());
  await statusBecomes(portal, 'checkout', 'failing');
  await eventually(async () => {
    const { total } = await portal.get('/v1/releases?owner=group:default/payments');
    ensure(total > 0, "The demo's claims have not been read.");
  });
  const demo = await timeViews(portal.url, viewsOf('recommendations', 'payments'));
  await portal.kill();
  for (const [view, ms] of fleet) {
    const name = `time to show ${view}, against the demo`;
    stage.figures.addRatio(name, [ms, demo.get(view)!], 'ms', atMost(2));
  }
}

async function breakOneInTen(stage: Stage): Promise<void> {
  const worse = services(stage.services.length, ONE_IN_TEN_FAULTY);
  const changed = worse.filter(
    each => expectedStatus(each) !== expectedStatus(stage.services[each.index]),
  );
  const applications = changed.filter(({ tool }) => tool === 'argocd');
  await updateObjects(stage.cluster, [
    ...changed.map(workloadObjects),
    ...releaseWrites({ services: applications, shared: [] }, stage.commit),
  ]);
  stage.services = worse;
  await stage.untilAsLoaded();
  await stage.backend.untilIdle();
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

import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  cluster,
  diagnosis,
  finding,
  health,
  ks,
  POD,
  release,
  WEB,
} from '../__testUtils__/answers';
import { ENTITY_PATH, mockBackend, show } from '../__testUtils__/portal';
import { DiagnosticsTab } from '../entity/tabs';

const mockCopy = jest.fn();
jest.mock('copy-to-clipboard', () => (text: string) => mockCopy(text));

const backend = mockBackend();
const overview = { clusters: ['prod'], count: 1, waiting: { count: 0, releases: [] } };

async function cardOf(answer: ReturnType<typeof health>, at?: string) {
  backend.get(ENTITY_PATH, answer);
  await show(<DiagnosticsTab />, { at });
  return (await screen.findAllByRole('article'))[0];
}

it('tells the owner of a blocked release whose fault it is, and that its own Pods are fine', async () => {
  const waiting = diagnosis({
    status: 'blocked',
    impact: 'deploy-only',
    release: ks('db'),
    owner: { entityRef: 'resource:default/db', owner: 'group:default/data' },
    replicas: { ready: 2, wanted: 2 },
    lastChange: { at: '2020-03-04T12:00:00Z', description: 'web was rolled out.' },
    advice: 'Go back to db:1.',
    overview: {
      ...overview,
      status: 'failing',
      impact: 'down',
      replicas: { ready: 0, wanted: 3, previous: 0 },
      count: 2,
      waiting: { count: 1, releases: [WEB] },
    },
  });
  const card = await cardOf(health([release({ diagnosis: waiting })]));

  expect(card).toHaveTextContent(/^Failingdb.*Down: 0 of 3 ready.*blocks 1 release/);
  expect(card).toHaveTextContent('fault in db. Ask data. The Pods of web are fine: 2 of 2 ready.');
  expect(card).toHaveTextContent('Advice for the owner of dbGo back to db:1.');
  expect(card).not.toHaveTextContent(/What to do|web was rolled out/);
  await userEvent.click(screen.getByRole('button', { name: 'Copy fix' }));
  expect(mockCopy).toHaveBeenLastCalledWith('Go back to db:1.');
});

it('blames the cluster, and no release, when the cluster does not answer', async () => {
  const outage = diagnosis({
    status: 'unknown',
    shared: { type: 'cluster', name: 'prod' },
    owner: { entityRef: 'component:default/web', owner: 'group:default/shop' },
    replicas: { ready: 2, wanted: 2 },
  });
  const card = await cardOf(health([release({ diagnosis: outage })]));

  expect(card).toHaveTextContent(/^UnknownCluster prod.*Affects 1 release/);
  expect(card).not.toHaveTextContent(/root\scause|Belongs to|owned by|2 of 2/);
});

it('says within the grace period that the new Pod has crashed and the old one serves', async () => {
  const crashed = diagnosis({
    status: 'progressing',
    overview: {
      ...overview,
      status: 'progressing',
      replicas: { ready: 1, wanted: 1, previous: 1 },
    },
  });
  const card = await cardOf(health([release({ diagnosis: crashed })]));

  expect(screen.getByText('1 problem, not yet counted as a failure')).toBeVisible();
  expect(card).toHaveTextContent('0 of 1 new. 1 Pod of the previous version still serves.');
});

it('names a cause that probably leads to another inside that one', async () => {
  const likelyCause = { id: 'idle', release: ks('crds') };
  const card = await cardOf(
    health([
      release({
        diagnosis: diagnosis({ overview: { ...overview, status: 'failing', likelyCause } }),
      }),
      release({ ref: ks('crds'), diagnosis: diagnosis({ id: 'idle', status: 'unknown' }) }),
    ]),
  );

  expect(card).toHaveTextContent('Likely causeKustomization flux-system/crds');
  expect(screen.getByText('1 root cause')).toBeVisible();
});

it('brings a linked cause into view, however far down it is', async () => {
  const releases = Array.from({ length: 9 }, (_, n) =>
    release({ ref: ks(`r${n}`), diagnosis: diagnosis({ id: `c${n}`, summary: `Fault ${n}.` }) }),
  );
  await cardOf(health(releases), '/?cause=c8');

  expect(jest.mocked(Element.prototype.scrollIntoView).mock.contexts).toEqual([
    screen.getByRole('heading', { name: /Fault 8/ }),
  ]);
});

it('copies what the page says, with the log that the reader chose', async () => {
  const log = { pod: POD, container: 'app', previous: true };
  backend.get('/logs', ({ previous }: any) => ({
    ...log,
    previous: previous === 'true',
    lines: [`\u001b[31mprevious=${previous}\u001b[0m`],
  }));
  const conditions = [{ ref: WEB, type: 'Ready', status: 'False', message: 'Timed out' }];
  await cardOf(
    health([release({ diagnosis: diagnosis({ logs: [log], conditions }), notes: ['A note'] })], {
      warnings: ['A warning'],
      findings: [finding({ command: 'flux reconcile ks web' })],
      clusters: [cluster()],
    }),
  );
  await userEvent.click(await screen.findByRole('button', { name: 'Current run' }));
  await screen.findByText('previous=false');
  await userEvent.click(screen.getByRole('button', { name: 'Copy as Markdown' }));

  expect(mockCopy.mock.lastCall[0]).toMatch(
    /A warning.*Cluster: `prod`.*Ready=False, Timed out.*```\nprevious=false\n```.*```\nflux reconcile ks web\n```.*A note/s,
  );
});

it.each([
  [{ ready: 2, wanted: 2, previous: 2 }, /Still serving; new deploys are blocked/],
  [undefined, /prodNew deploys are blocked/],
])('says that a release still serves only if it has ready replicas: %j', async (replicas, text) => {
  const cause = diagnosis({
    overview: { ...overview, status: 'failing', impact: 'deploy-only', replicas },
  });
  expect(await cardOf(health([release({ diagnosis: cause })]))).toHaveTextContent(text);
});

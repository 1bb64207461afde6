import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { diagnosis, finding, health, ks, POD, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, failure, mockBackend, show } from '../__testUtils__/portal';
import { DiagnosticsTab } from '../entity/tabs';

const mockCopy = jest.fn();
jest.mock('copy-to-clipboard', () => (text: string) => mockCopy(text));

const backend = mockBackend();
const log = { pod: POD, container: 'app', previous: true };
const crash = diagnosis({
  impact: 'down',
  replicas: { ready: 0, wanted: 2 },
  exitCode: 1,
  advice: 'Set DATABASE_URL.',
  command: 'kubectl logs web-1',
  commandCluster: 'spoke',
  owner: { entityRef: 'component:default/web', owner: 'group:default/shop' },
  events: [{ ref: POD, reason: 'BackOff', message: '<img src=x> failed', count: 4 }],
  logs: [log],
  holdsUp: { count: 1, releases: [ks('front')] },
});

afterEach(() => jest.useRealTimers());

it('shows a shared cause once, with its evidence as text, before lesser causes and findings', async () => {
  const behind = {
    ...crash,
    status: 'blocked' as const,
    summary: 'Waits.',
    chain: [ks('front'), ...crash.chain],
  };
  const stale = diagnosis({ id: 'stale', status: 'outdated', summary: 'The source is stale.' });
  backend.get(
    ENTITY_PATH,
    health(
      [
        release({ diagnosis: crash }),
        release({ ref: ks('front'), diagnosis: behind }),
        release({ ref: ks('docs'), diagnosis: stale }),
      ],
      { findings: [finding()] },
    ),
  );
  const asked = backend.get('/logs', { ...log, lines: ['<b>fatal</b>: no DATABASE_URL'] });
  const { container } = await show(<DiagnosticsTab />);

  await screen.findByText('<b>fatal</b>: no DATABASE_URL');
  const [first, second, third, ...rest] = screen.getAllByRole('article');
  expect(first).toHaveTextContent(/Down: 0 of 2 ready.*web keeps crashing.*Set DATABASE_URL/);
  expect(first).toHaveTextContent(/<img src=x> failed.*front.*shop\/web-1 \(root\scause\)/);
  expect(within(first).getByRole('link', { name: 'shop' })).toBeVisible();
  expect(second).toHaveTextContent('The source is stale.');
  expect(third).toHaveTextContent(/needless-wait.*Remove wait/);
  expect(rest).toEqual([]);
  expect(container.querySelector('img, b')).toBeNull();
  expect(asked).toEqual([{ ref: WEB, pod: POD, container: 'app', previous: 'true' }]);
});

it("heads another release's cause with its own summary, and not with the wait for it", async () => {
  const behind = { ...crash, summary: 'Waiting for web.', rootSummary: crash.summary };
  backend.get(ENTITY_PATH, health([release({ ref: ks('front'), diagnosis: behind })]));
  backend.get('/logs', { ...log, lines: [] });
  await show(<DiagnosticsTab />);

  const heading = await screen.findByRole('heading', { name: /web keeps crashing/ });
  expect(heading).not.toHaveTextContent('Waiting');
});

it('lists every release of a cycle as affected, and points to their findings once', async () => {
  const overview = {
    status: 'blocked',
    clusters: [],
    count: 2,
    waiting: { count: 0, releases: [] },
  };
  const refs = [WEB, ks('front')];
  const cycle: any = diagnosis({ status: 'blocked', chain: refs, overview } as any);
  const findings = refs.map(subject =>
    finding({ rule: 'dependency-cycle', severity: 'error', subject }),
  );
  const releases = refs.map(ref => release({ ref, diagnosis: cycle }));
  backend.get(ENTITY_PATH, health(releases, { findings }));
  await show(<DiagnosticsTab />);

  const [card] = await screen.findAllByRole('article');
  expect(card).toHaveTextContent(/Affects 2 releases.*web.*front$/);
  expect(within(card).getAllByText(/See the finding/)).toHaveLength(1);
});

it('copies the command, and a report with the displayed log', async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: crash })]));
  backend.get('/logs', { ...log, lines: ['fatal: no DATABASE_URL'] });
  await show(<DiagnosticsTab />);
  await screen.findByText('fatal: no DATABASE_URL');

  expect(screen.getByText(/Run against cluster/)).toHaveTextContent('spoke');
  await userEvent.click(screen.getByRole('button', { name: 'Copy command' }));
  expect(mockCopy).toHaveBeenLastCalledWith('kubectl logs web-1');

  await userEvent.click(screen.getByRole('button', { name: 'Copy as Markdown' }));
  expect(mockCopy).toHaveBeenLastCalledWith(
    expect.stringMatching(/^## web is failing\n.*```\nfatal: no DATABASE_URL\n```/s),
  );
});

it('dates a report by the last answer, and says so, while the backend is down', async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: diagnosis() })]));
  const { signal } = await show(<DiagnosticsTab />);
  await screen.findByText('web keeps crashing.');
  backend.get(ENTITY_PATH, () => failure(503, 'Down'));
  await signal();
  const answeredAt = (await screen.findByRole('alert')).querySelector('time')!.dateTime;

  await userEvent.click(screen.getByRole('button', { name: 'Copy as Markdown' }));
  const time = answeredAt.replace(/\.\d+/, '');
  expect(mockCopy).toHaveBeenLastCalledWith(
    expect.stringMatching(new RegExp(`has not answered since ${time}.*As of ${time}`, 's')),
  );
});

it("repeats a finding that lies on a cause's chain beside that cause", async () => {
  const onChain = finding({
    rule: 'wait-holds-fix',
    severity: 'error',
    message: 'The fix is held.',
  });
  backend.get(
    ENTITY_PATH,
    health([release({ diagnosis: diagnosis() })], { findings: [onChain, finding()] }),
  );
  await show(<DiagnosticsTab />);

  const [cause] = await screen.findAllByRole('article');
  expect(cause).toHaveTextContent(/The fix is held.*Flux saysReady/);
  expect(cause).not.toHaveTextContent('Nothing depends on it');
});

it('searches a log, whatever its colours and whatever is typed', async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: crash })]));
  backend.get('/logs', {
    ...log,
    lines: ['db.example.com is up', '\u001b[31mPanic(\u001b[0mnil)'],
  });
  await show(<DiagnosticsTab />);

  const lines = await screen.findByRole('group', { name: 'Log lines' });
  expect(within(lines).queryByRole('link')).toBeNull();
  await userEvent.type(screen.getByRole('textbox', { name: 'Search the log' }), 'panic(');
  expect(lines.textContent).toBe('Panic(nil)');
  expect(screen.getByText('1 of 2 lines')).toBeVisible();
});

it('puts production before staging, even where staging has the worse impact', async () => {
  const failing = (environment: string, impact: 'down' | 'degraded') =>
    release({
      ref: `${environment}:Helm/shop/web`,
      environment,
      diagnosis: diagnosis({ id: environment, summary: `In ${environment}.`, impact }),
    });
  backend.get(ENTITY_PATH, health([failing('staging', 'down'), failing('production', 'degraded')]));
  await show(<DiagnosticsTab />);

  const [first] = await screen.findAllByRole('article');
  expect(first).toHaveTextContent('In production.');
});

it("reads more of a log, and the container's other run, on request", async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: crash })]));
  backend.get('/logs', ({ previous, lines = 'few' }: any) => ({
    ...log,
    lines: [`previous=${previous} lines=${lines}`],
  }));
  await show(<DiagnosticsTab />);

  await userEvent.click(await screen.findByRole('button', { name: 'More lines' }));
  await screen.findByText('previous=true lines=500');
  await userEvent.click(screen.getByRole('button', { name: 'Current run' }));
  expect(await screen.findByText('previous=false lines=500')).toBeVisible();
});

it('asks again for an empty log, however often the page updates', async () => {
  jest.useFakeTimers({ advanceTimers: true });
  let round = 0;
  backend.get(ENTITY_PATH, () =>
    health([release({ diagnosis: { ...crash, summary: `Round ${round}.` } })]),
  );
  backend.get('/logs', { ...log, lines: [] });
  const { signal } = await show(<DiagnosticsTab />);
  await screen.findByText('The log is empty.');

  const asked = backend.get('/logs', { ...log, lines: ['fatal'] });
  for (round = 1; round <= 4; round += 1) {
    await signal();
    await screen.findByText(`Round ${round}.`);
    await act(() => jest.advanceTimersByTimeAsync(4000));
  }
  expect(asked).toHaveLength(1);
  expect(await screen.findByText('fatal')).toBeVisible();
});

it('keeps the diagnosis when the log is refused', async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: crash })]));
  backend.get('/logs', () => failure(403, 'The cluster does not confirm the claim'));
  await show(<DiagnosticsTab />);

  expect(await screen.findByText(/does not confirm the claim/)).toBeVisible();
  expect(screen.getByText('Set DATABASE_URL.')).toBeVisible();
});

it("says so where the evidence is another team's", async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: diagnosis({ evidenceHidden: true }) })]));
  await show(<DiagnosticsTab />);

  expect(
    await screen.findByText(/You do not have permission to see the events and the log/),
  ).toBeVisible();
});

it('marks saved evidence with its time, and asks no cluster for it', async () => {
  const captured = {
    ...crash,
    capturedAt: '2020-03-04T12:00:00Z',
    logs: [{ ...log, lines: ['fatal: back then'] }],
  };
  backend.get(ENTITY_PATH, health([release({ captured })]));
  const asked = backend.get('/logs', log);
  await show(<DiagnosticsTab />);

  expect(await screen.findByText('fatal: back then')).toBeVisible();
  expect(screen.getByText(/Evidence saved .*2020/)).toBeVisible();
  expect(screen.queryByText('kubectl logs web-1')).toBeNull();
  expect(asked).toEqual([]);
});

it('folds the middle of a long chain', async () => {
  const chain = Array.from({ length: 50 }, (_, step) => ks(`step-${step}`));
  backend.get(
    ENTITY_PATH,
    health([release({ diagnosis: diagnosis({ chain, chainOmitted: 10 }) })]),
  );
  await show(<DiagnosticsTab />);

  const fold = await screen.findByRole('button', { name: '51 more steps' });
  expect(screen.getAllByText(/step-\d/)).toHaveLength(9);
  await userEvent.click(fold);
  expect(screen.getAllByText(/step-\d/)).toHaveLength(50);
  expect(screen.getByText('10 steps left out')).toBeVisible();
});

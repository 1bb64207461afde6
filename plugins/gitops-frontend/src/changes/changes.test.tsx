import { screen } from '@testing-library/react';
import { diagnosis, health, ks, release, WEB } from '../__testUtils__/answers';
import { ENTITY_PATH, mockBackend, show } from '../__testUtils__/portal';
import { markdownReport } from '../diagnostics/markdownReport';
import { rootCauses } from '../diagnostics/rootCauses';
import { DiagnosticsTab } from '../entity/tabs';
import { Delivery } from '../history/Delivery';
import { isRevision, WhereIs } from './WhereIs';

const backend = mockBackend();
const at = '2026-06-10T12:00:00Z';
const change = {
  fields: [
    {
      object: 'Deployment/shop/web',
      field: 'containers[web].image',
      before: 'web:1',
      after: 'web:2',
    },
    {
      object: 'Deployment/shop/web',
      field: 'containers[web].env[KEY]',
      before: '***',
      after: '***',
    },
  ],
  commits: [{ sha: 'a'.repeat(40), subject: '<img src=x> [a](b)', author: 'Release bot', at }],
  lastGood: 'b'.repeat(40),
  undo: { command: 'gitops revert web', warnings: ['It ran a migration.'] },
};

it('shows the change behind a cause as text, and how to undo it', async () => {
  backend.get(ENTITY_PATH, health([release({ diagnosis: diagnosis({ change }) })]));
  await show(<DiagnosticsTab />);
  const [card] = await screen.findAllByRole('article');
  expect(card).toHaveTextContent(/imageweb:1 → web:2.*env\[KEY\]changed/);
  expect(card).toHaveTextContent('Suspect commitaaaaaaa<img src=x> [a](b)Release bot');
  expect(card).toHaveTextContent(/Last good revision bbbbbbb.*gitops revert web.*ran a migration/);
});

it('shows a blocked release the change behind the one that it waits for', async () => {
  const waiting = diagnosis({ status: 'blocked', release: ks('db'), advice: 'Go back.' });
  backend.get(ENTITY_PATH, health([release({ diagnosis: waiting })]));
  const asked = backend.get('/release', { release: release({ diagnosis: diagnosis({ change }) }) });
  await show(<DiagnosticsTab />);
  expect(await screen.findByText('Suspect commit')).toBeVisible();
  expect(asked[0]).toEqual({ ref: ks('db') });
});

it('puts the change into the Markdown report, with no link or markup from a commit', () => {
  const report = markdownReport({
    ...{ title: 'web', url: 'https://portal.test', findings: [], clusters: [], releases: [] },
    causes: rootCauses([release({ diagnosis: diagnosis({ change }) })]),
    warnings: [],
    shownLogs: new Map(),
  });
  expect(report).toContain('`containers[web].image`: `web:1 → web:2`');
  expect(report).toContain('- Suspect commit `aaaaaaa`: \\<img src=x\\> \\[a\\](b)');
  expect(report).toContain(
    '**How to undo it:** It ran a migration.\n\n```\ngitops revert web\n```',
  );
});

it('says where a commit is, and what is still unread', async () => {
  const releases = [{ ref: WEB, cluster: 'prod', state: 'pending', detail: 'Waiting for db.' }];
  backend.get('/where', { releases, total: 1, notAffected: 2, reading: 3 });
  await show(<WhereIs rev="abcdef1" />);
  expect(await screen.findByRole('table')).toHaveTextContent(/Pendingweb.*Waiting for db\./);
  expect(screen.getByText(/being read for 3 releases.*not affect 2 other releases/)).toBeVisible();
});

it('asks where a search text is only if it is a commit, a version or an image', () => {
  const texts = ['main@92e92c0', '92E92C0', 'v2.14.0', 'shop/web:2', 'web', 'web-5d8f7-x1', WEB];
  expect(texts.filter(isRevision)).toEqual(texts.slice(0, 4));
});

it('gives delivery figures with what they rest on', async () => {
  const days = [{ date: '2026-06-09', deploys: 4, failed: 1 }];
  const figures = {
    deploys: 4,
    failed: 1,
    failedShare: 0.25,
    timeToRecover: { seconds: 600, count: 1 },
  };
  backend.get('/delivery', { to: at, environments: [{ environment: 'prod', days, ...figures }] });
  await show(<Delivery subject={{ ref: WEB }} />);
  expect(await screen.findByRole('img')).toHaveTextContent('2026-06-09: 4 deploys, 1 failed');
  expect(document.body).toHaveTextContent(
    'Failed1 (25%)Time to recover10 min median of 1 incident',
  );
});

import { cluster, diagnosis, finding, POD, release } from '../__testUtils__/answers';
import { markdownReport, type Report } from './markdownReport';
import { rootCauses } from './rootCauses';

function reportOf(cause: Parameters<typeof diagnosis>[0], rest: Partial<Report> = {}) {
  return markdownReport({
    title: 'web is failing',
    url: 'https://portal.test/gitops',
    causes: rootCauses([release({ diagnosis: diagnosis(cause) })]),
    findings: [],
    clusters: [],
    releases: [],
    warnings: [],
    shownLogs: new Map(),
    ...rest,
  });
}

it('says which cluster a command is for', () => {
  expect(reportOf({ command: 'argocd app sync web', commandCluster: 'hub' })).toContain(
    'Run against cluster `hub`:\n\n```\nargocd app sync web\n```',
  );
});

it('holds what an incident channel needs', () => {
  const report = reportOf(
    {
      impact: 'degraded',
      replicas: { ready: 1, wanted: 3 },
      owner: { entityRef: 'component:default/web', owner: 'group:default/shop' },
      advice: 'Revert.',
    },
    { findings: [finding()], clusters: [cluster('edge', { state: 'unreachable' })] },
  );
  expect(report.split('\n')).toEqual(
    expect.arrayContaining([
      '- Cannot reach cluster `edge`.',
      '### Failing: web keeps crashing.',
      '- Impact: Degraded: 1 of 3 ready',
      '- Owner: `group:default/shop`',
      '**What to do:** Revert.',
      expect.stringMatching(/^- Chain: .* → `prod:Pod\/shop\/web-1`$/),
      expect.stringMatching(/^- `needless-wait` on .*Remove wait\.$/),
      expect.stringMatching(/<https:\/\/portal.test\/gitops>$/),
    ]),
  );
});

it('makes no link, markup, heading or mention of text from a cluster', () => {
  expect(reportOf({ summary: '![x](a) <!here>\n# big @channel main@abc' })).toContain(
    '!\\[x\\](a) \\<!here\\> \\# big @\u200bchannel main@abc\n',
  );
});

it.each(['![x](//a.test)', 'www.a.test', 'me@a.test', 'a.test/login', 'http://10.0.0.1'])(
  'keeps %s from becoming a link',
  address => {
    expect(reportOf({ summary: `See ${address} now` })).toContain(
      `See \`${address.replace('//', '/\u200b/')}\` now`,
    );
  },
);

it('drops escape sequences and direction marks wherever they stand', () => {
  const text = 'a\x1b[31m\x1b]0;title\x07\u202e\u2066\u200fb';
  const logs = [{ pod: text, container: 'app', previous: false, lines: [text, '``\u202e`'] }];
  const report = reportOf({ summary: text, advice: text, command: text, logs });
  expect(report.match(/\bab\b/g)).toHaveLength(5);
  expect(report).toContain('````\nab\n```\n````');
});

it('fences a log so that no line of it ends the block', () => {
  const logs = [{ pod: POD, container: 'app', previous: false, lines: ['```', '# out'] }];
  expect(reportOf({ logs })).toContain('````\n```\n# out\n````');
});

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
    linesOf: () => undefined,
    ...rest,
  });
}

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
      '- `edge` cannot be reached.',
      '### Failing: web keeps crashing.',
      '- Impact: Degraded, 1 of 3 ready',
      '- Owner: `group:default/shop`',
      '**What to do:** Revert.',
      expect.stringMatching(/^- Chain: .* → `prod:Pod\/shop\/web-1`$/),
      expect.stringMatching(/^- `needless-wait` on .*Remove wait\.$/),
      expect.stringMatching(/<https:\/\/portal.test\/gitops>$/),
    ]),
  );
});

it('makes no link, markup, heading or mention of text from a cluster', () => {
  expect(reportOf({ summary: '![x](//a.test) <!here>\n# big @channel main@abc' })).toContain(
    '!\\[x\\](//a.test) \\<!here\\> \\# big @\u200bchannel main@abc\n',
  );
});

it('fences a log so that no line of it ends the block', () => {
  const logs = [{ pod: POD, container: 'app', previous: false, lines: ['```', '# out'] }];
  expect(reportOf({ logs })).toContain('````\n```\n# out\n````');
});

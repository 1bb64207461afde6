import { ago, application, cliOn, newRepository, rolledOut } from '../__testUtils__/brokenRelease';

jest.setTimeout(60_000);

it('finds the value file of an Application with several sources, and warns of its hook', async () => {
  const { top, commit, first } = newRepository({
    'values/web.yaml': 'tag: v1.0\n',
    'values/api.yaml': 'tag: v1.0\n',
  });
  const bad = commit('Upgrade web', { 'values/web.yaml': 'tag: v2.0\n' });
  const other = commit('Upgrade api', { 'values/api.yaml': 'tag: v2.0\n' });
  const sources = [
    {
      repoURL: 'https://charts.example.com',
      chart: 'web',
      targetRevision: '1.1.0',
      helm: { valueFiles: ['$values/values/web.yaml'] },
    },
    { repoURL: 'https://git.example.com/fleet', targetRevision: 'main', ref: 'values' },
  ];
  const revisions = ['1.1.0', other];
  const resources = [
    {
      group: 'batch',
      kind: 'Job',
      namespace: 'shop',
      name: 'migrate',
      hookType: 'PreSync',
      hookPhase: 'Succeeded',
    },
  ];
  const objects = rolledOut();
  const app = application('web', objects, {
    spec: { source: undefined, sources },
    status: {
      sync: { revision: undefined, revisions },
      history: [
        { revisions: ['1.0.0', first], deployStartedAt: ago('48h'), deployedAt: ago('48h') },
        { revisions, deployStartedAt: ago('11m'), deployedAt: ago('10m') },
      ],
      operationState: {
        phase: 'Succeeded',
        startedAt: ago('11m'),
        finishedAt: ago('10m'),
        syncResult: { revisions, sources, resources },
      },
    },
  });
  const cli = cliOn([app, ...objects], top);

  expect(await cli.change()).toMatchObject({
    fields: [
      { field: 'containers[app].image' },
      { field: 'chart.version', before: '1.0.0', after: '1.1.0' },
    ],
    commits: [{ sha: bad }],
  });
  expect([await cli.where(first), await cli.where(bad), await cli.where(other)]).toEqual([
    'live',
    'failed',
    'not-affected',
  ]);
  expect(await cli.json('revert', 'web')).toMatchObject({
    files: ['values/web.yaml'],
    warnings: [expect.stringContaining('Job shop/migrate')],
  });
});

it('finds the commit that Argo CD cannot render, and does not name', async () => {
  const { top, commit, first } = newRepository({
    'web/settings.yaml': 'a: 1\n',
    'web/other.yaml': 'b: 1\n',
  });
  const bad = commit('Add a setting', { 'web/settings.yaml': 'a: [\n' });
  commit('Change another', { 'web/other.yaml': 'b: 2\n' });
  const message =
    'Failed to load target state: failed to generate manifest for source 1 of 1: rpc error: code = FailedPrecondition desc = Failed to unmarshal "settings.yaml": failed to unmarshal manifest';
  const app = application('web', [], {
    status: {
      sync: { status: 'Unknown', revision: 'main' },
      history: [{ revision: first, deployedAt: ago('48h') }],
      conditions: [{ type: 'ComparisonError', message, lastTransitionTime: ago('10m') }],
    },
  });
  const cli = cliOn([app], top);
  expect((await cli.suspects())[0]).toBe(bad);
  expect(await cli.where(bad)).toBe('failed');
  expect((await cli.json('revert', 'web')).files).toEqual(['web/settings.yaml']);
});

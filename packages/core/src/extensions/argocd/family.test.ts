// How an Application's status depends on its children and on its ApplicationSet.
import { judge } from '../../__testUtils__/judge';
import { application, argoConfig, OUT_OF_SYNC, syncing } from '../../__testUtils__/releases';
import { condition, deployment, object, ownedBy } from '../../__testUtils__/workloads';

const BROKEN = { status: { conditions: [{ type: 'ComparisonError', message: 'bad YAML' }] } };
const MANUAL = { spec: { syncPolicy: { automated: { enabled: false } } } };
const web = deployment('web');

describe('a parent whose sync has ended', () => {
  it.each([
    ['is blocked by a failing child', true, [BROKEN], 'blocked RenderFailed Application/web'],
    ['is healthy without a health check for Applications', false, [BROKEN], 'healthy'],
    ['is healthy over a child that awaits a manual sync', true, [OUT_OF_SYNC, MANUAL], 'healthy'],
    ['is healthy over a child that is syncing', true, [OUT_OF_SYNC], 'healthy'],
  ])('%s', async (_, checks, changes, expected) => {
    const child = application('web', web, ...changes);
    const parent = application('team', [child]);
    const { verdict } = await judge([
      application('root', [parent]),
      parent,
      child,
      ...web,
      argoConfig(checks),
    ]);
    expect(verdict('Application/team')).toBe(expected);
    expect(verdict('Application/root')).toBe(expected);
  });

  it('does not call its next sync stuck because of a child that the sync is not waiting for', async () => {
    const child = application('web', web, BROKEN);
    const parent = application(
      'team',
      [child],
      syncing('waiting for completion of hook batch/Job/x', [], '5s'),
    );
    const { findings, report } = await judge([parent, child, ...web, argoConfig(true)]);
    expect([report('Application/team').status, findings('stuck-sync')]).toEqual(['blocked', []]);
  });

  it('sees no cycle in Applications that apply themselves and each other', async () => {
    const both = [application('a'), application('b')];
    const { verdict } = await judge([
      application('a', both),
      application('b', both),
      argoConfig(true),
    ]);
    expect([verdict('Application/a'), verdict('Application/b')]).toEqual(['healthy', 'healthy']);
  });
});

describe('an Application whose ApplicationSet reports an error', () => {
  it.each([
    ['RenderTemplateParamsError', '1h', 'outdated GeneratorFailed ApplicationSet/all'],
    ['ApplicationGenerationFromParamsError', '1h', 'outdated GeneratorFailed ApplicationSet/all'],
    ['ApplicationGenerationFromParamsError', '1m', 'healthy'],
    ['ApplicationValidationError', '1h', 'healthy'],
  ])('%s for %s is %s', async (reason, since, expected) => {
    const set = object('argoproj.io/v1alpha1', 'ApplicationSet', 'all', {
      status: { conditions: [condition('ErrorOccurred', 'True', reason, 'it failed', since)] },
    });
    const { verdict } = await judge([set, application('web', web, ownedBy(set)), ...web]);
    expect(verdict('Application/web')).toBe(expected);
  });
});

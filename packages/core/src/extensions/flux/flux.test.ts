import fs from 'node:fs';
import path from 'node:path';
import { CASES_FOLDER } from '../../__testUtils__/cases';
import { addCluster, judge, newFleet, put, verdictOf } from '../../__testUtils__/judge';
import {
  fluxCondition,
  fluxStatus,
  gitRepository,
  helmRecord,
  helmRelease,
  kustomization,
  NEW,
  OLD,
  source,
} from '../../__testUtils__/releases';
import { ago, NOW } from '../../__testUtils__/time';
import {
  clusterObject,
  deployment,
  merge,
  object,
  pod,
  warning,
} from '../../__testUtils__/workloads';
import { LogReader, readDump } from '../../inputs';

const applyEvent = (applier, message, age) =>
  warning(applier, 'Progressing', message, age, { type: 'Normal' });

async function recorded(name, ref, secondsLater = 0) {
  const folder = path.join(CASES_FOLDER, 'flux-recorded', name);
  const { now } = JSON.parse(fs.readFileSync(path.join(folder, 'expect.json'), 'utf8'));
  const dump = await readDump([folder]);
  const fleet = newFleet();
  await dump.feed(fleet.addCluster({ name: 'c', frozenAt: Date.parse(now) + secondsLater * 1000 }));
  await fleet.settle();
  const report = fleet.report(`c:${ref}`)!;
  const diagnosis = report.diagnosis && (await new LogReader(() => dump).fill(report.diagnosis));
  return { ...report, diagnosis: diagnosis!, findings: fleet.findings() };
}

describe('in states recorded from Flux', () => {
  it('a rollback by hand shows the version that runs', async () => {
    const { status, revision, diagnosis } = await recorded(
      'helm-rolled-back-by-hand',
      'HelmRelease/diner/cook',
    );
    expect([status, revision]).toEqual(['outdated', { wanted: '1.1.0', running: '1.0.0' }]);
    expect(diagnosis.summary).toContain('rolled back with Helm, outside Flux');
  });

  it('a missing path is blamed on the commit that lacks it', async () => {
    const { diagnosis, attempt, revision } = await recorded(
      'path-missing',
      'Kustomization/blog/web',
    );
    expect(diagnosis.summary).toContain('at main@ded1813');
    expect(attempt).toMatchObject({ phase: 'failed', revisions: [revision.wanted] });
    expect(revision.running).toContain('318ca26');
  });

  it('the rate limiter’s error is a timeout', async () => {
    const { diagnosis } = await recorded('helm-upgrade-rolled-back', 'HelmRelease/stock/counter');
    expect(diagnosis.summary).toMatch(
      /did not become ready in time; Pod counter-\S+ kept crashing\.$/,
    );
  });

  it('a queued fix is named, and going back is not advised', async () => {
    const { diagnosis, attempt } = await recorded(
      'helm-fix-behind-running-upgrade',
      'HelmRelease/tickets/booking',
    );
    expect(diagnosis.advice).toMatch(/1\.1\.1 is queued .* 14:10 UTC/);
    expect(diagnosis.advice).not.toContain('go back');
    expect(attempt).toMatchObject({ phase: 'pending', revisions: ['1.1.1'] });
  });

  it('a failed test comes with its log', async () => {
    const { diagnosis } = await recorded('helm-test-failed', 'HelmRelease/quiz/grader');
    expect(diagnosis.logs).toMatchObject([
      { pod: 'c:Pod/quiz/grader-smoke', lines: expect.any(Array) },
    ]);
  });

  it('a missing chart version is waited for until the next index is due', async () => {
    const after = seconds =>
      recorded('helm-chart-version-missing', 'HelmRelease/news/reader', seconds);
    const { attempt, diagnosis } = await after(0);
    expect(attempt).toMatchObject({
      revisions: ['2.0.0'],
      waitingFor: expect.stringContaining('new index'),
    });
    expect(diagnosis.command).toContain(
      'flux reconcile source chart news-reader -n news --with-source',
    );
    expect((await after(300)).attempt.waitingFor).toBeUndefined();
  });

  it('a chart in Git that does not build keeps the attempt from succeeding', async () => {
    const { attempt, diagnosis } = await recorded(
      'helm-git-chart-broken',
      'HelmRelease/studio/editor',
    );
    expect([attempt.phase, attempt.waitingFor]).toEqual(['pending', undefined]);
    expect(diagnosis.advice).toContain('Fix the chart in ./chart');
  });

  it.each([
    ['wait-holds-fix', 'Kustomization/billing/web', true],
    ['wait-holds-fix-helm', 'Kustomization/checkout/apps', false],
  ])('%s advises a restart only where that frees the fix', async (name, ref, helps) => {
    const finding = (await recorded(name, ref)).findings.find(
      ({ rule }) => rule === 'wait-holds-fix',
    )!;
    expect(finding.command !== undefined).toBe(helps);
    expect(finding.fix.includes('does not end that wait')).toBe(!helps);
  });

  it.each([
    ['build-error', 'Kustomization/docs/web', 'lstat web/ingress.yaml: no such file'],
    ['forbidden-and-missing-inputs', 'HelmRelease/tenant/worker', 'deployer may not list secrets'],
  ])('%s is told in plain words', async (name, ref, expected) => {
    expect((await recorded(name, ref)).diagnosis.summary).toContain(expected);
  });
});

describe('an object that a Kustomization lists and the cluster lacks', () => {
  const service = object('v1', 'Service', 'web');
  const ranAt = time => ({
    status: {
      history: [{ lastReconciledStatus: 'ReconciliationSucceeded', lastReconciled: time }],
    },
  });

  it('is a fault from its deletion until a run has passed it over', async () => {
    let now = NOW;
    const fleet = newFleet(() => now);
    const sink = addCluster(fleet, 'c', [
      gitRepository(),
      kustomization('apps', [service], ranAt(ago('1m'))),
      service,
    ]);
    const verdict = async () => {
      await fleet.settle();
      return verdictOf(fleet.report('c:Kustomization/shop/apps'));
    };
    sink.remove({ group: '', kind: 'Service', namespace: 'shop', name: 'web' });
    now += 60_000;
    expect(await verdict()).toBe('failing ObjectMissing Service/web');
    put(sink, [kustomization('apps', [service], ranAt(new Date(now).toISOString()))]);
    expect(await verdict()).toBe('healthy');
    expect(fleet.report('c:Kustomization/shop/apps')!.notes.join()).toContain('Service shop/web');
  });

  it('is a fault if it is a workload', async () => {
    const apps = kustomization('apps', deployment('web', [pod('web-1')]), ranAt(ago('1m')));
    const { verdict } = await judge([gitRepository(), apps]);
    expect(verdict('Kustomization/apps')).toBe('failing ObjectMissing Deployment/web');
  });
});

describe('a CRD that a HelmRelease lists and the cluster lacks', () => {
  const crd = clusterObject(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'routes.example.com',
  );
  const upgraded = {
    status: { history: [{ version: 2, status: 'deployed', chartVersion: '1.0.0' }] },
  };
  const missing = 'failing ObjectMissing CustomResourceDefinition/routes.example.com';

  it.each([
    ['an install that creates CRDs', [], [], missing],
    ['an install that skips them', [{ spec: { install: { crds: 'Skip' } } }], [], 'healthy'],
    ['an upgrade, which skips them by default', [upgraded], [], 'healthy'],
    [
      'an upgrade that creates them',
      [upgraded, { spec: { upgrade: { crds: 'CreateReplace' } } }],
      [],
      missing,
    ],
    [
      'an upgrade that has it as a template',
      [upgraded],
      [helmRecord('db', 2, 'deployed', [crd])],
      missing,
    ],
  ])('after %s', async (_, rest, others, expected) => {
    const { verdict } = await judge([...helmRelease('db', [crd], ...rest), ...others]);
    expect(verdict('HelmRelease/db')).toBe(expected);
  });
});

it('a Kustomization has not finished while its source has not fetched the tag that is asked for', async () => {
  const repinned = gitRepository(OLD, { metadata: { generation: 2 } });
  const { report } = await judge([repinned, kustomization('apps')]);
  expect(report('Kustomization/apps').attempt.phase).toBe('pending');
});

it.each([
  ['before its variables changed', '2m', 'Secret/shop/vars configured', 'progressing pending'],
  ['since', '30s', 'Secret/shop/vars configured', 'healthy succeeded'],
  ['before another object changed', '2m', 'ConfigMap/shop/vars configured', 'healthy succeeded'],
])('a Kustomization that last ran %s', async (_, ran, message, expected) => {
  const child = kustomization(
    'child',
    [],
    fluxStatus(fluxCondition('Ready', 'True', 'Succeeded', '', ran)),
    {
      spec: { postBuild: { substituteFrom: [{ kind: 'Secret', name: 'vars', optional: true }] } },
    },
  );
  const settings = kustomization('settings', [object('v1', 'Secret', 'vars')]);
  const { report } = await judge([
    gitRepository(),
    child,
    settings,
    applyEvent(settings, message, '1m'),
  ]);
  const { status, attempt } = report('Kustomization/child');
  expect(`${status} ${attempt.phase}`).toBe(expected);
});

describe('the attempt of a HelmRelease', () => {
  const stalled = fluxStatus(
    fluxCondition('Stalled', 'True', 'RetriesExceeded'),
    fluxCondition('Ready', 'False', 'UpgradeFailed', 'context deadline exceeded'),
  );
  const attemptIn = async objects => (await judge(objects)).report('HelmRelease/db').attempt;

  it('is pending, and not failed, once a new chart is there', async () => {
    const [release, chart, repository] = helmRelease('db', [], stalled);
    expect((await attemptIn([release, chart, repository])).phase).toBe('failed');
    const newer = merge(chart, { status: { artifact: { revision: '1.0.1' } } });
    expect(await attemptIn([release, newer, repository])).toMatchObject({
      phase: 'pending',
      revisions: ['1.0.1'],
    });
  });

  it('is blocked by an OCI tag that does not exist, though the old one is in storage', async () => {
    const [release] = helmRelease('db', [], {
      spec: { chart: undefined, chartRef: { kind: 'OCIRepository', name: 'db' } },
    });
    const failed = {
      ...fluxCondition('Ready', 'False', 'OCIArtifactPullFailed', 'MANIFEST_UNKNOWN', '5s'),
      observedGeneration: 2,
    };
    const tag = source(
      'OCIRepository',
      'db',
      '1.0.0@sha256:1234567',
      merge({ metadata: { generation: 2 }, spec: { ref: { tag: '2.0.0' } } }, fluxStatus(failed)),
    );
    const report = (await judge([release, tag])).report('HelmRelease/db');
    expect(verdictOf(report)).toBe('blocked SourceFailed OCIRepository/db');
    expect(report.attempt).toMatchObject({
      phase: 'pending',
      revisions: ['2.0.0'],
      waitingFor: undefined,
    });
  });

  describe('with valuesFrom', () => {
    const values = object('v1', 'ConfigMap', 'values');
    const run = (digest, first, last = first) => ({
      digest,
      firstReconciled: ago(first),
      lastReconciled: ago(last),
      metadata: { revision: OLD },
    });
    const changed = since => [run('b', since), run('a', '1h', '20m')];
    async function reportAfter(history, ...rest) {
      const edit = {
        metadata: { managedFields: [{ manager: 'kustomize-controller', time: ago('1h') }] },
      };
      const spec = { interval: '10m', valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] };
      const objects = helmRelease('db', [], edit, { spec }, ...rest);
      const apps = kustomization('apps', [objects[0], values], { status: { history } });
      return (await judge([gitRepository(NEW), apps, ...objects])).report('HelmRelease/db');
    }

    it.each([
      ['they have changed', changed('1m'), {}, 'pending'],
      [
        'a revert has brought back old ones',
        [run('a', '2h', '1m'), run('b', '1h', '2m')],
        {},
        'pending',
      ],
      ['its interval has passed since', changed('12m'), {}, 'succeeded'],
      [
        'it was reconciled since',
        changed('1m'),
        { status: { lastHandledReconcileAt: ago('10s') } },
        'succeeded',
      ],
      ['the commit changed no manifest', [run('a', '1h', '1m')], {}, 'succeeded'],
      ['it has stalled, and an upgrade may yet begin', changed('2s'), stalled, 'pending'],
      ['it has stalled, and no upgrade has begun', changed('1m'), stalled, 'failed'],
    ])('where %s', async (_, history, rest, phase) => {
      expect((await reportAfter(history, rest)).attempt.phase).toBe(phase);
    });

    const WEB = 'Deployment/shop/web configured';
    const BOTH = `ConfigMap/shop/values configured\n${WEB}`;
    it.each([
      ['they have changed too', changed('1m'), [[BOTH, '1m']], 'pending'],
      ['they are new', changed('1m'), [['ConfigMap/shop/values created', '1m']], 'pending'],
      [
        'they changed in the commit before',
        [run('c', '1m'), ...changed('3m')],
        [
          [BOTH, '3m'],
          [WEB, '1m'],
        ],
        'pending',
      ],
      ['they have not', changed('1m'), [[WEB, '1m']], 'succeeded'],
      ['others have', changed('1m'), [['ConfigMap/shop/values-2 configured', '1m']], 'succeeded'],
      [
        'the last upgrade read them',
        changed('1m'),
        [
          [BOTH, '3598s'],
          [WEB, '1m'],
        ],
        'succeeded',
      ],
      [
        'its interval has passed since',
        [run('c', '1m'), ...changed('12m')],
        [[BOTH, '12m']],
        'succeeded',
      ],
    ])('where a workload has changed, and %s', async (_, history, applied, phase) => {
      const spec = { interval: '10m', valuesFrom: [{ kind: 'ConfigMap', name: 'values' }] };
      const objects = [...helmRelease('db', [], { spec }), ...deployment('web')];
      const apps = kustomization('apps', [objects[0], values, objects[3]], { status: { history } });
      const events = applied.map(([message, age]) => applyEvent(apps, message, age));
      const { report } = await judge([gitRepository(NEW), apps, ...objects, ...events]);
      expect(report('HelmRelease/db').attempt.phase).toBe(phase);
    });
  });
});

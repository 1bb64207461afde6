import fs from 'node:fs';
import path from 'node:path';
import {
  ago,
  appliedByFlux,
  at,
  cliOn,
  condition,
  dependsOn,
  FILES,
  gitRepository,
  helmRelease,
  kustomization,
  manifest,
  newRepository,
  node,
  notReady,
  rolledOut,
  source,
  states,
  WAITING,
} from '../__testUtils__/brokenRelease';
import { git, repository, write } from '../__testUtils__/repository';

jest.setTimeout(60_000);

const DEPLOYMENT = 'base/web/deployment.yaml';

/** A bad commit to a shared base, between two innocent ones to the same release, in one push. */
function broken(change: any = { tag: '2' }) {
  const repo = newRepository();
  const before = repo.commit('Label the Service', {
    'base/web/service.yaml': 'kind: Service\nmetadata:\n  name: web\n  labels: {a: b}\n',
  });
  const bad = repo.commit('Upgrade both (#12)\n\nSigned-off-by: Test <test@example.com>', {
    [DEPLOYMENT]: manifest(change),
    'apps/api/deployment.yaml': manifest({ name: 'api', tag: '2' }),
  });
  const after = repo.commit('Scale up', { [DEPLOYMENT]: manifest({ ...change, replicas: 3 }) });
  const other = repo.commit('Write a README', { 'README.md': 'Hello' });
  const runs: [string, string][] = [
    [other, '10m'],
    [repo.first, '48h'],
  ];
  return {
    ...repo,
    before,
    bad,
    after,
    other,
    runs,
    cli: cliOn(appliedByFlux(rolledOut(change), runs), repo.top),
  };
}

describe('a Kustomization that a commit broke', () => {
  it('is explained with the changed field, and the bad commit first', async () => {
    const { cli, bad, after, before, first } = broken();
    expect(await cli.change()).toEqual({
      fields: [
        {
          object: 'Deployment/shop/web',
          field: 'containers[app].image',
          before: 'registry.example.com/web:v1.0',
          after: 'registry.example.com/web:v2.0',
        },
      ],
      commits: [
        {
          sha: bad,
          subject: 'Upgrade both (#12)',
          author: 'Test',
          at: expect.any(String),
          url: `https://git.example.com/fleet/commit/${bad}`,
          pullRequestUrl: 'https://git.example.com/fleet/pull/12',
        },
        expect.objectContaining({ sha: after }),
        expect.objectContaining({ sha: before }),
      ],
      lastGood: at(first),
      undo: expect.objectContaining({ command: 'gitops revert Kustomization/shop/web' }),
    });
    const { stdout } = await cli.text('explain');
    expect(stdout).toContain(`Suspect   ${bad.slice(0, 7)} Upgrade both (#12)`);
    expect(stdout).toContain('$ gitops revert Kustomization/shop/web');
  });

  it('names a changed env var, and shows nothing that depends on its value', async () => {
    const { cli, bad, runs, top } = broken({ host: 'canary-one' });
    const { fields, commits } = await cli.change();
    expect(fields).toEqual([
      {
        object: 'Deployment/shop/web',
        field: 'containers[app].env[DB_HOST]',
        before: '***',
        after: '***',
      },
    ]);
    expect(commits[0].sha).toBe(bad);
    const other = cliOn(appliedByFlux(rolledOut({ host: 'canary-two' }), runs), top);
    expect(await other.json('explain')).toEqual(await cli.json('explain'));
  });

  it('is reverted on a new branch, in its own files only, and nothing else is touched', async () => {
    const { cli, top, run, other, bad, runs } = broken();
    write(top, { [DEPLOYMENT]: 'staged' });
    run('add', '.');
    write(top, { [DEPLOYMENT]: 'unsaved work' });
    const state = () => [
      run('status', '--porcelain', '--branch'),
      run('diff', '--cached'),
      run('rev-parse', 'HEAD'),
      fs.readFileSync(path.join(top, DEPLOYMENT), 'utf8'),
    ];
    const untouched = state();

    expect(await cli.json('revert', 'web', '--dry-run')).toMatchObject({
      code: 0,
      files: [DEPLOYMENT],
    });
    expect(run('branch', '--list')).toBe('* main');

    const inSubfolder = cliOn(appliedByFlux(rolledOut(), runs), path.join(top, 'apps'));
    const { code, branch, commit, files, warnings } = await inSubfolder.json(
      'revert',
      'Kustomization/shop/web',
    );
    expect({ code, files }).toEqual({ code: 0, files: [DEPLOYMENT] });
    expect(warnings).toEqual([expect.stringContaining('Other releases or clusters may use')]);
    expect(run('rev-parse', branch, `${branch}^`)).toBe(`${commit}\n${other}`);
    expect(`${run('show', `${branch}:${DEPLOYMENT}`)}\n`).toBe(manifest({ replicas: 3 }));
    expect(state()).toEqual(untouched);
    expect((await cli.text('revert', 'web')).stdout).toContain(`push origin ${branch}-2`);

    const fixed = cliOn(
      appliedByFlux(rolledOut({}, { state: states.ready, serving: null }), [
        [commit, '2m'],
        ...runs,
      ]),
      top,
    );
    expect(await fixed.where(bad)).toBe('reverted');
    expect(await fixed.where(commit)).toBe('live');
    expect(await fixed.json('revert', 'web')).toMatchObject({
      code: 1,
      refusal: expect.stringContaining('healthy'),
    });
  });

  it('says where each commit and image is', async () => {
    const { cli, commit, first, bad, other, run } = broken();
    const unfetched = commit('Scale down', { [DEPLOYMENT]: manifest({ tag: '2', replicas: 2 }) });
    run('tag', 'good', first);
    for (const [revision, state] of [
      ['good', 'live'],
      [`main@${bad.slice(0, 7)}`, 'failed'],
      [at(other), 'not-affected'],
      [unfetched, 'pending'],
      ['v2.0', 'failed'],
      ['web:v1.0', 'live'],
    ])
      expect([revision, await cli.where(revision)]).toEqual([revision, state]);
    for (const text of ['f'.repeat(40), 'v9.9', 'main; touch x', ''])
      expect(await cli.text('where', text)).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('is neither'),
      });
  });

  it('says what a commit waits for, and since when one is deploying', async () => {
    const { top, bad, other, first, runs } = broken();
    const waiting = kustomization('api', [], WAITING, dependsOn('web'), {
      spec: { path: 'apps/api' },
      status: { lastAppliedRevision: at(first), lastAttemptedRevision: at(first) },
    });
    const checking = [
      notReady('HealthCheckFailed', 'timeout'),
      { spec: { wait: true }, status: { lastAppliedRevision: at(first) } },
    ];
    const blocked = cliOn([...appliedByFlux(rolledOut(), runs, ...checking), waiting], top);
    expect((await blocked.json('where', bad)).releases).toMatchObject([
      { ref: 'Kustomization/shop/web', state: 'failed' },
      { state: 'pending', detail: expect.stringContaining('Waiting for Kustomization/shop/web') },
    ]);
    expect((await blocked.suspects('/api'))[0]).toBe(bad);
    expect((await blocked.json('revert', 'api')).refusal).toContain(
      'revert Kustomization/shop/web',
    );

    const starting = rolledOut(undefined, { state: states.unready('5s'), age: '5s' });
    const cli = cliOn(
      appliedByFlux(starting, [
        [other, '5s'],
        [first, '48h'],
      ]),
      top,
    );
    expect((await cli.json('where', bad)).releases).toMatchObject([
      { state: 'deploying', since: ago('5s').replace('.000', '') },
    ]);
    expect(await cli.where(first)).toBe('live');
  });

  it('refuses on a conflict, and where Git already has the revert', async () => {
    const { cli, commit, run } = broken();
    commit('Upgrade again', { [DEPLOYMENT]: manifest({ tag: '3', replicas: 3 }) });
    expect(await cli.json('revert', 'web')).toMatchObject({
      code: 1,
      refusal: expect.stringContaining('conflicts'),
    });
    commit('Go back', { [DEPLOYMENT]: manifest({ replicas: 3 }) });
    expect(await cli.json('revert', 'web')).toMatchObject({
      code: 1,
      refusal: expect.stringContaining('already undone'),
    });
    expect(run('branch', '--list')).toBe('* main');
  });

  it('goes back past failed attempts to fix it', async () => {
    const { top, commit, first, run } = newRepository();
    const [, , last] = ['2', '3', '4'].map(tag =>
      commit(`Try ${tag}`, { [DEPLOYMENT]: manifest({ tag }) }),
    );
    const cli = cliOn(
      appliedByFlux(rolledOut({ tag: '4' }), [
        [last, '10m'],
        [first, '48h'],
      ]),
      top,
    );
    expect(run('diff', first, (await cli.json('revert', 'web')).branch)).toBe('');
  });

  it('tells deploys apart that came within seconds, and spares a later one', async () => {
    const { top, commit, first } = newRepository();
    const bad = commit('Change the template', { [DEPLOYMENT]: `${manifest()}# templated\n` });
    const later = commit('Label the Service', { 'base/web/service.yaml': 'kind: Service\n' });
    const objects = rolledOut();
    objects.find(({ metadata }) => metadata.name === 'web-old').metadata.creationTimestamp =
      ago('10m6s');
    const cli = cliOn(
      appliedByFlux(objects, [
        [later, '9m'],
        [bad, '10m'],
        [first, '10m1s'],
      ]),
      top,
    );
    expect(await cli.suspects()).toEqual([bad]);
    expect((await cli.json('revert', 'web')).files).toEqual([DEPLOYMENT]);
  });

  it('is placed without a checkout only where the cluster names the commit', async () => {
    const { other, bad, first, runs } = broken();
    const cli = cliOn(appliedByFlux(rolledOut(), runs));
    expect([await cli.where(first), await cli.where(other), await cli.where(bad)]).toEqual([
      'live',
      'failed',
      'unknown',
    ]);
    expect(await cli.text('revert', 'web')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--checkout'),
    });
  });

  it('is found by its content where Flux keeps no history', async () => {
    const { top, bad, runs } = broken();
    const cli = cliOn(appliedByFlux(rolledOut(), runs, { status: { history: [] } }), top);
    expect(await cli.suspects()).toEqual([bad]);
    expect(await cli.where(bad)).toBe('failed');
    expect(await cli.json('revert', 'web')).toMatchObject({ code: 0, files: [DEPLOYMENT] });
  });

  it('names the commit of a merged branch, with its pull request', async () => {
    const { top, commit, first, run } = newRepository();
    run('switch', '--create', 'topic');
    const bad = commit('Upgrade', { [DEPLOYMENT]: manifest({ tag: '2' }) });
    run('switch', 'main');
    commit('Write a README', { 'README.md': 'Hello' });
    run('merge', 'topic', '--message', 'Merge pull request #7 from shop/topic');
    const cli = cliOn(
      appliedByFlux(rolledOut(), [
        [run('rev-parse', 'HEAD'), '10m'],
        [first, '48h'],
      ]),
      top,
    );
    expect((await cli.change()).commits).toMatchObject([
      { sha: bad, pullRequestUrl: 'https://git.example.com/fleet/pull/7' },
    ]);
  });

  it('warns of the other releases that the files serve', async () => {
    const { top, runs } = broken();
    const staging = kustomization('staging', [], { spec: { path: 'base/web' } });
    const { warnings } = await cliOn([...appliedByFlux(rolledOut(), runs), staging], top).json(
      'revert',
      'web',
    );
    expect(warnings).toEqual([expect.stringContaining('Kustomization/shop/staging')]);
  });

  it('finds the commit that the build error quotes', async () => {
    const { top, commit, first } = newRepository();
    const bad = commit('Add a cache', {
      'apps/web/kustomization.yaml': { resources: ['../../base/web', 'cache.yaml'] },
    });
    const innocent = commit('Scale up', { [DEPLOYMENT]: manifest({ replicas: 3 }) });
    const failure = notReady(
      'BuildFailed',
      "kustomize build failed: accumulating resources from 'cache.yaml': no such file",
      '5m',
    );
    const release = kustomization('web', [], failure, {
      spec: { path: 'apps/web' },
      status: { lastAppliedRevision: at(first), lastAttemptedRevision: at(innocent) },
    });
    const cli = cliOn([gitRepository(at(innocent)), release], top);
    expect(await cli.suspects()).toEqual([bad, innocent]);
    expect(await cli.where(bad)).toBe('failed');
    expect((await cli.json('revert', 'web')).files).toEqual(['apps/web/kustomization.yaml']);
  });

  it('follows an OCI artifact to its commit', async () => {
    const { top, bad, other, first } = broken();
    const [good, failing] = ['1', '2'].map(digit => `latest@sha256:${digit.repeat(64)}`);
    const metadata = {
      'org.opencontainers.image.source': 'git@github.com:shop/fleet.git',
      'org.opencontainers.image.revision': at(other),
    };
    const objects = rolledOut();
    const release = kustomization('web', objects, notReady('HealthCheckFailed', 'timeout'), {
      spec: { path: 'apps/web', sourceRef: { kind: 'OCIRepository', name: 'fleet' } },
      status: {
        lastAppliedRevision: good,
        lastAppliedOriginRevision: at(first),
        lastAttemptedRevision: failing,
      },
    });
    const cli = cliOn(
      [
        source('OCIRepository', 'fleet', failing, { status: { artifact: { metadata } } }),
        release,
        ...objects,
      ],
      top,
    );
    expect((await cli.change()).commits[0].url).toBe(`https://github.com/shop/fleet/commit/${bad}`);
  });

  it('says so where the checkout lacks the history', async () => {
    const { top, runs } = broken();
    const shallow = repository({});
    git(shallow, 'clone', '--depth=1', `file://${top}`, '.');
    const cli = cliOn(appliedByFlux(rolledOut(), runs), shallow);
    expect(await cli.change()).toMatchObject({
      commits: [],
      note: expect.stringContaining('not been fetched'),
    });
    expect((await cli.json('revert', 'web')).code).toBe(1);
    expect(
      (await cliOn(appliedByFlux(rolledOut(), runs), repository({})).text('explain')).code,
    ).toBe(2);
  });
});

describe('a failure that no commit caused', () => {
  const finished = {
    ...condition('Progressing', 'True', 'NewReplicaSetAvailable'),
    lastUpdateTime: ago('20h'),
  };
  const lost = { ...states.ready, ready: false };
  it.each([
    [
      'a dead node, just after a deploy',
      [...rolledOut(undefined, { state: lost, serving: null }), node('node-a', 'Unknown', '8m')],
      '10m',
    ],
    [
      'a crash long after the deploy',
      rolledOut(undefined, {
        serving: null,
        age: '20h',
        podAge: '5m',
        status: { conditions: [finished] },
      }),
      '20h',
    ],
    [
      'a crash that the older Pods have too',
      rolledOut(undefined, { serving: states.crashing() }),
      '10m',
    ],
    ['an image that was set by hand', rolledOut({ tag: '7' }), '5h'],
  ])('blames and reverts nothing for %s', async (_, objects, age) => {
    const { top, first, other, run } = broken();
    const cli = cliOn(
      appliedByFlux(objects, [
        [other, age],
        [first, '48h'],
      ]),
      top,
    );
    expect((await cli.json('explain')).releases[0].status).toBe('failing');
    expect(await cli.suspects()).toEqual([]);
    expect((await cli.json('revert', 'web')).code).toBe(1);
    expect(run('branch', '--list')).toBe('* main');
  });
});

describe('a HelmRelease', () => {
  const release = (name, version) => ({
    kind: 'HelmRelease',
    metadata: { name },
    spec: { chart: { spec: { version } } },
  });

  it('is traced through the Kustomization that applies it, to its own files there', async () => {
    const { top, commit, first, run } = newRepository({
      ...FILES,
      'apps/web/kustomization.yaml': {
        resources: ['web.yaml', 'db.yaml'],
        configMapGenerator: [{ name: 'web-values', files: ['values.yaml=prod.yaml'] }],
      },
      'apps/web/web.yaml': release('web', '1.0.0'),
      'apps/web/db.yaml': release('db', '1.0.0'),
      'apps/web/prod.yaml': 'tag: v1.0\n',
    });
    const bad = commit('Upgrade', {
      'apps/web/prod.yaml': 'tag: v2.0\n',
      'apps/web/db.yaml': release('db', '1.1.0'),
    });
    const other = commit('Upgrade the database', { 'apps/web/db.yaml': release('db', '1.2.0') });
    const objects = rolledOut();
    const history = [
      [2, 'deployed', '10m'],
      [1, 'superseded', '48h'],
    ].map(([version, status, age]) => ({
      version,
      status,
      chartVersion: '1.0.0',
      lastDeployed: ago(`${age}`),
    }));
    const [own, ...sources] = helmRelease('web', objects, {
      spec: { valuesFrom: [{ kind: 'ConfigMap', name: 'web-values-5f7b8c9d6k' }] },
      status: { history },
    });
    const cli = cliOn(
      [
        ...appliedByFlux(
          [own],
          [
            [other, '11m'],
            [first, '48h'],
          ],
          { metadata: { name: 'apps' } },
        ),
        ...sources,
        ...objects,
      ],
      top,
    );

    expect(await cli.suspects()).toEqual([bad]);
    expect(await cli.where(bad)).toBe('failed');
    expect(await cli.where(other)).toBe('not-affected');
    const { branch, warnings } = await cli.json('revert', 'web');
    expect(run('diff', '--name-only', 'main', branch)).toBe('apps/web/prod.yaml');
    expect(warnings).toEqual([]);
  });
});

import fs from 'node:fs';
import path from 'node:path';
import '@microsoft/jest-sarif';
import {
  check,
  committed,
  configMap,
  dependsOn,
  externalSecret,
  git,
  helmRelease,
  kustomization,
  object,
  repository,
  write,
} from '../__testUtils__/repository';
import { runCli } from '../__testUtils__/runCli';

const DEMO = path.resolve(__dirname, '../../../../demo/repository');
const ROOT = 'clusters/prod/all.yaml';
const WEB = { [ROOT]: kustomization('web'), 'apps/web/a.yaml': configMap('default/web') };

describe('output', () => {
  it('is, for the demo, what the README shows', async () => {
    const { code, stdout } = await runCli('check', DEMO);
    const readme = fs.readFileSync(path.join(DEMO, '../../README.md'), 'utf8');
    expect(code).toBe(1);
    expect(readme).toContain(stdout.split('\n\n')[0]);
  });

  it('is valid SARIF, with paths from the top of the Git repository', async () => {
    const top = committed({
      [`my deploy/${ROOT}`]: kustomization('web', dependsOn('db')),
      'my deploy/apps/web/a.yaml': helmRelease('web'),
    });
    const log = JSON.parse(
      (await runCli('check', path.join(top, 'my deploy'), '--format', 'sarif')).stdout,
    );
    expect(log).toBeValidSarifLog();
    expect(log.runs[0].results).toMatchObject([
      {
        ruleId: 'dependency-missing',
        level: 'error',
        locations: [
          {
            physicalLocation: {
              artifactLocation: { uri: `my%20deploy/${ROOT}` },
              region: { startLine: 13 },
            },
          },
        ],
      },
    ]);
  });

  it('keeps a repository’s text from becoming Markdown or a terminal command', async () => {
    const top = repository({
      ...WEB,
      [ROOT]: kustomization('web', dependsOn('<img>[a](b)@all\u001b[2J')),
    });
    expect((await runCli('check', top, '--format', 'markdown')).stdout).toContain(
      '\\<img\\>\\[a\\](b)@<!-- -->all',
    );
    expect((await runCli('check', top)).stdout).not.toContain('\u001b');
  });

  it('groups warnings by the release that brings the CRD', async () => {
    const names = ['a', 'b', 'c'];
    const top = repository({
      [ROOT]: ['secrets', ...names].map(name => kustomization(name)),
      'apps/secrets/a.yaml': helmRelease('external-secrets'),
      ...Object.fromEntries(
        names.map(name => [`apps/${name}/a.yaml`, externalSecret(`default/${name}`)]),
      ),
    });
    const count = async (...flags) =>
      (await runCli('check', top, ...flags)).stdout.split('undeclared-dependency').length - 1;
    expect([await count(), await count('--all')]).toEqual([1, 3]);
  });
});

describe('--base', () => {
  const claim = annotations =>
    object('v1', 'PersistentVolumeClaim', 'default/data', { annotations });
  const before = {
    [ROOT]: [
      kustomization('web', dependsOn('db', 'old')),
      kustomization('db'),
      kustomization('idle'),
    ],
    'apps/web/a.yaml': configMap('default/web'),
    'apps/db/a.yaml': [configMap('default/db'), claim(undefined)],
    'apps/idle/a.yaml': configMap('default/idle'),
  };

  it('reports only new findings, and leaves the work tree as it was', async () => {
    const top = committed(before);
    expect(await check(top, '--base', 'main')).toMatchObject({
      code: 0,
      found: [],
      change: { releases: [], olderFindings: 1 },
    });
    write(top, {
      [ROOT]: [
        kustomization('idle'),
        kustomization('db'),
        kustomization('web', dependsOn('db', 'old', 'new')),
      ],
    });
    const { findings } = await check(top, '--base', 'main');
    expect(findings).toMatchObject([{ message: expect.stringContaining('flux-system/new') }]);
    expect(git(top, 'status', '--porcelain', '--ignored')).toBe(` M ${ROOT}\n`);
  });

  it('says what rolls out in which order, and what is pruned', async () => {
    const top = write(committed(before), {
      'apps/db/a.yaml': configMap('default/db'),
      'apps/web/b.yaml': configMap('default/more'),
    });
    expect(await check(top, '--base', 'HEAD')).toMatchObject({
      found: ['warning risky-prune data'],
      change: {
        order: [['Kustomization/flux-system/db'], ['Kustomization/flux-system/web']],
        pruned: [
          { object: 'PersistentVolumeClaim/default/data', release: 'Kustomization/flux-system/db' },
        ],
      },
    });
  });

  it.each([
    [
      'moved',
      {},
      { 'apps/db/a.yaml': configMap('default/db'), 'apps/idle/b.yaml': claim(undefined) },
    ],
    [
      'protected',
      { 'apps/db/a.yaml': claim({ 'kustomize.toolkit.fluxcd.io/prune': 'disabled' }) },
      { 'apps/db/a.yaml': configMap('default/db') },
    ],
    ['in a release that no longer builds', {}, { 'apps/db/a.yaml': 'a: [' }],
  ])('prunes no claim that is %s', async (_, first, second) => {
    const top = write(committed({ ...before, ...first }), second);
    expect((await check(top, '--base', 'HEAD')).change.pruned).toEqual([]);
  });

  it('follows a removed release down, and warns of an operator that goes with its objects', async () => {
    const top = committed({
      [ROOT]: ['web', 'secrets'].map(name => kustomization(name)),
      'apps/web/a.yaml': [configMap('default/web'), externalSecret('default/token')],
      'apps/secrets/a.yaml': helmRelease('external-secrets'),
    });
    const report = await check(write(top, WEB), '--base', 'HEAD');
    expect(report.found).toEqual(['warning teardown-hazard external-secrets']);
    expect(report.change.pruned).toHaveLength(3);
  });

  it('compares with the commit at which the branch began', async () => {
    const top = committed(WEB);
    git(top, 'branch', 'feature');
    git(write(top, { 'apps/web/a.yaml': claim(undefined) }), 'commit', '--all', '--message=Later');
    git(top, 'switch', 'feature');
    expect((await check(top, '--base', 'main')).change).toMatchObject({ releases: [], pruned: [] });
  });
});

describe('.gitops-health.yaml', () => {
  const broken = {
    ...WEB,
    [ROOT]: kustomization('web', dependsOn('db')),
    'clusters/test/a.yaml': kustomization('web'),
  };

  it.each([
    ['roots: [clusters/test]', []],
    ['rules: { dependency-missing: warning }', ['warning dependency-missing web']],
    [
      'rules: { dependency-missing: off, needles-wait: off }',
      ['warning unknown-rule .gitops-health.yaml'],
    ],
    ['ignore: [{ rule: dependency-missing, subject: "*/web", reason: Made by hand. }]', []],
    [
      'ignore: [{ rule: dependency-missing, subject: "clusters/test:*", reason: Made by hand. }]',
      ['error dependency-missing web'],
    ],
  ])('takes %s', async (settings, found) => {
    expect((await check({ ...broken, '.gitops-health.yaml': settings })).found).toEqual(found);
  });
});

describe('bad input', () => {
  it.each([
    ['ignore.0.reason', { ...WEB, '.gitops-health.yaml': 'ignore: [{ rule: needless-wait }]' }, []],
    ['has no Flux Kustomization', { 'README.md': '' }, []],
    ['needs a Git repository', WEB, ['--base', 'main']],
  ])('is refused with "%s"', async (message, files, flags) => {
    expect(await runCli('check', repository(files), ...flags)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  it('refuses a root that is a link out of the checkout', async () => {
    const link = path.join(committed(WEB), 'link');
    fs.symlinkSync(repository(WEB), link);
    expect(await runCli('check', link)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('leads out of the checkout'),
    });
  });

  it('says what to install', async () => {
    const top = repository({ ...WEB, 'apps/web/kustomization.yaml': 'resources: [a.yaml]' });
    const { PATH } = process.env;
    process.env.PATH = top;
    const result = await runCli('check', top).finally(() => (process.env.PATH = PATH));
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^gitops: Install kustomize or kubectl.*\n$/),
    });
  });

  const outside = path.join(repository({ 'a.yaml': helmRelease('outside') }), 'a.yaml');
  const bomb = `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`).join('\n')}`;
  it.each([
    ['through a symbolic link', file => fs.symlinkSync(outside, file)],
    ['is over 16 MiB', file => fs.writeFileSync(file, Buffer.alloc(17 * 2 ** 20, '#'))],
    ['aliases', file => fs.writeFileSync(file, bomb)],
    ['is not valid YAML', file => fs.writeFileSync(file, 'password: *hunter2')],
  ])('reports a file with "%s", and checks the rest', async (message, make) => {
    const top = repository({ ...WEB, 'apps/web/a.yaml': helmRelease('shop') });
    make(path.join(top, 'apps/web/b.yaml'));
    const report = await check(top);
    expect(report).toMatchObject({
      names: ['shop', 'web'],
      findings: [{ rule: 'build-failed', message: expect.stringContaining(message) }],
    });
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });
});

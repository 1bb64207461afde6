// With the real Git.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Git, undoneFiles } from '@gitops-health/core';
import { breaksRendering } from './breaksRendering';
import { changedHooks } from './changedHooks';
import { Checkout } from './Checkout';

jest.setTimeout(60_000);

const top = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-git-'));
afterAll(() => fs.rmSync(top, { recursive: true }));

function run(cwd: string, ...args: string[]) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' };
  return execFileSync('git', [...identity, ...args], { cwd, env, stdio: 'pipe' })
    .toString()
    .trim();
}

/** One commit for each set of files. Null removes a file. */
function history(...changes: Record<string, string | null>[]) {
  const folder = fs.mkdtempSync(path.join(top, 'repo-'));
  run(folder, 'init', '--initial-branch=main');
  const commits: any[] = changes.map(files => {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(folder, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file);
      else fs.writeFileSync(file, text);
    }
    run(folder, 'add', '--all');
    run(folder, 'commit', '--allow-empty', '--message=Change');
    return run(folder, 'rev-parse', 'HEAD');
  });
  return { folder, commits, git: new Git({ folder, fetch: true }) };
}

const web = (...lines: string[]) => ({
  'app/wéb.yaml': `kind: Web\n${lines.join('\n')}\nend: 1\n`,
});

describe('a change', () => {
  const [v1, v2] = [web('image: 1', 'size: 1'), web('image: 2', 'size: 1')];
  const withEnv = (value: string, size = 'size: 1') => web('image: 1', size, `env: ${value}`);
  const added = { 'app/new.yaml': 'a: 1\nb: 2\nc: 3\n' };
  it.each([
    ['undone', 'reverted', v2, v1],
    ['undone', 'reverted while the next line changes', v2, web('image: 1', 'size: 2')],
    ['undone', 'an added line that is removed', withEnv('a'), web('image: 3', 'size: 1')],
    ['undone', 'an added file that is removed', added, { 'app/new.yaml': null }],
    ['undone', 'a removed file that is back', { 'app/wéb.yaml': null }, v1],
    ['undone', 'a binary file that is removed', { 'a.tgz': '\0a' }, { 'a.tgz': null }],
    ['kept', 'left alone', v2, { 'README.md': 'Text' }],
    ['kept', 'followed by a newer image', v2, web('image: 3', 'size: 1')],
    ['kept', 'an added line that is edited', withEnv('a'), withEnv('b')],
    [
      'kept',
      'an added line that is edited with its neighbour',
      withEnv('a'),
      withEnv('b', 'size: 2'),
    ],
    ['kept', 'reverted in part', web('image: 2', 'size: 2'), v2],
    [
      'kept',
      'an added file that is renamed',
      added,
      { 'app/new.yaml': null, 'app/b.yaml': 'a: 1\nb: 2\nc: 4\n' },
    ],
    ['kept', 'a binary file that stays', { 'a.tgz': '\0a' }, {}],
  ])('is %s when it is %s', async (fate, _, change, next) => {
    const { git, commits } = history(v1, change, next);
    const expected = { undone: [], kept: [], [fate]: Object.keys(change) };
    expect(await undoneFiles(git, commits[1], commits[2])).toEqual(expected);
  });

  it('is told file by file, from a folder of a shallow clone', async () => {
    const { folder, commits } = history(v1, { ...v2, 'b/b.yaml': 'b' }, v1);
    run(folder, 'branch', 'wanted', commits[1]);
    run(top, 'clone', '--depth=1', '--branch=wanted', `file://${folder}`, 'shallow');
    const git = new Git({ folder: path.join(top, 'shallow/app'), fetch: true });
    expect(await undoneFiles(git, commits[1], (await git.obtain(commits[2]))!)).toEqual({
      undone: ['app/wéb.yaml'],
      kept: ['b/b.yaml'],
    });
    expect(run(path.join(top, 'shallow'), 'status', '--short')).toBe('');
  });
});

describe('a hook', () => {
  const hook = (image = '1', when = 'argocd.argoproj.io/hook: PreSync') =>
    `metadata:\n  annotations:\n    ${when}\nimage: ${image}\n`;
  const helm = (when: string) => ({
    'app/templates/a.yaml': hook('{{ .Values.a }}', `"helm.sh/hook": ${when}`),
  });
  const chart = { 'app/Chart.yaml': 'name: app' };
  const overlay = {
    'app/kustomization.yaml': 'resources: [../base]',
    'base/kustomization.yaml': 'resources: [a.yaml]',
  };
  it.each([
    [true, 'is added', {}, { 'app/a.yaml': hook() }],
    [true, 'gets another image', { 'app/a.yaml': hook() }, { 'app/a.yaml': hook('2') }],
    [true, 'is added to a base', overlay, { 'base/a.yaml': hook() }],
    [true, 'is added to a chart', chart, helm('pre-install,pre-upgrade')],
    [false, 'is a test of a chart', chart, helm('test')],
    [
      false,
      'runs only on failure',
      {},
      { 'app/a.yaml': hook('1', 'argocd.argoproj.io/hook: SyncFail') },
    ],
    [
      false,
      'gets a comment and CRLF',
      { 'app/a.yaml': hook() },
      { 'app/a.yaml': hook('1 # Why').replaceAll('\n', '\r\n') },
    ],
    [
      false,
      'moves into another file',
      { 'app/a.yaml': hook() },
      { 'app/a.yaml': null, 'app/b.yaml': `a: 1\n---\n${hook()}` },
    ],
    [false, 'is removed', { 'app/a.yaml': hook() }, { 'app/a.yaml': null }],
    [false, "is another Application's", {}, { 'app-2/a.yaml': hook(), 'app/below/a.yaml': hook() }],
    [false, 'is in no kustomization', overlay, { 'app/a.yaml': hook() }],
  ])('has changed (%s) when it %s', async (isChanged, _, before, change) => {
    const { git, commits } = history(before, change);
    expect(await changedHooks(git, { path: './app/' }, commits[1], commits[0])).toEqual(
      isChanged ? Object.keys(change) : [],
    );
  });

  it('is found below the top folder of an Application that recurses and has never synced', async () => {
    const { git, commits } = history({ '-a/b.yaml': hook() });
    const folder = { path: '.', recurse: true };
    expect(await changedHooks(git, folder, commits[0], undefined)).toEqual(['-a/b.yaml']);
  });
});

describe('a failure to render', () => {
  const [good, bad, invalid] = ['a: 1', 'a: [', 'a: 2'].map(text => ({ 'app/web.yaml': text }));
  const [early, late] = ['2000-01-01T00:00:00Z', '2100-01-01T00:00:00Z'];
  it.each([
    [true, 'has the broken file', [bad, { 'README.md': 'Text' }], early],
    [true, 'is the only change, and older than the failure', [{ 'b.yaml': '' }, invalid], late],
    [false, 'fixes the file', [bad, good], late],
    [false, 'is newer than the failure', [invalid], early],
    [false, 'changes another folder', [{ 'b.yaml': 'a: [' }], late],
  ])("is the commit's (%s) when that %s", async (expected, _, changes, since) => {
    const { git, commits } = history(good, ...changes);
    const failure: any = { summary: 'Failed to unmarshal "web.yaml"', conditions: [], since };
    const given = { path: 'app', failure, synced: commits[0] };
    expect(await breaksRendering(git, commits.at(-1), given)).toBe(expected);
  });
});

it('does not count a later commit that was taken off its branch', async () => {
  const { folder, commits } = history(web('image: 1'), web('image: 2'));
  run(top, 'clone', `file://${folder}`, 'reset');
  const ancestry = async () => {
    const checkout = new Checkout(new Git({ folder: path.join(top, 'reset'), fetch: true }));
    await checkout.want(commits[0]);
    const attempt = { revisions: [commits[1]], applied: [] };
    const release: any = { attempt, revision: {}, source: { ref: 'main' } };
    while (checkout.factsOn([release]).ancestry.size === 0) await sleep(10);
    return checkout.factsOn([release]).ancestry.get(commits[1]);
  };
  expect(await ancestry()).toBe('contains');
  run(folder, 'reset', '--hard', commits[0]);
  expect(await ancestry()).toBe('unknown');
});

it('takes no text for an option', async () => {
  const { folder, commits } = history(web('image: 1'));
  run(top, 'clone', `file://${folder}`, 'options');
  const git = new Git({ folder: path.join(top, 'options'), fetch: true });
  expect(await git.tipAtOrigin('main')).toBe(commits[0]);
  for (const text of ['--all', '--heads', '--git-dir', 'a\0b']) {
    const answers = [
      git.resolve(text),
      git.obtain(text),
      git.tipAtOrigin(text),
      git.read(commits[0], text),
    ];
    expect(await Promise.all(answers)).toEqual([undefined, undefined, undefined, undefined]);
    expect(await git.filesWith(commits[0], ['image'], [text])).toEqual([]);
  }
});

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { runCli } from '../__testUtils__/runCli';

const CASES = path.resolve(__dirname, '../../../../testdata/cases');
const CHAIN = path.join(CASES, 'flux/blocked-chain-image-pull');
const CRASH = path.join(CASES, 'argo/crash-loop-while-progressing');

jest.setTimeout(30_000);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-explain-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

const nowOf = (folder: string) =>
  JSON.parse(fs.readFileSync(path.join(folder, 'expect.json'), 'utf8')).now;
const explain = (folder: string, ...args: string[]) =>
  runCli('explain', folder, '--now', nowOf(folder), ...args);
const answerTo = async (folder: string) => JSON.parse((await explain(folder, '--json')).stdout);
const flat = (text: string) => stripVTControlCharacters(text).replace(/\s+/g, ' ');

function copyOf(folder: string, edit: (text: string, file: string) => string = text => text) {
  const copy = fs.mkdtempSync(path.join(scratch, 'case-'));
  fs.cpSync(folder, copy, { recursive: true });
  for (const entry of fs.readdirSync(copy, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) fs.writeFileSync(file, edit(fs.readFileSync(file, 'utf8'), file));
  }
  return copy;
}

function fileWith(text: string) {
  const file = path.join(fs.mkdtempSync(path.join(scratch, 'file-')), 'dump.yaml');
  fs.writeFileSync(file, text);
  return file;
}

describe('gitops explain', () => {
  it('answers in JSON with bare refs, the worst release first', async () => {
    const { code, stdout, stderr } = await explain(CHAIN, '--json');
    expect([code, stderr]).toEqual([0, '']);
    const { releases, findings, order, teardown } = JSON.parse(stdout);
    expect(releases[0]).toMatchObject({ cluster: 'dump', status: 'failing' });
    expect(releases[0].diagnosis.chain).toEqual([
      releases[0].ref,
      ...releases[0].diagnosis.chain.slice(1, -1),
      expect.stringMatching(/^Pod\//),
    ]);
    expect(findings).toBeInstanceOf(Array);
    expect(order.flat().sort()).toEqual(releases.map(({ ref }: any) => ref).sort());
    expect(teardown.flat().sort()).toEqual(order.flat().sort());
    expect(stdout).not.toMatch(/"dump:[A-Z]\w+\//);
  });

  it('puts the cluster before each ref where there are several', async () => {
    const folders = ['eu', 'us'].map(cluster => {
      const folder = copyOf(CHAIN);
      fs.writeFileSync(path.join(folder, 'snapshot.json'), JSON.stringify({ cluster }));
      return folder;
    });
    const { releases } = JSON.parse((await runCli('explain', ...folders, '--json')).stdout);
    expect(new Set(releases.map(({ ref }: any) => ref.slice(0, 3)))).toEqual(
      new Set(['eu:', 'us:']),
    );
  });

  it('tells a root cause once, with all that it blocks', async () => {
    const { releases } = await answerTo(CHAIN);
    const text = flat((await explain(CHAIN)).stdout);
    expect(text.match(/FAILING|BLOCKED/g)).toEqual(['FAILING']);
    expect(text).toContain(flat(releases[0].diagnosis.summary));
    const blocked = releases.filter(({ status }: any) => status === 'blocked');
    expect(blocked.length).toBeGreaterThan(1);
    const heldUp = /Blocks ((?:\S+, )*\S+)/.exec(text)![1].split(', ');
    expect(heldUp.sort()).toEqual(blocked.map(({ ref }: any) => ref));
  });

  it('shows the log and the command, with secrets masked and escapes disarmed', async () => {
    const hostile = '\u001b]0;title\u0007\u001b[2J\u009b1A\u202e\rpassword=hunter2 end-of-log\n';
    const folder = copyOf(CRASH, (text, file) => (file.endsWith('.log') ? text + hostile : text));
    const { diagnosis } = (await answerTo(folder)).releases[0];
    for (const args of [[], ['--json']]) {
      const { stdout } = await explain(folder, ...args);
      expect(stdout).toContain('password=*** end-of-log');
      expect(stdout).toContain(diagnosis.command);
      // eslint-disable-next-line no-control-regex
      expect(stdout.replace(/\u001b\[\d+m/g, '')).not.toMatch(/[\u0007\u001b\u009b\u202e\r]/);
    }
  });

  it('says which cluster a command is for', async () => {
    expect((await explain(CRASH)).stdout).toMatch(
      /Run against the cluster of this dump:\n.*\$ kubectl/,
    );
  });

  it('shows no Helm value', async () => {
    for (const args of [['--all', '--order'], ['--json']]) {
      const { stdout } = await explain(path.join(CASES, 'helm/healthy-three-revisions'), ...args);
      expect(stdout).toContain('Helm/shop-uk/web');
      expect(stdout).not.toContain('canary-must-never-be-shown');
    }
  });

  it('names an object that it left out, and answers for the rest', async () => {
    const folder = copyOf(CHAIN, text => text.replace('items:\n', 'items:\n- {kind: Pod\n'));
    const { code, stdout } = await explain(folder);
    expect(code).toBe(0);
    expect(flat(stdout)).toMatch(/FAILING.*Not visible in cluster dump.*cluster\.yaml, line 3/);
  });

  it('judges a dump at its own time, whatever the clock says', async () => {
    const before = await runCli('explain', CHAIN);
    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.parse('2040-01-01'));
    expect(await runCli('explain', CHAIN)).toEqual(before);
    clock.mockRestore();
  });

  it.each([
    [
      [fileWith('apiVersion: v1\nkind: Service\nmetadata: {name: web}\n')],
      'dump.yaml contains no releases',
    ],
    [[fileWith('NAME   READY\nweb    1/1\n')], 'dump.yaml is a table'],
    [['nowhere.yaml'], 'nowhere.yaml: there is no such file'],
    [[CHAIN, '--now', '2026-06-10 12:00'], 'a time with its zone'],
    [[CHAIN, '--now', '2026-02-30T12:00:00Z'], 'a time with its zone'],
    [[CHAIN, '--context', 'prod'], '--context is for a live cluster'],
    [[CHAIN, '--jsno'], 'Did you mean --json?'],
    [['--kubeconfig', 'nowhere'], 'nowhere: there is no such file'],
    [['--kubeconfig', 'nowhere', '-n=shop'], 'nowhere: there is no such file'],
    [['--kubeconfig', 'nowhere', '-n', 'Shop'], 'A namespace name has only lower-case letters'],
  ])(
    'exits 2 on input that it cannot use, with nothing on standard output (%#)',
    async (args, message) => {
      expect(await runCli('explain', ...args)).toEqual({
        code: 2,
        stdout: '',
        stderr: expect.stringContaining(message),
      });
    },
  );
});

it('gives the log line under the summary, and the entry of the reason', async () => {
  const logLine = 'FATAL PAYMENTS_URL is not set';
  const docs = 'docs/reasons.md#CrashLoopBackOff';
  expect((await answerTo(CRASH)).releases[0].diagnosis).toMatchObject({ logLine, docs });
  expect(flat((await explain(CRASH)).stdout)).toContain(
    `restarts). │ ${logLine} Reason CrashLoopBackOff (see ${docs})`,
  );
});

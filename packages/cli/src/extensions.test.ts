import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runCli } from './__testUtils__/runCli';

const DUMP = path.resolve(__dirname, '../../../testdata/cases/flux/blocked-chain-image-pull');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-extension-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function write(name: string, text: string) {
  fs.writeFileSync(path.join(scratch, name), text);
  return path.relative('.', path.join(scratch, name));
}

const withRule = (name: string) => `{ name: 'acme', rules: [{ name: '${name}', needs: 'declared',
  onRelease: () => ({ severity: 'info', message: 'Seen.', fix: 'None.' }) }] }`;

it('loads ES modules, CommonJS and compiled ES modules, each once', async () => {
  const files = [
    write('an #es module.mjs', `export default ${withRule('a')}`),
    write('common.cjs', `module.exports = ${withRule('b')}`),
    write('compiled.cjs', `exports.__esModule = true; exports.default = ${withRule('c')}`),
  ];
  const flags = [...files, path.resolve(files[0])].flatMap(file => ['--extension', file]);
  const { stdout, stderr } = await runCli('explain', DUMP, '--json', ...flags);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).findings.map((finding: any) => finding.rule)).toEqual(
    expect.arrayContaining(['a', 'b', 'c']),
  );
});

it.each([
  ['throws.mjs', 'throw new Error("no licence")', 'failed to load: no licence'],
  ['core.mjs', `throw new Error("Cannot find package '@gitops-health/core'")`, 'the tarballs'],
  ['checkout.mjs', `throw new Error("Cannot find module 'core/src/extension/a'")`, 'the tarballs'],
  ['named.mjs', 'export const name = "a"', 'expected object, received undefined'],
  ['typo.mjs', 'export default { name: "a", rule: [] }', 'Unrecognized key: "rule"'],
  ['kind.mjs', 'export default { name: "a", kinds: [{ group: "a.io" }] }', 'kinds.0.trim'],
  [
    'rule.mjs',
    'export default { name: "a", rules: [{ name: "r", needs: "declared" }] }',
    'rules.0: A rule needs onRelease or onObject',
  ],
])('refuses %s, and names it', async (name, text, message) => {
  const { code, stderr } = await runCli('explain', DUMP, '--extension', write(name, text));
  expect(code).toBe(2);
  expect(stderr).toContain(name);
  expect(stderr).toContain(message);
});

it('refuses a rule whose name is taken', async () => {
  const file = write('twin.mjs', `export default ${withRule('dependency-cycle')}`);
  expect(await runCli('explain', DUMP, '--extension', file)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('a rule named dependency-cycle'),
  });
});

it.each([['explain'], ['doctor'], ['snapshot', 'x'], ['wait', 'x'], ['sync', 'x']])(
  '%s names a missing extension before it reads a cluster',
  async (...args) => {
    const flags = ['--kubeconfig', path.join(scratch, 'none'), '--extension', 'absent.mjs'];
    expect(await runCli(...args, ...flags)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Extension absent.mjs: there is no such file'),
    });
  },
);

describe('a tool whose kind has the name of Argo CD’s', () => {
  const flag = [
    '--extension',
    path.resolve(__dirname, '../../../testdata/extensions/namesake.cjs'),
  ];

  it('has its API group in the refs that explain prints', async () => {
    const metadata = { name: 'web', namespace: 'shop', creationTimestamp: '2026-09-01T12:00:00Z' };
    const items = ['argoproj.io/v1alpha1', 'acme.io/v1'].map(apiVersion => ({
      apiVersion,
      kind: 'Application',
      metadata,
      spec: {},
    }));
    const dump = write('dump.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    const { releases } = JSON.parse((await runCli('explain', dump, '--json', ...flag)).stdout);
    expect(Object.fromEntries(releases.map(({ ref, tool }: any) => [ref, tool]))).toEqual({
      'Application/shop/web': 'argocd',
      'Application.acme.io/shop/web': 'acme',
    });
  });

  it('can be named to wait, but only with the extension', async () => {
    const args = [
      'wait',
      'Application.acme.io/shop/web',
      '--current',
      '--kubeconfig',
      path.join(scratch, 'no-kubeconfig'),
    ];
    expect((await runCli(...args)).stderr).toContain('is not a release');
    expect((await runCli(...args, ...flag)).stderr).toContain('no-kubeconfig');
  });
});

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runCli } from './__testUtils__/runCli';

const DUMP = path.resolve(
  __dirname,
  '../../../testdata/cases/field/flux-flagger-canary-failed-days-ago',
);
const ROW = 'group: flagger.app, kind: Canary, type: Promoted';
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-conditions-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function explainWith(text: string) {
  const file = path.join(scratch, 'rows.yaml');
  fs.writeFileSync(file, text);
  return runCli('explain', DUMP, '--conditions', file);
}

it.each(['False', '"False"', 'false'])('uses a row whose status is written %s', async status => {
  const { stdout } = await explainWith(
    `\ufeff- { ${ROW}, status: ${status}, advice: Runbook-7 }\r\n`,
  );
  expect(stdout).toContain('Runbook-7');
});

it.each([
  ['- {', 'rows.yaml is not valid YAML'],
  ['conditions: []', 'rows.yaml: must be a list'],
  [`- { ${ROW} }`, '[0].status'],
  [`- { ${ROW}, status: False, advise: x }`, '"advise"'],
  [
    '- { group: flagger.app/v1beta1, kind: Canary, type: Promoted, status: False }',
    'without a version',
  ],
])('refuses %s', async (text, message) => {
  expect(await explainWith(text)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

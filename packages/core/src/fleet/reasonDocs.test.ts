// UPDATE_REASONS=1 writes docs/reasons.md from the tables of reasons.
import fs from 'node:fs';
import path from 'node:path';
import { judgeApplied, REGISTRY } from '../__testUtils__/judge';
import { deployment, pod, states } from '../__testUtils__/workloads';
import { defineReasons } from '../health/Reason';
import { docsOf } from './reasonDocs';

const SOURCE = path.join(__dirname, '..');
const PAGE = path.join(SOURCE, '../../../docs/reasons.md');
const INTRODUCTION = `# Reasons

Each cause has a \`reason\`: a code that programs can rely on. The [status](statuses.md) beside it is the usual one, once
the [grace period](statuses.md#when-a-problem-counts) is over. Where a controller reports a code that is not listed, the
cause shows that code, and its \`docs\` names the nearest entry. The portal's page \`/gitops/reasons\` also lists the reasons
of your own [extensions](extensions.md).
`;

const reasons = [...REGISTRY.reasons].sort((a, b) => a.code.localeCompare(b.code, 'en'));
const codes = reasons.map(({ code }) => code);

describe('every reason', () => {
  it('has a meaning', () => {
    expect(reasons.filter(({ meaning }) => !meaning)).toEqual([]);
  });

  it('has its entry in docs/reasons.md', () => {
    const lines = reasons.map(({ code, status, grace, meaning }, at) => {
      // Two tools may use one code.
      const anchor = codes.indexOf(code) === at ? `<a id="${code}"></a>` : '';
      const after = grace ? `, after the \`${grace}\` grace period` : '';
      return `- ${anchor}\`${code}\` (${status}${after}): ${meaning}\n`;
    });
    const page = `${INTRODUCTION}\n${lines.join('')}`;
    if (process.env.UPDATE_REASONS) fs.writeFileSync(PAGE, page);
    expect(fs.readFileSync(PAGE, 'utf8')).toBe(page);
  });

  it('is named in a test', () => {
    const tests = (fs.readdirSync(SOURCE, { recursive: true }) as string[])
      .filter(file => file.endsWith('.test.ts') && path.join(SOURCE, file) !== __filename)
      .map(file => fs.readFileSync(path.join(SOURCE, file), 'utf8'));
    const words = new Set(tests.join().match(/\w+/g));
    expect(codes.filter(code => !words.has(code))).toEqual([]);
  });
});

describe('a cause', () => {
  it.each([
    ['InvalidImageName', 'InvalidImageName'],
    ['PreStartHookError', 'CreateContainerError'],
  ])('with the reason %s links to the entry %s', async (reason, entry) => {
    const { diagnosis } = await judgeApplied(
      deployment('web', [pod('web-new-a', states.waiting(reason))]),
    );
    expect(diagnosis).toMatchObject({ reason, docs: `docs/reasons.md#${entry}` });
  });

  it('links to no entry for the reason of a third-party extension', () => {
    const { Full } = defineReasons({ Full: { status: 'failing', meaning: 'A queue is full.' } });
    expect(docsOf(Full)).toBeUndefined();
  });
});

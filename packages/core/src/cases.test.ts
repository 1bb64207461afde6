import fs from 'node:fs';
import path from 'node:path';
import { CASES, CASES_FOLDER } from './__testUtils__/cases';
import { newFleet } from './__testUtils__/judge';
import { LogReader, readDump } from './inputs';
import { bareRef } from './model';

const matches = (pattern, ref = '') =>
  pattern.endsWith('*') ? bareRef(ref).startsWith(pattern.slice(0, -1)) : bareRef(ref) === pattern;

const texts = value =>
  value && typeof value === 'object' ? Object.values(value).flatMap(texts) : [String(value)];

async function explain(name) {
  const folder = path.join(CASES_FOLDER, name);
  const expected = JSON.parse(fs.readFileSync(path.join(folder, 'expect.json'), 'utf8'));
  const dump = await readDump([folder]);
  const fleet = newFleet();
  await dump.feed(fleet.addCluster({ name: 'c', frozenAt: Date.parse(expected.now) }));
  await fleet.settle();
  const logs = new LogReader(() => dump);
  const releases = await Promise.all(
    [...fleet.refs()].map(async ref => {
      const report = fleet.report(ref)!;
      return { ...report, diagnosis: report.diagnosis && (await logs.fill(report.diagnosis)) };
    }),
  );
  return { expected, fleet, releases };
}

function* releaseFaults(ref, wanted, release) {
  if (!wanted.status.includes(release?.status)) yield `${ref} is ${release?.status}`;
  const cause = release?.diagnosis?.chain.at(-1);
  if (wanted.cause && !wanted.cause.some(pattern => matches(pattern, cause)))
    yield `${ref} blames ${cause}`;
  const said = texts(release?.diagnosis).join('\n').toLowerCase();
  for (const word of wanted.mentions ?? []) {
    if (!said.includes(word.toLowerCase())) yield `${ref} does not mention "${word}"`;
  }
}

function* faults({ expected, fleet, releases }) {
  for (const [ref, wanted] of Object.entries(expected.releases)) {
    yield* releaseFaults(
      ref,
      wanted,
      releases.find(release => matches(ref, release.ref)),
    );
  }
  for (const { ref, kind } of releases) {
    if (kind === 'Helm' && !expected.releases[bareRef(ref)])
      yield `${ref} is no plain Helm release`;
  }
  for (const { object, message } of fleet.clusters()[0].skipped) yield `${object}: ${message}`;
  const findings = fleet.findings();
  const isFound = ({ rule, subject }) =>
    findings.some(each => each.rule === rule && (!subject || matches(subject, each.subject)));
  for (const finding of expected.findings ?? [])
    if (!isFound(finding)) yield `${finding.rule} is missed`;
  for (const finding of expected.absent ?? [])
    if (isFound(finding)) yield `${finding.rule} is a false alarm`;
  for (const [name, stages] of Object.entries<string[][]>(fleet.stages())) {
    const stageOf = ref => stages.findIndex(stage => stage.includes(`c:${ref}`));
    for (const [first, second] of expected[name] ?? []) {
      if (stageOf(first) < 0 || stageOf(first) >= stageOf(second))
        yield `${name}: ${first} is not before ${second}`;
    }
  }
}

describe('the cases', () => {
  it.each(CASES)('%s gets its answer', async name => {
    expect([...faults(await explain(name))]).toEqual([]);
  });

  it('keep nothing of a Helm record but names and states', async () => {
    const { fleet } = await explain('helm/healthy-three-revisions');
    const everythingHeld = JSON.stringify([...fleet.judge.store.all()]);
    expect(everythingHeld).toContain('sh.helm.release.v1.web.v3');
    expect(everythingHeld).not.toContain('canary-must-never-be-shown');
  });
});

import fs from 'node:fs';
import path from 'node:path';
import yaml from 'js-yaml';
import { REGISTRY } from '../../__testUtils__/judge';
import { Fleet } from '../../fleet/Fleet';
import { toRecord } from '../../kinds/toRecord';
import { folderWith } from '../__testUtils__/helpers';
import { readDump } from '../dump/readDump';
import { Snapshot } from './Snapshot';

jest.setTimeout(60_000);

const CASES = path.resolve(__dirname, '../../../../../testdata/cases');
const cases = fs
  .readdirSync(CASES, { recursive: true, encoding: 'utf8' })
  .filter(file => path.basename(file) === 'cluster.yaml')
  .map(file => path.dirname(file));

async function judge(folder: string, time?: number) {
  const dump = await readDump([folder]);
  const fleet = new Fleet();
  await dump.feed(fleet.addCluster({ name: 'prod', frozenAt: time ?? dump.time }));
  await fleet.settle();
  return fleet;
}

// The fingerprint is a hash of environment values, among others.
const reportOf = (fleet: Fleet, ref: string) => ({ ...fleet.report(ref), fingerprint: undefined });
const answerOf = (fleet: Fleet) => ({
  releases: [...fleet.refs()].sort().map(ref => reportOf(fleet, ref)),
  findings: fleet.findings(),
  stages: fleet.stages(),
});
const verdictOf = (fleet: Fleet, ref: string) => {
  const { status, diagnosis } = reportOf(fleet, ref);
  // A snapshot of one release lacks its parent, through which a change may be undone.
  const change = { ...diagnosis?.change, undo: undefined };
  return {
    ref,
    status,
    diagnosis: { ...diagnosis, change, holdsUp: undefined, others: undefined },
  };
};

describe('a snapshot', () => {
  it.each(cases)('gives the same answer, whole and for each release: %s', async name => {
    const read = (file: string) => fs.readFileSync(path.join(CASES, name, file), 'utf8');
    const time = Date.parse(JSON.parse(read('expect.json')).now);
    const original = await judge(path.join(CASES, name), time);
    const snapshot = new Snapshot(REGISTRY.kinds);
    for (const raw of (yaml.load(read('cluster.yaml'), { schema: yaml.CORE_SCHEMA }) as any)
      .items) {
      const record = toRecord({ name: 'prod', kinds: REGISTRY.kinds }, raw);
      if (record) snapshot.add(raw, record);
    }
    const saved = async (ref?: string) => {
      const folder = folderWith();
      const [{ kinds: coverage }] = original.clusters();
      const only = ref ? original.involved(ref) : undefined;
      await snapshot.write(folder, {
        cluster: 'prod',
        time,
        aliases: [],
        coverage,
        logs: [],
        only,
      });
      return judge(folder);
    };

    expect(answerOf(await saved())).toEqual(answerOf(original));
    for (const ref of original.refs()) {
      expect(verdictOf(await saved(ref), ref)).toEqual(verdictOf(original, ref));
    }
  });

  it('is never written over what is there', async () => {
    const folder = folderWith({ 'notes.txt': 'mine' });
    await expect(Snapshot.checkFolder(folder)).rejects.toThrow('is not empty');
    await expect(Snapshot.checkFolder(`${folder}/notes.txt`)).rejects.toThrow('is not a folder');
    await expect(Snapshot.checkFolder(`${folder}/new`)).resolves.toBeUndefined();
  });
});

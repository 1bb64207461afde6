import fs from 'node:fs';
import path from 'node:path';
import { exec, tempFolder } from '../../e2e/harness';
import { clusterObjects } from '../fleet';
import { services } from '../fleet/services';
import { ensure, spreadOf, timed } from '../util';

export interface ExplainRun {
  services: number;
  dumpMb: number;
  ms: number;
  peakMb: number;
}

const RUNS = 3;
const PEAK_FILE = 'peak';
const PRELOAD = `process.on('exit', () =>
  require('node:fs').writeFileSync('${PEAK_FILE}', String(process.resourceUsage().maxRSS)));`;

/** `cli` is the bundle itself: the launcher's own start would flatter the ratio. */
export async function measureExplain(cli: string, count: number): Promise<ExplainRun> {
  const cwd = tempFolder('explain');
  fs.writeFileSync(path.join(cwd, 'preload.cjs'), PRELOAD);
  const dump = writeDump(path.join(cwd, 'dump.json'), count);
  const args = ['--require', './preload.cjs', cli, 'explain', dump, '--json'];
  const [times, peaks]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    let answer = '';
    times.push(await timed(async () => (answer = await exec(process.execPath, args, { cwd }))));
    peaks.push((Number(fs.readFileSync(path.join(cwd, PEAK_FILE), 'utf8')) * 1024) / 1e6);
    const { length } = JSON.parse(answer).releases;
    ensure(length === count + 1, `explain found ${length} releases among ${count} services.`);
  }
  const dumpMb = fs.statSync(dump).size / 1e6;
  return { services: count, dumpMb, ms: spreadOf(times).p50, peakMb: spreadOf(peaks).p50 };
}

/** One List, without `managedFields`, as kubectl prints it but for the indentation. */
function writeDump(file: string, count: number): string {
  const output = fs.openSync(file, 'w');
  let lead = '{"apiVersion":"v1","kind":"List","items":[\n';
  for (const object of clusterObjects(services(count))) {
    delete object.metadata.managedFields;
    fs.writeSync(output, lead + JSON.stringify(object));
    lead = ',\n';
  }
  fs.writeSync(output, '\n]}\n');
  fs.closeSync(output);
  return file;
}

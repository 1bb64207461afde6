import fs from 'node:fs';
import path from 'node:path';
import { exec, tempFolder } from '../../e2e/harness';
import { clusterObjects } from '../fleet';
import { services } from '../fleet/services';
import { atMost, count, type Report } from '../report';
import { ensure, spreadOf, timed } from '../util';

interface ExplainRun {
  ms: number;
  peakMb: number;
}

const RUNS = 3;
const PEAK_FILE = 'peak';
const PRELOAD = `process.on('exit', () =>
  require('node:fs').writeFileSync('${PEAK_FILE}', String(process.resourceUsage().maxRSS)));`;

/** `cli` is the bundle itself: the launcher's own start would flatter the ratio. */
export async function measureExplain(report: Report, cli: string, size: number): Promise<void> {
  const tenth = Math.round(size / 10);
  const [small, large] = [await explain(cli, tenth), await explain(cli, size)];
  const figures = report.section('gitops explain');
  const sizes = `${count(size)} against ${count(tenth)} services`;
  figures.addRatio(`time, ${sizes}`, [large.ms, small.ms], 'ms', atMost(12));
  figures.addRatio(`peak memory, ${sizes}`, [large.peakMb, small.peakMb], 'MB', atMost(12));
}

async function explain(cli: string, size: number): Promise<ExplainRun> {
  const cwd = tempFolder('explain');
  fs.writeFileSync(path.join(cwd, 'preload.cjs'), PRELOAD);
  const dump = writeDump(path.join(cwd, 'dump.json'), size);
  const args = ['--require', './preload.cjs', cli, 'explain', dump, '--json'];
  const [times, peaks]: number[][] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    let answer = '';
    times.push(await timed(async () => (answer = await exec(process.execPath, args, { cwd }))));
    peaks.push((Number(fs.readFileSync(path.join(cwd, PEAK_FILE), 'utf8')) * 1024) / 1e6);
    const { length } = JSON.parse(answer).releases;
    ensure(length === size + 1, `explain found ${length} releases among ${size} services.`);
  }
  return { ms: spreadOf(times).p50, peakMb: spreadOf(peaks).p50 };
}

/** One List, without `managedFields`, as kubectl prints it but for the indentation. */
function writeDump(file: string, size: number): string {
  const output = fs.openSync(file, 'w');
  let lead = '{"apiVersion":"v1","kind":"List","items":[\n';
  for (const object of clusterObjects({ services: services(size), shared: [] })) {
    delete object.metadata.managedFields;
    fs.writeSync(output, lead + JSON.stringify(object));
    lead = ',\n';
  }
  fs.writeSync(output, '\n]}\n');
  fs.closeSync(output);
  return file;
}

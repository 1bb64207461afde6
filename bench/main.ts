import os from 'node:os';
import { stopAll } from '../e2e/harness';
import { measureGate } from './gate';
import { measureCheck } from './measures/check';
import { measureClusters } from './measures/clusters';
import { measureExplain } from './measures/explain';
import { measureGit } from './measures/git';
import { measureStages } from './measureStages';
import { BASE_SIZE, type Measure, type Options, parseOptions, USAGE } from './options';
import { count, Report } from './report';
import { say } from './util';

/** These need no cluster, or load one of their own. */
const STAND_ALONE: Measure[] = ['explain', 'check', 'git'];
const CLUSTER_PROGRAMS = ['etcd', 'kube-apiserver', 'kubectl', 'flux'];

export interface Tools {
  /** Puts these programs on the PATH, or all that the e2e tests need. */
  needPrograms(names?: string[]): Promise<void>;
  cliBundle(): Promise<string>;
}

/** Gives the exit code. A missed target is a figure like any other, and no failure. */
export async function main(args: string[], tools: Tools): Promise<number> {
  let options: Options;
  try {
    options = parseOptions(args);
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    return 2;
  }
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  const report = new Report(conditionsOf(options));
  try {
    await measure(report, options, tools);
  } finally {
    // A measure that fails loses none before it.
    if (options.json) console.error(report.asMarkdown());
    console.log(options.json ? report.asJson() : report.asMarkdown());
    await stopAll();
  }
  return 0;
}

async function measure(report: Report, options: Options, tools: Tools): Promise<void> {
  const { services, measures } = options;
  if (measures.some(name => !STAND_ALONE.includes(name))) {
    const browser = measures.includes('pages') ? ['chromium'] : [];
    await tools.needPrograms([...CLUSTER_PROGRAMS, ...browser]);
    await measureStages(report, options);
    await stopAll();
  }
  if (measures.includes('explain')) {
    say('explain');
    await measureExplain(report, await tools.cliBundle(), services);
  }
  if (measures.includes('check')) {
    await tools.needPrograms(['kustomize']);
    say('check');
    await measureCheck(report, await tools.cliBundle());
  }
  if (measures.includes('git')) {
    await tools.needPrograms([...CLUSTER_PROGRAMS, 'git']);
    say('git');
    await measureGit(report, Math.min(services, BASE_SIZE), options);
    await stopAll();
  }
  if (options.clusters) {
    await tools.needPrograms([...CLUSTER_PROGRAMS, 'initdb']);
    await measureClusters(report, options.clusters, options);
    await stopAll();
  }
  if (options.gate) {
    await tools.needPrograms();
    say('gate');
    await measureGate(report);
  }
  say('Done');
}

function conditionsOf({ lowPriority }: Options): string {
  const cpus = os.cpus();
  const machine = `${cpus.length} × ${cpus[0]?.model}, ${count(os.totalmem() / 2 ** 30)} GiB`;
  const priority = lowPriority ? 'the lowest' : 'normal';
  return `${machine}, Node ${process.versions.node}. Clusters run at ${priority} priority.`;
}

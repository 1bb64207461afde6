import { createInterface } from 'node:readline/promises';
import { stopAll } from '../e2e/harness';
import { services } from './fleet/services';
import { measureGate, renderGate } from './gate';
import { type CheckFigures, measureCheck } from './measures/check';
import { type ExplainRun, measureExplain } from './measures/explain';
import { type GitFigures, measureGit } from './measures/git';
import { measurePages, type PageTime } from './measures/pages';
import { type Figures, measureStages } from './measureStages';
import { type Measure, type Options, parseOptions, USAGE } from './options';
import { renderReport } from './report';
import { Stage } from './stage/Stage';
import { say } from './util';

/** What the smaller of two fleets is measured for: the ratios between the two. */
const COMPARED: Measure[] = ['sync', 'lookups', 'search', 'changes'];
/** These need no cluster, or load one of their own. */
const STAND_ALONE: Measure[] = ['explain', 'check', 'pages', 'git'];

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
  } else if (options.gate) {
    await tools.needPrograms();
    console.log(renderGate(await measureGate()));
  } else {
    await measureFleets(options, tools).finally(stopAll);
  }
  return 0;
}

async function measureFleets(options: Options, tools: Tools): Promise<void> {
  const { sizes, measures } = options;
  const largest = Math.max(...sizes);
  const needsCluster = (size: number): boolean =>
    measures.some(name =>
      size === largest ? !STAND_ALONE.includes(name) : COMPARED.includes(name),
    );
  const loaded = sizes.filter(needsCluster);

  if (loaded.length > 0) await tools.needPrograms(['etcd', 'kube-apiserver', 'kubectl', 'flux']);
  const stages: Stage[] = [];
  for (const size of loaded) stages.push(await Stage.load(services(size)));
  if (options.pause) await untilEnter();

  const fleets: Figures[] = [];
  const explain: ExplainRun[] = [];
  let check: CheckFigures | undefined;
  let pages: PageTime[] = [];
  let git: GitFigures | undefined;
  try {
    await measureStages(stages, options, fleets);
    for (const size of measures.includes('explain') ? [Math.round(largest / 10), largest] : []) {
      say(`${size} services: explain`);
      explain.push(await measureExplain(await tools.cliBundle(), size));
    }
    if (measures.includes('check')) {
      await tools.needPrograms(['kustomize']);
      say('check');
      check = await measureCheck(await tools.cliBundle());
    }
    if (measures.includes('pages')) {
      await tools.needPrograms(['etcd', 'kube-apiserver', 'kubectl', 'flux', 'chromium']);
      say(`${largest} services: pages`);
      pages = await measurePages(largest);
    }
    if (measures.includes('git')) {
      await tools.needPrograms(['etcd', 'kube-apiserver', 'kubectl', 'git']);
      say('git');
      git = await measureGit(sizes[0]);
    }
  } finally {
    console.log(renderReport(fleets, explain, pages, check, git));
  }
}

async function untilEnter(): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  await terminal.question('Loaded. Press Enter to measure.\n');
  terminal.close();
}

import { createInterface } from 'node:readline/promises';
import { services, sharedWorkloads } from './fleet/services';
import { measureChanges } from './measures/changes';
import { measureGroup, measureLookups, measureSearch } from './measures/lookups';
import { measurePages } from './measures/pages';
import { measureSharedRelease } from './measures/shared';
import { measureFirstSync } from './measures/sync';
import { measureCommit, measureOutage, measureRelist } from './measures/upheavals';
import { BASE_SIZE, type Measure, type Options } from './options';
import { count, type Report } from './report';
import { profiled } from './stage/Backend';
import { Stage } from './stage/Stage';
import { say } from './util';

/** What a fleet of the base size is loaded for: the ratios between it and a larger one. */
const COMPARED: Measure[] = ['lookups', 'search', 'changes'];
const SERVICES_PER_SHARED_DEPLOYMENT = 5;
const FULL_SHARED_RELEASE = 2000;

/** The measures of one backend that watches one cluster. */
export async function measureStages(report: Report, options: Options): Promise<void> {
  const { measures, lowPriority, profileFolder } = options;
  const isCompared = options.services > BASE_SIZE && measures.some(each => COMPARED.includes(each));
  const stages: Stage[] = [];
  for (const size of isCompared ? [BASE_SIZE, options.services] : [options.services]) {
    const shared =
      measures.join() === 'shared' ? FULL_SHARED_RELEASE : size / SERVICES_PER_SHARED_DEPLOYMENT;
    const fleet = { services: services(size), shared: sharedWorkloads(shared, size) };
    const figures = report.section(`${count(size)} services`);
    const hasPages = measures.includes('pages') && size === options.services;
    stages.push(await Stage.load(fleet, figures, { lowPriority, hasPages }));
  }
  if (options.pause) await untilEnter();

  const run = (name: Measure, on: Stage[], measure: () => Promise<void>): Promise<void> => {
    say(`${on.map(({ figures }) => figures.title).join(' and ')}: ${name}`);
    const backends = on.map(({ backend }) => backend);
    return profiled(backends, profileFolder, name, measure);
  };
  const ifChosen: typeof run = async (name, on, measure) => {
    if (measures.includes(name)) await run(name, on, measure);
  };

  for (const stage of stages) {
    await stage.startPortal();
    await run('sync', [stage], () => measureFirstSync(stage, measures.includes('sync')));
  }
  const largest = stages.at(-1)!;
  await ifChosen('group', [largest], () => measureGroup(largest));
  await ifChosen('lookups', stages, () => measureLookups(stages));
  await ifChosen('search', stages, () => measureSearch(stages));
  await ifChosen('shared', [largest], () => measureSharedRelease(largest));
  await ifChosen('changes', stages, () => measureChanges(stages, options.churnSeconds));
  if (isCompared) await stages[0].stop();
  await ifChosen('commit', [largest], () => measureCommit(largest));
  await ifChosen('relist', [largest], () => measureRelist(largest));
  await ifChosen('pages', [largest], () => measurePages(largest));
  await ifChosen('outage', [largest], () => measureOutage(largest));
}

async function untilEnter(): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  await terminal.question('Loaded. Press Enter to measure.\n');
  terminal.close();
}

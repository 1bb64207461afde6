import fs from 'node:fs';
import path from 'node:path';
import { type ChangeFigures, measureChanges } from './measures/changes';
import {
  type LookupFigures,
  measureLookups,
  measureSearch,
  type SearchFigures,
} from './measures/lookups';
import { measureFirstSync, measureKubectl, type SyncFigures } from './measures/sync';
import {
  measureCommit,
  measureOutage,
  measureRelist,
  type UpheavalFigures,
} from './measures/upheavals';
import type { Measure, Options } from './options';
import type { Stage } from './stage/Stage';
import { say } from './util';

/** What was measured on one fleet. */
export interface Figures {
  services: number;
  sync?: SyncFigures;
  kubectlMs?: number;
  lookups?: LookupFigures;
  search?: SearchFigures;
  changes?: ChangeFigures;
  commit?: UpheavalFigures;
  relist?: UpheavalFigures;
  outage?: UpheavalFigures;
}

/**
 * The last stage is the largest, and the others are measured only for the ratios with it. It fills
 * `fleets`, one for each stage, as it goes, so that a measure that fails loses none before it.
 */
export async function measureStages(
  stages: Stage[],
  { measures, churnSeconds, profileFolder }: Options,
  fleets: Figures[],
): Promise<void> {
  const run = async <T>(name: Measure, on: Stage[], measure: () => Promise<T>): Promise<T> => {
    say(`${on.map(({ services }) => services.length).join(' and ')} services: ${name}`);
    return profileFolder ? profiled(on, path.join(profileFolder, name), measure) : measure();
  };
  const ifChosen = async <T>(
    name: Measure,
    on: Stage[],
    measure: () => Promise<T>,
  ): Promise<T | undefined> => (measures.includes(name) ? run(name, on, measure) : undefined);

  for (const stage of stages) {
    await stage.startPortal();
    const sync = await run('sync', [stage], () => measureFirstSync(stage));
    const kubectlMs = measures.includes('sync') ? await measureKubectl(stage) : undefined;
    fleets.push({ services: stage.services.length, sync, kubectlMs });
  }
  const lookups = await ifChosen('lookups', stages, () => measureLookups(stages));
  lookups?.forEach((figures, at) => (fleets[at].lookups = figures));
  const search = await ifChosen('search', stages, () => measureSearch(stages));
  search?.forEach((figures, at) => (fleets[at].search = figures));

  for (const [at, stage] of stages.entries()) {
    const [figures, isLargest] = [fleets[at], at === stages.length - 1];
    figures.changes = await ifChosen('changes', [stage], () =>
      measureChanges(stage, isLargest ? churnSeconds : 0),
    );
    if (isLargest) {
      figures.commit = await ifChosen('commit', [stage], () => measureCommit(stage));
      figures.relist = await ifChosen('relist', [stage], () => measureRelist(stage));
      figures.outage = await ifChosen('outage', [stage], () => measureOutage(stage));
    }
    await stage.portal.kill();
    await stage.cluster.stop();
  }
}

async function profiled<T>(stages: Stage[], prefix: string, measure: () => Promise<T>): Promise<T> {
  for (const stage of stages) await stage.probe('start-profile');
  const result = await measure();
  fs.mkdirSync(path.dirname(prefix), { recursive: true });
  for (const stage of stages) {
    const profile = JSON.stringify(await stage.probe('end-profile'));
    fs.writeFileSync(`${prefix}-${stage.services.length}.cpuprofile`, profile);
  }
  return result;
}

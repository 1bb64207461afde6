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

/** Fills `figures` as it goes, so that a measure that fails loses none of those before it. */
export async function measureStage(
  stage: Stage,
  { measures, churnSeconds, profileFolder }: Options,
  figures: Figures,
): Promise<void> {
  const run = async <T>(name: Measure, measure: (stage: Stage) => Promise<T>): Promise<T> => {
    say(`${figures.services} services: ${name}`);
    if (!profileFolder) return measure(stage);
    await stage.probe('start-profile');
    const result = await measure(stage);
    const file = path.join(profileFolder, `${name}-${figures.services}.cpuprofile`);
    fs.mkdirSync(profileFolder, { recursive: true });
    fs.writeFileSync(file, JSON.stringify(await stage.probe('end-profile')));
    return result;
  };
  const ifChosen = async <T>(
    name: Measure,
    measure: (stage: Stage) => Promise<T>,
  ): Promise<T | undefined> => (measures.includes(name) ? run(name, measure) : undefined);

  await stage.startPortal();
  figures.sync = await run('sync', measureFirstSync);
  if (measures.includes('sync')) figures.kubectlMs = await measureKubectl(stage);
  figures.lookups = await ifChosen('lookups', measureLookups);
  figures.search = await ifChosen('search', measureSearch);
  figures.changes = await ifChosen('changes', () => measureChanges(stage, churnSeconds));
  figures.commit = await ifChosen('commit', measureCommit);
  figures.relist = await ifChosen('relist', measureRelist);
  figures.outage = await ifChosen('outage', measureOutage);
  await stage.portal.kill();
  await stage.cluster.stop();
}

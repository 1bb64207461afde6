import type { Command } from 'commander';
import {
  addConnectionOptions,
  type ConnectionOptions,
  listClusters,
  newFleet,
} from '../connection';
import { print, printJson } from '../output';
import { examine, isSound } from './examine';
import { renderCheckups } from './render';

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .summary('say what can be seen in each cluster, and what to grant')
    .description(
      'Says what was found in each cluster, what is forbidden, what that costs, and what to add.',
    )
    .option('--json', 'print the answer as JSON');
  addConnectionOptions(command).action(doctor);
}

async function doctor(options: ConnectionOptions & { json?: boolean }): Promise<void> {
  const fleet = newFleet(options);
  const { clusters } = await listClusters(fleet, options);
  const { kinds } = options.registry;
  const reports = fleet.clusters();
  const checkups = await Promise.all(
    clusters.map(({ name, client }) =>
      examine(
        reports.find(each => each.name === name)!,
        client,
        kinds,
      ),
    ),
  );
  if (options.json) printJson({ clusters: checkups });
  else print(renderCheckups(checkups, kinds));
  process.exitCode = checkups.every(checkup => isSound(checkup, kinds)) ? 0 : 1;
}

import type { Command } from 'commander';
import {
  addConnectionOptions,
  type ConnectionOptions,
  listClusters,
  newFleet,
} from '../connection';
import { print, printJson } from '../output';
import { examine, isReady } from './examine';
import { renderCheckups } from './render';

export function registerDoctor(program: Command): void {
  const command = program
    .command('doctor')
    .summary('check access to each cluster, and print the RBAC rules that are missing')
    .description(
      'Shows what was found in each cluster, what is forbidden, the effect of that, and the RBAC rules to add.',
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
  process.exitCode = checkups.every(checkup => isReady(checkup, kinds)) ? 0 : 1;
}

import type { Command } from 'commander';
import { addConnectionOptions } from '../connection';
import { addGateOptions } from '../wait/options';
import { sync, type SyncOptions } from './sync';

export function registerSync(program: Command): void {
  const command = program
    .command('sync')
    .description('sync an Argo CD app of apps wave by wave, and stop at the first failure')
    .argument('<ref>', 'the parent, as Application/namespace/name')
    .option('--dry-run', 'show the plan, and write nothing');
  addGateOptions(command, 'how long to wait for each Application (default: 5m)');
  addConnectionOptions(command);
  command.action(async (ref: string, options: SyncOptions) => {
    process.exitCode = await sync(ref, options);
  });
}

import { ClusterError, InputError, maskSecrets } from '@gitops-health/core';
import { Command, CommanderError } from 'commander';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports
import { version } from '../package.json';
import { registerCheck } from './check';
import { registerDoctor } from './doctor';
import { registerExplain } from './explain';
import { printError } from './output';
import { registerRevert } from './revert';
import { registerSnapshot } from './snapshot';
import { registerSync } from './sync';
import { registerWait } from './wait';
import { registerWhere } from './where';

const BAD_INPUT = 2;

/** Runs one command line. The outcome is left in `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  const program = new Command('gitops')
    .description('Is a release healthy, and if not, why? For Flux, Argo CD and Helm.')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  registerExplain(program);
  registerCheck(program);
  registerWhere(program);
  registerRevert(program);
  registerWait(program);
  registerSync(program);
  registerSnapshot(program);
  registerDoctor(program);

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof InputError || error instanceof ClusterError) {
    printError(error.message);
    return BAD_INPUT;
  }
  printError(`This is a bug in gitops: ${maskSecrets((error as Error)?.stack ?? String(error))}`);
  return 1;
}

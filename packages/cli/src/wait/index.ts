import { InputError } from '@gitops-health/core';
import type { Command } from 'commander';
import { addConnectionOptions } from '../connection';
import { addGateOptions } from './options';
import { wait, type WaitOptions } from './wait';

const HELP = `
Exit codes: 0 passed, 1 failed, 2 bad input, 3 timed out, 4 replaced by another revision.

Examples (docs/gate.md has more)
  gitops wait Application/argocd/shop --revision HEAD
  gitops wait Helm/shop/web -- helm upgrade --install web ./chart -n shop --wait
  gitops wait component:default/shop --portal https://backstage.example.com --environment staging --image shop/web:2`;

export function registerWait(program: Command): void {
  const command = program
    .command('wait')
    .description('wait until a deploy is ready, or fail as soon as it is known to be broken')
    .usage('<ref> [options] [-- command...]')
    .argument('<ref>', 'a release as Kind/namespace/name, or with --portal a catalog entity')
    .argument('[command...]', 'after --: the command that deploys')
    .option('--revision <revision>', 'wait for this commit, tag, chart version or digest')
    .option('--image <image>', 'wait for this image')
    .option('--current', 'wait for the revision that the release currently targets');
  addGateOptions(command, 'how long to wait (default: 5m, counted from the end of the command)')
    .option('--no-children', 'do not wait for the releases that this one applies')
    .option(
      '--checkout <folder>',
      'the Git checkout used to find later commits that contain --revision',
    )
    .option('--no-fetch', 'do not fetch commits that are missing from the checkout')
    .option('--portal <url>', 'ask this Backstage backend, with the token in $GITOPS_TOKEN')
    .option('--token <token>', 'the token for --portal (prefer $GITOPS_TOKEN)')
    .option('--cluster <name>', "with --portal: the entity's releases in this cluster")
    .option('--environment <name>', "with --portal: the entity's releases in this environment")
    .option('--release <ref>', "with --portal: only this one of the entity's releases");
  addConnectionOptions(command);
  command
    .addHelpText('after', HELP)
    .action(async (ref: string, words: string[], options: WaitOptions) => {
      requireSeparator(words, program.args);
      process.exitCode = await wait(ref, words, options);
    });
}

/** A stray word must not be run as a program. */
function requireSeparator(words: string[], args: string[]): void {
  if (words.length > 0 && args.at(-words.length - 1) !== '--') {
    throw new InputError(
      `Unexpected argument ${JSON.stringify(words[0])}. Put a command after --.`,
    );
  }
}

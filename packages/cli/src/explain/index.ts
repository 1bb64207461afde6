import type { Command } from 'commander';
import { addCheckoutOption, type CheckoutOptions } from '../checkout';
import { onlyClusterOf } from '../connection';
import { print, printError, printJson } from '../output';
import { answerOf } from './answer';
import { addCommits } from './commits';
import { addInputOptions, readInput, type InputOptions } from '../input';
import { renderAnswer } from './render';

interface ExplainOptions extends InputOptions, CheckoutOptions {
  json?: boolean;
  all?: boolean;
  order?: boolean;
}

export function registerExplain(program: Command): void {
  const command = program
    .command('explain')
    .summary('show which releases are unhealthy, why, and what to do')
    .description('Shows which releases are unhealthy, why, what they block, and what to do.')
    .option('--json', 'print the whole answer as JSON')
    .option('--all', 'list every release, cause and finding, with no limit')
    .option('--order', 'also print the order in which to deploy and to remove the releases');
  addInputOptions(addCheckoutOption(command)).action(explain);
}

async function explain(paths: string[], options: ExplainOptions): Promise<void> {
  const input = await readInput(paths, options);
  const answer = await answerOf(input);
  await addCommits(answer.releases, input.fleet, options);
  const onlyCluster = onlyClusterOf(answer.clusters);
  if (!options.json) {
    print(renderAnswer(answer, { ...options, bareRefs: Boolean(onlyCluster), now: input.now }));
    return;
  }
  printJson(answer, onlyCluster);
  // A script may read only the statuses.
  const [first, ...rest] = answer.clusters.flatMap(({ skipped }) => skipped);
  const more = rest.length > 0 ? ` See "skipped" for ${rest.length} more.` : '';
  if (first) printError(`Not read: ${first.object}: ${first.message}${more}`);
}

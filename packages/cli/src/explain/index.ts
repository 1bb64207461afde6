import { type Command, InvalidArgumentError } from 'commander';
import { addConnectionOptions } from '../connection';
import { print, printError, printJson, withBareRefs } from '../output';
import { answerOf } from './answer';
import { renderAnswer } from './render';
import { type InputOptions, readInput } from './input';

interface ExplainOptions extends InputOptions {
  json?: boolean;
  all?: boolean;
  order?: boolean;
}

export function registerExplain(program: Command): void {
  const command = program
    .command('explain')
    .summary('show which releases are unhealthy, why, and what to do')
    .description('Shows which releases are unhealthy, why, what they block, and what to do.')
    .argument('[dump...]', 'files or folders, or - for standard input (default: the live cluster)')
    .option('--json', 'print the whole answer as JSON')
    .option('--all', 'list every release, cause and finding, with no limit')
    .option('--order', 'also print the order in which to deploy and to remove the releases')
    .option(
      '--now <time>',
      "evaluate as of this time (default: a dump's own time, or now)",
      parseTime,
    );
  addConnectionOptions(command).action(explain);
}

async function explain(paths: string[], options: ExplainOptions): Promise<void> {
  const input = await readInput(paths, options);
  const answer = await answerOf(input);
  const bareRefs = answer.clusters.length === 1;
  if (!options.json) {
    print(renderAnswer(answer, { ...options, bareRefs, now: input.now }));
    return;
  }
  printJson(bareRefs ? withBareRefs(answer, answer.clusters[0].name) : answer);
  // A script may read only the statuses.
  const [first, ...rest] = answer.clusters.flatMap(({ skipped }) => skipped);
  const more = rest.length > 0 ? ` See "skipped" for ${rest.length} more.` : '';
  if (first) printError(`Not read: ${first.object}: ${first.message}${more}`);
}

const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)$/i;

/** A time without a zone is refused: a guess would move every grace period. */
function parseTime(text: string): number {
  const [, day, clock, zone = ''] = TIME.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}${zone.replace(/^(utc|z)$/i, 'Z')}`);
  // The 30th of February would pass as a day in March.
  if (!Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError('Give a time with its zone, such as 2026-03-01T12:00:00Z.');
}

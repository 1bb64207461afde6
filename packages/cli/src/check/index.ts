import { checkRepository, type CheckReport, InputError } from '@gitops-health/core';
import { type Command, Option } from 'commander';
import { addExtensionOption, type ExtensionOptions } from '../extensions';
import { print, printError, printJson } from '../output';
import { renderMarkdown } from './markdown';
import { sarifOf } from './sarif';
import { renderText } from './text';
import { findWorkTree, withBase } from './workTree';

const FORMATS = ['text', 'json', 'sarif', 'markdown'] as const;

interface CheckCommandOptions extends ExtensionOptions {
  base?: string;
  json?: boolean;
  format?: (typeof FORMATS)[number];
  all?: boolean;
}

export function registerCheck(program: Command): void {
  const command = program
    .command('check')
    .summary('find mistakes in a GitOps repository before they are merged')
    .description('Runs the rules on a Git checkout, with no cluster and no network.')
    .argument(
      '[folder...]',
      'the root of each cluster, or the top of a checkout (default: this checkout)',
    )
    .option('--base <ref>', 'report only what has changed since this branch or commit')
    .addOption(
      new Option('--format <format>', 'how to print the result (default: text)').choices(FORMATS),
    )
    .option('--json', 'the same as --format json')
    .option('--all', 'list every finding and all that was not checked, with no grouping');
  addExtensionOption(command).action(check);
}

async function check(folders: string[], options: CheckCommandOptions): Promise<void> {
  const { registry, json, format = json ? 'json' : 'text', all = false } = options;
  if (json && format !== 'json') throw new InputError(`Give either --json or --format ${format}.`);
  const tree = await findWorkTree(folders, registry);
  const onError = (error: Error, ref: string): void =>
    printError(`${ref} could not be checked: ${error.message}`);
  const run = (base?: string): Promise<CheckReport> =>
    checkRepository({ ...tree, registry, base, onError });
  const report = await (options.base === undefined ? run() : withBase(tree, options.base, run));

  if (format === 'json') printJson(report);
  else if (format === 'sarif') printJson(sarifOf(report, tree.prefix));
  else print(format === 'markdown' ? renderMarkdown(report, all) : renderText(report, all));
  if (report.findings.some(({ severity }) => severity === 'error')) process.exitCode = 1;
}

import {
  InputError,
  nearestRefs,
  planRevert,
  shellCommand,
  type Fleet,
  type RevertPlan,
} from '@gitops-health/core';
import { bareRef, parseRef, type ReleaseReport, type Undo } from '@gitops-health/core/model';
import type { Command } from 'commander';
import {
  addCheckoutOption,
  checkoutFolder,
  hasAnySource,
  requireCheckout,
  sourcesIn,
  type CheckoutOptions,
} from '../checkout';
import { addInputOptions, readInput, type InputOptions } from '../input';
import { print, printError, printJson } from '../output';
import { blocks, colors, commandLines, field, prose, textField } from '../text/layout';
import { safe } from '../text/safe';
import { didYouMean } from '../text/words';
import { RevertingGit } from './RevertingGit';

interface RevertOptions extends InputOptions, CheckoutOptions {
  dryRun?: boolean;
  json?: boolean;
}

/** What `gitops revert --json` prints. `command` pushes the branch, or rolls a Helm release back. */
interface Result extends Undo {
  branch?: string;
  commit?: string;
  files: string[];
  reverts?: { sha: string; subject: string }[];
  lastGood?: string;
}

export function registerRevert(program: Command): void {
  const command = program
    .command('revert')
    .summary('undo the change that broke a release, on a new local branch')
    .description(
      'Commits the undoing of the change that broke a release to a new local branch. It never pushes.',
    )
    .argument('<release>', 'Kind/namespace/name, or only the name')
    .option('--dry-run', 'say what would be undone, and make no branch')
    .option('--json', 'print the result as JSON');
  addInputOptions(addCheckoutOption(command)).action(
    async (text: string, paths: string[], options: RevertOptions) => {
      const git = new RevertingGit({ folder: checkoutFolder(options), fetch: false });
      await requireCheckout(git, options);
      const { fleet } = await readInput(paths, options);
      const result = await revert(await findRelease(text, fleet), fleet, git, options);
      if (options.json) printJson(result);
      else if (!result.refusal) print(render(result));
      if (result.refusal) printError(`Nothing was reverted. ${result.refusal}`);
      process.exitCode = result.refusal ? 1 : 0;
    },
  );
}

async function findRelease(text: string, fleet: Fleet): Promise<ReleaseReport> {
  const refs = [...fleet.refs()];
  const matches = refs.filter(ref =>
    [ref, bareRef(ref), parseRef(ref)?.name].some(
      name => name?.toLowerCase() === text.toLowerCase(),
    ),
  );
  const report = matches.length === 1 && fleet.report(matches[0]);
  if (report) return report;
  const shown = (ref: string): string => (fleet.clusters().length === 1 ? bareRef(ref) : ref);
  const near =
    matches.length > 0 ? matches : await nearestRefs([parseRef(text)?.name ?? text], refs);
  throw new InputError(
    `${JSON.stringify(text)} names ${matches.length > 0 ? 'several releases' : 'no release'}. ${didYouMean(near.map(shown)) ?? ''}`.trim(),
  );
}

function refused(refusal: string): Result {
  return { refusal, files: [], warnings: [] };
}

async function revert(
  { ref, name, status, diagnosis }: ReleaseReport,
  fleet: Fleet,
  git: RevertingGit,
  options: RevertOptions,
): Promise<Result> {
  if (diagnosis && diagnosis.release !== ref)
    return refused(
      `The cause is in another release. Try "gitops revert ${bareRef(diagnosis.release)}".`,
    );
  const [change, origin] = [diagnosis?.change, fleet.origin(ref)];
  if (!change || !origin) return refused(`${bareRef(ref)} is ${status}, not broken by a change.`);
  const { undo, lastGood } = change;
  if (!origin.fault || origin.sources.length === 0) {
    const isRollback = undo.command !== origin.revert?.command;
    return undo.refusal || isRollback
      ? { ...undo, files: [], lastGood }
      : refused('The cluster does not show which commits it comes from.');
  }

  const open = await sourcesIn(git, options);
  if (!(await hasAnySource(open, origin.sources))) {
    throw new InputError(
      `${options.checkout ?? 'The working folder'} is not a clone of ${origin.sources[0].url ?? 'its repository'}. Name one with --checkout.`,
    );
  }
  const others = [...fleet.refs()].flatMap(each => fleet.origin(each) ?? []);
  const plan = await planRevert(origin, others, open);
  if ('refusal' in plan) return refused(plan.refusal);

  const undone = await git.undo(plan);
  if ('conflict' in undone) {
    const { sha, files } = undone.conflict;
    return refused(
      `Undoing ${sha.slice(0, 7)} conflicts with a later change to ${files.join(', ')}. Undo it by hand.`,
    );
  }
  const files = await git.changedFiles(plan.base, undone.tree);
  if (files.length === 0) return refused('The change is already undone in Git.');

  const branch = await git.freeBranch(
    `revert-${name.replace(/[^\w-]/g, '-')}-${plan.commits[0].sha.slice(0, 7)}`,
  );
  const result = {
    branch,
    files,
    reverts: plan.commits.map(({ sha, subject }) => ({ sha, subject })),
    lastGood: plan.lastGood,
    warnings: [...plan.warnings, ...undo.warnings],
  };
  if (options.dryRun) return result;
  const commit = await git.commit(branch, undone.tree, plan.base, messageOf(bareRef(ref), plan));
  const folder = options.checkout === undefined ? [] : ['-C', options.checkout];
  return { ...result, commit, command: shellCommand('git', ...folder, 'push', 'origin', branch) };
}

function messageOf(ref: string, { commits }: RevertPlan): string {
  return [
    commits.length === 1
      ? `Revert "${commits[0].subject}"`
      : `Revert the changes that broke ${ref}`,
    commits.map(({ sha }) => `This reverts commit ${sha}.`).join('\n'),
    `Only the files of ${ref} are reverted, because it failed.`,
  ].join('\n\n');
}

function render(result: Result): string {
  const { branch, commit, files, reverts = [], lastGood, warnings } = result;
  let title = `Roll back to revision ${lastGood}, the last that was healthy.`;
  if (branch)
    title = commit
      ? `Committed ${commit.slice(0, 7)} to the new branch ${branch}.`
      : `Would commit to the new branch ${branch}.`;
  return blocks([
    [
      colors.bold(safe(title)),
      ...textField(
        'Reverts',
        ...reverts.map(({ sha, subject }) => `${sha.slice(0, 7)} ${subject}`),
      ),
      ...field('Files', files.map(safe)),
      ...textField('Warning', ...warnings),
      ...field('Next', [
        ...prose(commit && 'Push the branch, then merge it:'),
        ...commandLines(result),
      ]),
    ],
  ]);
}

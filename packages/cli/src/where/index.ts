import {
  counted,
  Git,
  InputError,
  whereIsCommit,
  whereIsImage,
  whereIsRevision,
  type ReleaseOrigin,
} from '@gitops-health/core';
import { bareRef, COMMIT_STATES, typedCommit, type Whereabouts } from '@gitops-health/core/model';
import type { Command } from 'commander';
import {
  addCheckoutOption,
  checkoutFolder,
  hasAnySource,
  requireCheckout,
  sourcesIn,
  type CheckoutOptions,
} from '../checkout';
import { onlyClusterOf } from '../connection';
import { addInputOptions, readInput, type InputOptions } from '../input';
import { print, printJson } from '../output';
import { blocks, colors, table } from '../text/layout';
import { relative } from '../text/words';

interface WhereOptions extends InputOptions, CheckoutOptions {
  json?: boolean;
}

export function registerWhere(program: Command): void {
  const command = program
    .command('where')
    .summary('show how far a commit or an image has come in each release')
    .argument('<revision>', 'a commit, branch or tag, or an image or its tag')
    .option('--json', 'print the answer as JSON');
  addInputOptions(addCheckoutOption(command)).action(where);
}

async function where(text: string, paths: string[], options: WhereOptions): Promise<void> {
  const git = new Git({ folder: checkoutFolder(options), fetch: false });
  await requireCheckout(git, options);
  const { fleet, now } = await readInput(paths, options);
  const origins = [...fleet.refs()].sort().flatMap(ref => fleet.origin(ref) ?? []);

  const [asCommit, asImage] = [
    await findCommit(text, origins, git, options),
    whereIsImage(text, origins),
  ];
  const rank = ({ state }: Whereabouts): number => COMMIT_STATES.indexOf(state);
  // An image is often tagged with the commit or the tag that it was built from.
  const releases = (asCommit ?? asImage)
    ?.map((each, index) =>
      asImage &&
      /^(unknown|not-affected)$/.test(each.state) &&
      asImage[index].state !== 'not-affected'
        ? asImage[index]
        : each,
    )
    .sort((a, b) => rank(a) - rank(b));
  if (!releases) {
    throw new InputError(
      `${JSON.stringify(text)} is neither an image of a release nor a commit in a clone of its repository. Run "git fetch", or name the clone with --checkout.`,
    );
  }

  const onlyCluster = onlyClusterOf(fleet.clusters());
  if (options.json) printJson({ releases }, onlyCluster);
  else print(render(releases, Boolean(onlyCluster), now));
}

async function findCommit(
  text: string,
  origins: ReleaseOrigin[],
  git: Git,
  options: CheckoutOptions,
): Promise<Whereabouts[] | undefined> {
  const hash = typedCommit(text);
  const commit = (await git.resolve(hash ?? text)) ?? (await git.resolve(text));
  const open = await sourcesIn(git, options);
  const sources = origins.flatMap(origin => origin.sources);
  if (!options.checkout && !(await hasAnySource(open, sources)))
    return hash ? origins.map(origin => whereIsRevision(hash, origin)) : undefined;
  if (!commit) return undefined;
  const found: Whereabouts[] = [];
  for (const origin of origins) found.push(await whereIsCommit(commit, origin, open));
  return found;
}

function render(releases: Whereabouts[], bareRefs: boolean, now: number): string {
  const affected = releases.filter(({ state, detail }) => state !== 'not-affected' || detail);
  const [head, ...rows] = table([
    ['STATE', 'RELEASE', 'SINCE', ''],
    ...affected.map(({ state, ref, since, detail = '' }) => [
      state,
      bareRefs ? bareRef(ref) : ref,
      since ? relative(since, now) : '',
      detail,
    ]),
  ]).map(cells => cells.join('  ').trimEnd());
  const rest = releases.length - affected.length;
  return blocks([
    rows.length > 0 ? [colors.dim(head), ...rows] : [],
    rest > 0
      ? [`It does not affect ${counted(rest, rows.length > 0 ? 'other release' : 'release')}.`]
      : [],
  ]);
}

import {
  Git,
  InputError,
  type ReleaseOrigin,
  whereIsCommit,
  whereIsImage,
  whereIsRevision,
} from '@gitops-health/core';
import { bareRef, COMMIT_STATES, typedCommit, type Whereabouts } from '@gitops-health/core/model';
import type { Command } from 'commander';
import {
  addCheckoutOption,
  checkoutFolder,
  type CheckoutOptions,
  requireCheckout,
  sourcesIn,
} from '../checkout';
import { addInputOptions, type InputOptions, readInput } from '../explain/input';
import { print, printJson, withBareRefs } from '../output';
import { blocks, colors, table } from '../text/layout';
import { counted, relative } from '../text/words';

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

  const [cluster, ...others] = fleet.clusters();
  const bareRefs = others.length === 0;
  if (options.json) printJson(bareRefs ? withBareRefs({ releases }, cluster.name) : { releases });
  else print(render(releases, bareRefs, now));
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
  const isOpen = async (): Promise<boolean> => {
    for (const source of origins.flatMap(({ sources }) => sources))
      if (await open(source)) return true;
    return false;
  };
  if (!options.checkout && !(await isOpen()))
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

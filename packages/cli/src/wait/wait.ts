import { Git, InputError, type GateGoal } from '@gitops-health/core';
import { bareRef, formatRef } from '@gitops-health/core/model';
import { checkoutFolder } from '../checkout';
import { liveOptionIn, onlyClusterOf, type ConnectionOptions } from '../connection';
import { printJson } from '../output';
import { Checkout } from './Checkout';
import { ClusterView } from './ClusterView';
import { DeployCommand, helmSubcommand } from './DeployCommand';
import type { GateView } from './GateView';
import { catchInterrupts } from './interrupts';
import { LiveClusters } from './LiveClusters';
import { goalOf, parseEntityRef, parseReleaseRef, type GateOptions } from './options';
import { Portal } from './Portal';
import { PortalView } from './PortalView';
import { Progress } from './Progress';
import { exitCodeOf, renderResult } from './report';
import { runGate, type GateResult } from './runGate';
import { withSuspects } from './suspects';
import { wantedOf, type WantedOptions } from './wanted';

export interface WaitOptions extends GateOptions, WantedOptions, ConnectionOptions {
  children: boolean;
  checkout?: string;
  fetch: boolean;
  portal?: string;
  token?: string;
  cluster?: string;
  environment?: string;
  release?: string;
}

interface Target {
  view: GateView;
  /** What the user calls it. */
  subject: string;
  /** Set where just one cluster is read, and refs are shown without it. */
  onlyCluster?: string;
  close(): Promise<void>;
}

/** Gives the exit code. */
export async function wait(ref: string, words: string[], options: WaitOptions): Promise<number> {
  const git = new Git({ folder: checkoutFolder(options), fetch: options.fetch });
  const checkout = new Checkout(git);
  const goal: GateGoal = {
    ...goalOf(options, await wantedOf(options, words.length > 0, checkout)),
    rollsBack: words.length > 0 && helmSubcommand(words) === 'rollback',
  };
  const target =
    options.portal === undefined ? await inCluster(ref, options) : atPortal(ref, options);
  const { view, subject, onlyCluster } = target;

  const outputToStderr = options.json ?? false;
  const command = words.length > 0 ? new DeployCommand(words, { outputToStderr }) : undefined;
  const progress = new Progress({ plain: command !== undefined });
  const interrupts = catchInterrupts(signal => command?.interrupt(signal));
  try {
    const result = await runGate({
      goal,
      view,
      checkout,
      deploy: command,
      timeoutMs: options.timeout,
      signal: interrupts.signal,
      onProgress(decision) {
        const name = decision.release ?? subject;
        progress.update(onlyCluster ? bareRef(name) : name, decision);
      },
    });
    if (result.outcome === 'failed' || result.outcome === 'timed-out')
      result.diagnosis &&= await withSuspects(result.diagnosis, view, git, options);
    progress.clear();
    if (!options.json) process.stdout.write(renderResult(subject, result, Boolean(onlyCluster)));
    if (command) await finishCommand(command, result, view, progress);

    const exitCode = exitCodeOf(result, interrupts);
    if (options.json) printJson({ ...result, exitCode, command: command?.exit }, onlyCluster);
    return exitCode;
  } finally {
    progress.clear();
    await command?.ended();
    interrupts.release();
    git.close();
    await target.close();
  }
}

/** The verdict is fixed and its evidence saved. What the command does now changes neither. */
async function finishCommand(
  command: DeployCommand,
  result: GateResult,
  view: GateView,
  progress: Progress,
): Promise<void> {
  if (command.state === 'running') {
    const stopped =
      result.outcome === 'failed' && !(await hasGivenUp(view, result)) && command.stop();
    progress.say(`${stopped ? 'Sent Helm a SIGTERM. ' : ''}Waiting for the command to end.`);
    await command.ended();
  }
  if (!command.exit) progress.say('The command was not run.');
  else if (command.exit.code !== 0) {
    progress.say(
      `The command ended with ${command.exit.signal ?? `exit code ${command.exit.code}`}.`,
    );
  }
}

/** A Helm that has given up is ending by itself, and may be rolling back. */
async function hasGivenUp(view: GateView, { release: ref, reason }: GateResult): Promise<boolean> {
  if (['ToolFailed', 'RolledBack', 'Removed'].includes(reason)) return true;
  const { releases } = await view.look();
  const phase = releases.find(release => release.ref === ref)?.attempt.phase;
  return phase === 'failed' || phase === 'rolled-back' || phase === 'removed';
}

async function inCluster(ref: string, options: WaitOptions): Promise<Target> {
  const stray = (['token', 'cluster', 'environment', 'release'] as const).find(
    name => options[name] !== undefined,
  );
  if (stray) throw new InputError(`--${stray} requires --portal.`);
  const live = await LiveClusters.open(parseReleaseRef(ref, options.registry), options);
  const onlyCluster = onlyClusterOf(live.opened.clusters);
  return {
    view: new ClusterView(live, live.ref, options),
    subject: onlyCluster ? bareRef(live.ref) : live.ref,
    onlyCluster,
    close: () => live.close(),
  };
}

function atPortal(ref: string, options: WaitOptions): Target {
  const { portal = '', token = process.env.GITOPS_TOKEN, cluster, environment, release } = options;
  const stray = liveOptionIn(options) ?? (options.children ? undefined : '--no-children');
  if (stray) {
    throw new InputError(
      `${stray} cannot be used with --portal. Use --cluster, --environment or --release instead.`,
    );
  }
  if (!token?.trim()) throw new InputError('--portal needs a token in $GITOPS_TOKEN, or --token.');
  const entity = parseEntityRef(ref);
  return {
    view: new PortalView(new Portal(portal, token.trim()), {
      ...entity,
      cluster,
      environment,
      release:
        release === undefined ? undefined : formatRef(parseReleaseRef(release, options.registry)),
    }),
    subject: `${entity.kind}:${entity.namespace}/${entity.name}`,
    close: async () => undefined,
  };
}

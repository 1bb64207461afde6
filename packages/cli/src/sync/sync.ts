import os from 'node:os';
import { InputError, readSyncState } from '@gitops-health/core';
import { bareRef } from '@gitops-health/core/model';
import { onlyClusterOf, type ConnectionOptions } from '../connection';
import { printJson } from '../output';
import { whyNotVisible } from '../wait/ClusterView';
import { catchInterrupts } from '../wait/interrupts';
import { LiveClusters } from '../wait/LiveClusters';
import { parseReleaseRef, type GateOptions } from '../wait/options';
import { Progress } from '../wait/Progress';
import { exitCodeOf, renderResult } from '../wait/report';
import { describePlan, renderPlan, whyChildrenAreNotVisible } from './plan';
import { syncInOrder } from './syncInOrder';
import { SyncSteps } from './SyncSteps';

export interface SyncOptions extends GateOptions, ConnectionOptions {
  dryRun?: boolean;
}

/** Gives the exit code. */
export async function sync(ref: string, options: SyncOptions): Promise<number> {
  const parts = parseReleaseRef(ref, options.registry);
  if (parts.kind !== 'Application') {
    throw new InputError(
      `${ref} is not an Argo CD Application. Only Applications have sync waves.`,
    );
  }
  const live = await LiveClusters.open(parts, options);
  try {
    await live.settled;
    return await planAndSync(live, options);
  } finally {
    await live.close();
  }
}

async function planAndSync(live: LiveClusters, options: SyncOptions): Promise<number> {
  const { fleet, ref, opened } = live;
  const why = whyNotVisible(fleet, ref) ?? whyChildrenAreNotVisible(fleet, ref);
  if (why) throw new InputError(why);
  const { clientOf } = opened;
  if (!(await readSyncState(clientOf, ref))) {
    throw new InputError(`${bareRef(ref)} does not exist.`);
  }
  const onlyCluster = onlyClusterOf(opened.clusters);
  const show = (name: string): string => (onlyCluster ? bareRef(name) : name);

  const plan = await describePlan(fleet, clientOf, ref);
  if (!options.json) process.stdout.write(renderPlan(plan, show));
  if (options.dryRun) {
    if (options.json) printJson({ plan }, onlyCluster);
    return 0;
  }

  const progress = new Progress({ plain: false });
  const interrupts = catchInterrupts();
  const steps = new SyncSteps({ live, clientOf, options, progress, show, user: userName() });
  try {
    const { passed, result } = await syncInOrder(steps, ref, interrupts.signal);
    const exitCode = exitCodeOf(result, interrupts);
    progress.clear();
    if (options.json) printJson({ ...result, exitCode, plan, passed }, onlyCluster);
    else {
      const subject = show(result.release ?? ref);
      process.stdout.write(`\n${renderResult(subject, result, Boolean(onlyCluster))}`);
      if (exitCode !== 0)
        process.stdout.write('\nNo later wave was synced. Run the command again to continue.\n');
    }
    return exitCode;
  } finally {
    progress.clear();
    interrupts.release();
  }
}

function userName(): string {
  try {
    return `gitops sync (${os.userInfo().username})`;
  } catch {
    // A container may run under an id that has no name.
    return 'gitops sync';
  }
}

import path from 'node:path';
import { allCauses, counted, InputError, Snapshot, type Fleet } from '@gitops-health/core';
import { bareRef, parseRef } from '@gitops-health/core/model';
import type { Command } from 'commander';
import {
  addConnectionOptions,
  listClusters,
  newFleet,
  requireReachable,
  type ConnectionOptions,
} from '../connection';
import { addLogs } from '../explain/answer';
import { print, printError } from '../output';
import { safe } from '../text/safe';
import { some } from '../text/words';

interface SnapshotOptions extends ConnectionOptions {
  release?: string;
  logs: boolean;
}

export function registerSnapshot(program: Command): void {
  const command = program
    .command('snapshot')
    .summary('save a cluster, or one release, as a dump without secrets')
    .description(
      'Saves a live cluster as a dump that "gitops explain" reads, with secrets removed.',
    )
    .argument('<folder>', 'a new or empty folder')
    .option('--release <ref>', 'save only this release and the objects that its status depends on')
    .option('--no-logs', 'leave out the logs of failing containers');
  addConnectionOptions(command).action(snapshot);
}

async function snapshot(folder: string, options: SnapshotOptions): Promise<void> {
  if (options.release !== undefined && !parseRef(options.release)) {
    throw new InputError(
      `"${options.release}" is not a release ref. Write it as Kind/namespace/name.`,
    );
  }
  await Snapshot.checkFolder(folder);
  const fleet = newFleet(options);
  const saved = new Snapshot(fleet.registry.kinds);
  const { clusters, logs } = await listClusters(fleet, options, {
    onObject: (object, record) => saved.add(object, record),
  });
  const time = Date.now();
  requireReachable(fleet);

  const release = options.release && findRelease(fleet, options.release);
  const only = release ? fleet.involved(release) : undefined;
  const reports = (release ? [release] : [...fleet.refs()]).flatMap(ref => fleet.report(ref) ?? []);
  if (options.logs) await addLogs(reports, logs);
  const evidence = reports
    .flatMap(({ diagnosis }) => allCauses(diagnosis))
    .flatMap(cause => cause.logs);

  for (const { name, state, message, kinds } of fleet.clusters()) {
    if (state === 'unreachable') {
      printError(`Cluster ${name} was skipped: ${message}`);
      continue;
    }
    const { aliases } = clusters.find(cluster => cluster.name === name)!;
    const target = clusters.length > 1 ? path.join(folder, name.replace(/^\.+|\\/g, '_')) : folder;
    const contents = { cluster: name, time, aliases, coverage: kinds, logs: evidence, only };
    const count = await saved.write(target, contents);
    const what = `${counted(count.objects, 'object')} and ${counted(count.logs, 'log')}`;
    print(safe(`Saved ${what} from cluster ${name} in ${target}.`));
  }
  print(
    'The snapshot contains names, labels, addresses, messages and masked log lines. Review it before you share it.',
  );
}

function findRelease(fleet: Fleet, given: string): string {
  const refs = [...fleet.refs()].sort();
  const found = refs.filter(ref => ref === given || bareRef(ref) === given);
  if (found.length === 1) return found[0];
  if (found.length > 1)
    throw new InputError(`${given} is in several clusters: ${found.join(', ')}.`);
  const { name } = parseRef(given)!;
  const similar = refs.filter(ref => parseRef(ref)?.name.includes(name));
  const hint =
    similar.length > 0
      ? `Did you mean ${some(similar, 3)}?`
      : '"gitops explain --all" lists the releases.';
  throw new InputError(`There is no release ${given}. ${hint}`);
}

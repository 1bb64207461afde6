import { HOW_TO_DUMP, InputError, LogReader, readDumps, type Fleet } from '@gitops-health/core';
import { InvalidArgumentError, type Command } from 'commander';
import {
  addConnectionOptions,
  listClusters,
  liveOptionIn,
  newFleet,
  requireReachable,
  type ConnectionOptions,
} from './connection';
import { printError } from './output';
import { UNNAMED_DUMP } from './text/layout';
import { anyOf } from './text/words';

export interface InputOptions extends ConnectionOptions {
  now?: number;
}

/** A fleet that has been read and judged. */
export interface Input {
  fleet: Fleet;
  logs: LogReader;
  now: number;
}

export function addInputOptions(command: Command): Command {
  command
    .argument('[dump...]', 'files or folders, or - for standard input (default: the live cluster)')
    .option(
      '--now <time>',
      "evaluate as of this time (default: a dump's own time, or now)",
      parseTime,
    );
  return addConnectionOptions(command);
}

export function readInput(paths: string[], options: InputOptions): Promise<Input> {
  return paths.length > 0 ? fromDumps(paths, options) : fromClusters(options);
}

async function fromClusters(options: InputOptions): Promise<Input> {
  const { now } = options;
  const fleet = newFleet(options, now === undefined ? undefined : () => now);
  const { logs } = await listClusters(fleet, options);
  requireReachable(fleet);
  return { fleet, logs, now: now ?? Date.now() };
}

async function fromDumps(paths: string[], options: InputOptions): Promise<Input> {
  const stray = liveOptionIn(options);
  if (stray) {
    throw new InputError(`${stray} is for a live cluster. Give either that or a dump, not both.`);
  }
  if (paths.includes('-') && process.stdin.isTTY) {
    throw new InputError('"-" stands for standard input, but nothing is piped in.');
  }
  const dumps = await readDumps(paths, { kinds: options.registry.kinds });
  const fleet = newFleet(options);
  const times: number[] = [];
  for (const dump of dumps) {
    const { name = UNNAMED_DUMP, aliases } = dump;
    const frozenAt = options.now ?? dump.time ?? Date.now();
    times.push(frozenAt);
    await dump.feed(fleet.addCluster({ name, aliases, frozenAt }));
  }
  await fleet.settle();
  if ([...fleet.refs()].length === 0 && !dumps.some(dump => dump.hasOnlyGenerators)) {
    throw noReleases(dumps[0].label, fleet);
  }
  if (options.now === undefined && dumps.some(dump => dump.time === undefined)) {
    printError(
      `${dumps[0].label} contains no timestamps, so the current time is used. If these are manifests from Git, they have no status to check.`,
    );
  }

  const logs = new LogReader(name => dumps.find(dump => (dump.name ?? UNNAMED_DUMP) === name));
  return { fleet, logs, now: Math.max(...times) };
}

function noReleases(label: string, fleet: Fleet): InputError {
  const unread = fleet
    .clusters()
    .flatMap(cluster => cluster.skipped)
    .slice(0, 5)
    .map(({ object, message }) => `Skipped: ${object}: ${message}`);
  const tools = anyOf(fleet.registry.tools.map(({ title }) => title));
  const cause = `${label} contains no releases of ${tools}.`;
  return new InputError([cause, ...unread, HOW_TO_DUMP].join('\n'));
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

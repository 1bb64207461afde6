import path from 'node:path';
import { Registry } from '../../fleet/Registry';
import { recordOf } from '../../kinds/toRecord';
import { formatRef } from '../../model';
import type { ClusterSink, DumpExtent } from '../../store/ClusterSink';
import type { Kinds } from '../../store/Kinds';
import { kindKey } from '../../store/record';
import { InputError } from '../../util/errors';
import { pace } from '../../util/pace';
import { nameOf } from '../intake';
import type { LogSource } from '../logs/LogSource';
import { unusable } from './advice';
import { CheckedFields } from './CheckedFields';
import { DumpContents } from './DumpContents';
import { findFiles, STDIN, type DumpFile } from './files';
import { inMib, LIMITS } from './limits';
import { readLogFile } from './logFiles';
import { readSnapshotInfo, type SnapshotInfo } from './snapshotInfo';
import { readText } from './text';

/** The saved state of one cluster. @public */
export interface Dump extends LogSource {
  /** When a snapshot was taken, or else the newest time in the objects. */
  readonly time: number | undefined;
  /** The cluster's name, where there is a `snapshot.json`. */
  readonly name?: string;
  readonly aliases: string[];
  /** It has no releases of a tool, but an object that makes them, such as an ApplicationSet. */
  readonly hasOnlyGenerators: boolean;
  /** How messages name the input. */
  readonly label: string;
  /** Puts the objects and their coverage into a sink, and marks it synced. */
  feed(sink: ClusterSink): Promise<void>;
}

/** @public */
export interface DumpOptions {
  /** The default has those of the built-in extensions. */
  kinds?: Kinds;
  /** What the path `-` stands for. */
  stdin?: AsyncIterable<Buffer>;
}

interface Part {
  files: DumpFile[];
  infos: SnapshotInfo[];
}

/** Reads files and folders as the dump of one cluster. Throws an InputError. @public */
export async function readDump(paths: readonly string[], options: DumpOptions = {}): Promise<Dump> {
  const dumps = await readDumps(paths, options);
  if (dumps.length === 1) return dumps[0];
  const names = dumps.map(dump => dump.name).join(', ');
  throw new InputError(
    `${labelOf(paths)} contains several clusters (${names}). Name the folder of one.`,
  );
}

/** Reads files and folders, as one dump for each cluster that snapshots among them name. @public */
export async function readDumps(
  paths: readonly string[],
  options: DumpOptions = {},
): Promise<Dump[]> {
  const files = await findFiles(paths);
  if (files.length === 0) throw unusable(labelOf(paths), 'contains no .yaml, .yml or .json file.');

  const dumps: Dump[] = [];
  let [total, blank, found] = [0, true, false];
  let firstError: InputError | undefined;
  for (const part of await byCluster(files)) {
    const contents = new DumpContents(options.kinds ?? new Registry().kinds);
    for (const file of part.files) {
      const object = labelOf([file.path]);
      try {
        const stream = file.path === STDIN ? (options.stdin ?? process.stdin) : undefined;
        const text = await readText(object, stream);
        total += text.length;
        blank &&= !/\S/.test(text);
        if (total <= LIMITS.totalBytes && !contents.read(object, text) && !file.root) {
          contents.skipped.push({ object, message: 'The file contains no Kubernetes objects.' });
        }
      } catch (error) {
        // A file that was named must be usable. A bad file that was only found in a folder is skipped.
        if (!file.root || !(error instanceof InputError)) throw error;
        firstError ??= error;
        contents.leaveOut(object, error.message.split('\n')[0].replace(`${object} `, 'It '));
      }
      if (total > LIMITS.totalBytes) {
        throw new InputError(
          `The input is over ${inMib(LIMITS.totalBytes)}, the limit for all files.`,
        );
      }
    }
    const [first] = contents.skipped;
    if (contents.damaged) firstError ??= unusable(`${first.object}:`, first.message);
    found ||= contents.objects.size > 0 || part.infos.some(info => info.coverage.length > 0);
    dumps.push({ ...toDump(contents, part), label: labelOf(paths) });
  }
  if (!found) throw firstError ?? nothingIn(labelOf(paths), blank);
  return dumps;
}

async function byCluster(files: DumpFile[]): Promise<Part[]> {
  const infos = new Map<string | undefined, SnapshotInfo>();
  for (const file of new Set(files.map(({ snapshot }) => snapshot))) {
    const info = file && (await readSnapshotInfo(file));
    if (info) infos.set(file, info);
  }
  const isInfo = (file: DumpFile): boolean =>
    infos.has(file.snapshot) && path.resolve(file.path) === path.resolve(file.snapshot!);
  const dumpFiles = files.filter(file => !isInfo(file));
  const names = [...new Set([...infos.values()].map(info => info.cluster))].sort();
  if (names.length < 2) return [{ files: dumpFiles, infos: [...infos.values()] }];

  const clusterOf = (file: DumpFile): string | undefined => infos.get(file.snapshot)?.cluster;
  const stray = dumpFiles.find(file => !clusterOf(file));
  if (stray) {
    throw new InputError(
      `${labelOf([stray.path])} could belong to any of ${names.join(', ')}. Move it into the folder of its cluster.`,
    );
  }
  return names.map(name => ({
    files: dumpFiles.filter(file => clusterOf(file) === name),
    infos: [...infos.values()].filter(info => info.cluster === name),
  }));
}

function toDump(contents: DumpContents, { files, infos }: Part): Omit<Dump, 'label'> {
  const times = infos.flatMap(info => info.time ?? []);
  const folders = files
    .filter(file => file.path !== STDIN)
    .flatMap(file => [path.dirname(file.path), file.root ?? path.dirname(file.path)]);
  const logFolders = [...new Set(folders)];
  const generators = contents.loneGenerators();
  contents.skipped.push(...generators);
  return {
    hasOnlyGenerators: generators.length > 0,
    time: times.length > 0 ? Math.max(...times) : contents.newest || undefined,
    name: infos[0]?.cluster,
    aliases: [...new Set(infos.flatMap(info => info.aliases))],
    readLog: request => readLogFile(logFolders, request),
    feed: sink => feed(contents, infos, sink),
  };
}

async function feed(
  contents: DumpContents,
  infos: SnapshotInfo[],
  sink: ClusterSink,
): Promise<void> {
  for (const key of [...contents.objects.keys()].sort()) {
    const { kind, raw } = contents.objects.get(key)!;
    const fields = new CheckedFields(raw);
    await sink.kinds.spec(kind).prepare?.(fields);
    const record = recordOf(sink, fields, kind);
    if (record) sink.put(record);
    // A custom resource may give any field any shape.
    if (fields.faults.length > 0 && !sink.kinds.spec(kind).byConvention) {
      sink.skip(formatRef(nameOf(raw, kind)), fields.faults[0]);
    }
    await pace();
  }
  for (const { object, message } of contents.skipped) sink.skip(object, message);

  const recorded = infos.flatMap(info => info.coverage);
  const recordedKinds = new Set(recorded.map(kindKey));
  const inferred = contents
    .coverage()
    .filter(kind => sink.kinds.isRead(kind) && !recordedKinds.has(kindKey(kind)));
  for (const coverage of [...recorded, ...inferred]) sink.cover(coverage);
  sink.setExtent(extentOf(contents, recorded.length > 0));
  sink.markSynced();
}

/** A snapshot has recorded what it could see. Of any other dump, only its objects tell. */
function extentOf({ damaged, objects }: DumpContents, isSnapshot: boolean): DumpExtent {
  if (damaged) return { incomplete: `Some of ${damaged} could not be read` };
  if (isSnapshot) return {};
  if (objects.size === 1) return { incomplete: 'The input is a single object' };
  return {
    namespaces: new Set([...objects.values()].map(each => nameOf(each.raw, each.kind).namespace)),
  };
}

function nothingIn(label: string, blank: boolean): InputError {
  if (blank) return unusable(label, 'is empty. The command that wrote it may have failed.');
  return unusable(
    label,
    'contains no Kubernetes objects: nothing with apiVersion, kind and metadata.name.',
  );
}

function labelOf(paths: readonly string[]): string {
  const names = paths.map(name => (name === STDIN ? 'Standard input' : name));
  return names.length > 3 ? `${names[0]} (and ${names.length - 1} more)` : names.join(', ');
}

import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import yaml from 'js-yaml';
import { parseRef, type KindCoverage, type LogEvidence } from '../../model';
import type { Kinds } from '../../store/Kinds';
import { objectKey, type ObjectId, type ObjectRecord, type RawObject } from '../../store/record';
import { fileError, InputError } from '../../util/errors';
import { isoTime } from '../../util/words';
import { OBJECTS_FILE, SNAPSHOT_FILE } from '../dump/files';
import { logPath } from '../dump/logFiles';
import { redact } from './redact';

/** @public */
export interface SnapshotContents {
  cluster: string;
  time: number;
  aliases: readonly string[];
  coverage: readonly KindCoverage[];
  /** Those without `lines` are left out. */
  logs: readonly LogEvidence[];
  /** Absent for all objects. */
  only?: readonly ObjectId[];
}

/** Collects the objects that pass through a watch, without their secrets, and saves them. @public */
export class Snapshot {
  private readonly objects = new Map<string, RawObject>();

  constructor(private readonly kinds: Kinds) {}

  /** Throws an InputError unless a snapshot can be written there without replacing anything. */
  static async checkFolder(folder: string): Promise<void> {
    const entries = await readdir(folder).catch(error => {
      if (error.code === 'ENOENT') return [];
      if (error.code === 'ENOTDIR') throw new InputError(`${folder} is not a folder.`);
      throw fileError(folder, error);
    });
    if (entries.length > 0) {
      throw new InputError(`${folder} is not empty. Name a new folder, so that nothing is lost.`);
    }
  }

  /** For `WatchOptions.onObject`. */
  add(object: RawObject, record: ObjectRecord): void {
    this.objects.set(record.key, redact(this.kinds, object, record));
  }

  /** Writes one cluster's part as a dump, and says how much that was. */
  async write(
    folder: string,
    contents: SnapshotContents,
  ): Promise<{ objects: number; logs: number }> {
    const { cluster, time, aliases, coverage, only } = contents;
    const keys = [...new Set(only?.map(objectKey) ?? this.objects.keys())]
      .filter(key => key.startsWith(`${cluster}/`) && this.objects.has(key))
      .sort();
    const logs = new Map<string, string>();
    for (const { pod: ref, container, previous, lines } of contents.logs) {
      const pod = parseRef(ref);
      if (!lines || pod?.cluster !== cluster) continue;
      const file = logPath({ namespace: pod.namespace ?? '', pod: pod.name, container, previous });
      logs.set(file, lines.map(line => `${line}\n`).join(''));
    }
    const info = { time: isoTime(time), cluster, aliases, coverage };

    await save(folder, OBJECTS_FILE, this.asList(keys));
    for (const [file, text] of logs) await save(folder, file, text);
    await save(folder, SNAPSHOT_FILE, `${JSON.stringify(info, undefined, 2)}\n`);
    return { objects: keys.length, logs: logs.size };
  }

  /** As kubectl prints a list, with `kind` last, so that a file that is cut off shows it. */
  private *asList(keys: string[]): Generator<string> {
    yield `apiVersion: v1\nitems:${keys.length > 0 ? '' : ' []'}\n`;
    const style = { sortKeys: true, skipInvalid: true, noRefs: true, lineWidth: -1 };
    for (let at = 0; at < keys.length; at += 100) {
      yield yaml.dump(
        keys.slice(at, at + 100).map(key => this.objects.get(key)),
        style,
      );
    }
    yield 'kind: List\n';
  }
}

async function save(folder: string, name: string, text: string | Iterable<string>): Promise<void> {
  const file = path.join(folder, name);
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' });
  } catch (error) {
    throw fileError(file, error);
  }
}

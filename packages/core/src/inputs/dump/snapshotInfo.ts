import path from 'node:path';
import type { CoverageState, KindCoverage } from '../../model';
import { isMap } from '../../store/Fields';
import { InputError } from '../../util/errors';
import { clusterNameOf } from '../api/connection';
import { objectsAt, textAt, valueAt } from '../json';
import { readText } from './text';

/** What `snapshot.json` says of the objects beside it. The file may leave out any field. */
export interface SnapshotInfo {
  time?: number;
  /** As recorded, or else the name of the folder. */
  cluster: string;
  aliases: string[];
  /** What could be seen, to tell a kind with no objects from one that was not read. */
  coverage: KindCoverage[];
}

const STATES: readonly string[] = [
  'current',
  'not-served',
  'pending',
  'stale',
  'forbidden',
  'not-read',
] satisfies CoverageState[];

/** Gives undefined for somebody's dump that merely has this name. */
export async function readSnapshotInfo(file: string): Promise<SnapshotInfo | undefined> {
  let info: unknown;
  const text = await readText(file);
  try {
    info = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isMap(info) || 'kind' in info || 'items' in info) return undefined;

  const time = info.time === undefined ? undefined : Date.parse(textAt(info, 'time'));
  if (Number.isNaN(time)) {
    throw new InputError(`${file}: "time" must be a time such as 2026-03-01T12:00:00Z.`);
  }
  const folder = path.basename(path.dirname(path.resolve(file)));
  const cluster = textAt(info, 'cluster') || clusterNameOf(folder);
  if (/[:/\s]/.test(cluster)) {
    throw new InputError(`${file}: "cluster" must be a name with no colon, slash or space.`);
  }
  const aliases = valueAt(info, 'aliases');
  return {
    time,
    cluster,
    aliases: Array.isArray(aliases) ? aliases.filter(alias => typeof alias === 'string') : [],
    coverage: objectsAt(info, 'coverage').map(entry => coverageOf(file, entry)),
  };
}

function coverageOf(file: string, entry: unknown): KindCoverage {
  const keys = ['group', 'kind', 'namespace', 'state', 'message'];
  const [group, kind, namespace, state, message] = keys.map(key => textAt(entry, key));
  if (!kind || !STATES.includes(state)) {
    throw new InputError(
      `${file}: each entry of "coverage" needs a kind, and a state from: ${STATES.join(', ')}.`,
    );
  }
  return {
    group,
    kind,
    ...(namespace && { namespace }),
    state: state as CoverageState,
    ...(message && { message }),
  };
}

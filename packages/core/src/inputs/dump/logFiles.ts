import { createReadStream } from 'node:fs';
import { lstat } from 'node:fs/promises';
import path from 'node:path';
import { ClusterError } from '../../util/errors';
import { keepTail, type LogRequest, MAX_LOG_BYTES } from '../logs/LogSource';

/** Where a container's log lies within a dump's folder. */
export function logPath({ namespace, pod, container, previous }: LogRequest): string {
  return path.join('logs', namespace, pod, `${container}${previous ? '.previous' : ''}.log`);
}

export async function readLogFile(
  folders: readonly string[],
  request: LogRequest,
): Promise<string> {
  const relative = logPath(request);
  for (const folder of folders) {
    const size = await sizeWithin(folder, relative);
    if (size === undefined) continue;
    const start = Math.max(0, size - MAX_LOG_BYTES);
    return keepTail(createReadStream(path.join(folder, relative), { start }));
  }
  throw new ClusterError('This log is not in the dump.', 404);
}

/** A dump may come from a stranger, so no link in it is followed to a file of ours. */
async function sizeWithin(folder: string, relative: string): Promise<number | undefined> {
  let current = folder;
  for (const part of relative.split(path.sep)) {
    current = path.join(current, part);
    const found = await lstat(current).catch(() => undefined);
    if (part === '..' || !found?.isDirectory()) {
      return found?.isFile() && current.endsWith(relative) ? found.size : undefined;
    }
  }
  return undefined;
}

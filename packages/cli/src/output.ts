import { parseRef, type ReleaseReport, stripControlCharacters } from '@gitops-health/core/model';
import { safe } from './text/safe';

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** For all that is not the answer. It may hold text from a cluster or a file. */
export function printError(message: string): void {
  process.stderr.write(`gitops: ${message.split('\n').map(safe).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  const escape = (char: string): string =>
    stripControlCharacters(char) === char
      ? char
      : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  // JSON itself lets through some characters that a terminal obeys.
  print(JSON.stringify(value, undefined, 2).replace(/[^ -~\n]/g, escape));
}

/** The fingerprint only serves to notice a change, so it is not printed. */
export function withoutFingerprint(report: ReleaseReport): ReleaseReport {
  return { ...report, fingerprint: undefined };
}

/** A copy in which the refs of one cluster have lost its name. */
export function withBareRefs<T>(value: T, cluster: string): T {
  const prefix = `${cluster}:`;
  const bare = (field: unknown): unknown => {
    if (typeof field === 'string') {
      const isRef = field.startsWith(prefix) && parseRef(field)?.cluster === cluster;
      return isRef ? field.slice(prefix.length) : field;
    }
    if (Array.isArray(field)) return field.map(bare);
    if (typeof field !== 'object' || field === null) return field;
    return Object.fromEntries(Object.entries(field).map(([key, inner]) => [key, bare(inner)]));
  };
  return bare(value) as T;
}

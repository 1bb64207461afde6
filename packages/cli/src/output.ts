import {
  bareRef,
  parseRef,
  stripControlCharacters,
  type ReleaseReport,
} from '@gitops-health/core/model';
import { safe } from './text/safe';

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** For all that is not the answer. It may hold text from a cluster or a file. */
export function printError(message: string): void {
  process.stderr.write(`gitops: ${message.split('\n').map(safe).join('\n')}\n`);
}

/** With `onlyCluster`, refs are printed without that cluster's name. */
export function printJson(value: unknown, onlyCluster?: string): void {
  const shown = onlyCluster ? withBareRefs(value, onlyCluster) : value;
  const escape = (char: string): string =>
    stripControlCharacters(char) === char
      ? char
      : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  // JSON itself lets through some characters that a terminal obeys.
  print(JSON.stringify(shown, undefined, 2).replace(/[^ -~\n]/g, escape));
}

/** The fingerprint only serves to notice a change, so it is not printed. */
export function withoutFingerprint(report: ReleaseReport): ReleaseReport {
  return { ...report, fingerprint: undefined };
}

function withBareRefs(value: unknown, cluster: string): unknown {
  if (typeof value === 'string') {
    const isRef = value.startsWith(`${cluster}:`) && parseRef(value)?.cluster === cluster;
    return isRef ? bareRef(value) : value;
  }
  if (Array.isArray(value)) return value.map(item => withBareRefs(item, cluster));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, withBareRefs(inner, cluster)]),
  );
}

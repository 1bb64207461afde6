import { Registry } from '../../fleet/Registry';
import { Fields } from '../../store/Fields';
import { shorten } from '../../util/words';

const KEYWORDS = new Set([
  ...new Registry().kinds.all.map(({ kind }) => kind),
  ...'True False Unknown Normal Warning Ready Available Progressing Reconciling Stalled'.split(' '),
  ...'Pending Running Succeeded Failed Complete Error Terminating Bound Released'.split(' '),
  ...'Synced OutOfSync Healthy Degraded Missing Suspended deployed failed superseded'.split(' '),
]);
const LOWER_CASE_KEYWORDS = new Set([...KEYWORDS].map(word => word.toLowerCase()));

/** What is left of a keyword when its case and a stray full stop are ignored. */
function isMistyped(text: string): boolean {
  return !KEYWORDS.has(text) && LOWER_CASE_KEYWORDS.has(text.toLowerCase().replace(/\.$/, ''));
}

function isValidText(key: string, text: string): boolean {
  if (key === 'namespace') return /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(text);
  if (/^(kind|type|status|phase|hookPhase)$/.test(key)) {
    return /^[\w./-]+$/.test(text) && !isMistyped(text);
  }
  return !/^(name|uid|apiVersion|group|revision|image)$/.test(key) || /^[!-~]+$/.test(text);
}

/**
 * Notes each field that is read and has a value that no cluster writes, as in a file that was edited
 * by hand. It would otherwise change a verdict in silence.
 */
export class CheckedFields extends Fields {
  constructor(
    value: unknown,
    readonly faults: string[] = [],
    private readonly path: string[] = [],
  ) {
    super(value);
  }

  at(...path: string[]): Fields {
    return new CheckedFields(this.raw(...path), this.faults, [...this.path, ...path]);
  }

  list(...path: string[]): Fields[] {
    const at = [...this.path, ...path];
    return super.list(...path).map(({ value }) => new CheckedFields(value, this.faults, at));
  }

  string(...path: string[]): string | undefined {
    const text = super.string(...path);
    const key = path.at(-1) ?? '';
    return this.check(path, text, key || 'text', text !== undefined && isValidText(key, text));
  }

  number(...path: string[]): number | undefined {
    return this.check(path, super.number(...path), 'number');
  }

  duration(...path: string[]): number | undefined {
    return this.check(path, super.duration(...path), 'duration');
  }

  time(...path: string[]): number | undefined {
    const time = super.time(...path);
    const isUnset = /^(0001|1970)-01-01T/.test(super.string(...path) ?? '');
    return this.check(path, time, 'time with a zone', time !== undefined || isUnset);
  }

  isTrue(...path: string[]): boolean {
    const isBoolean = typeof this.raw(...path) === 'boolean';
    return this.check(path, super.isTrue(...path), 'boolean', isBoolean);
  }

  private check<T>(path: string[], result: T, wanted: string, isValid = result !== undefined): T {
    const value = isValid ? '' : (this.raw(...path) ?? '');
    if (value === '') return result;
    const shown = typeof value === 'object' ? 'a list or map' : shorten(JSON.stringify(value), 60);
    this.faults.push(
      `${[...this.path, ...path].join('.')} is ${shown}, which is not a valid ${wanted}.`,
    );
    return result;
  }
}

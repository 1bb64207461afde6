import { parseDuration } from '../util/duration';
import { maskSecrets } from '../util/mask';
import { shorten } from '../util/words';
import { intern, internValue } from './intern';
import type { Labels } from './record';

/** Longer than any name or image, so it cuts only prose. */
const MAX_LENGTH = 1500;
const NO_LABELS: Labels = Object.freeze({});

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function textOf(value: unknown): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

const TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+ ?(Z|UTC|[+-]\d\d:?\d\d( UTC)?)$/i;

/** Reads a time in RFC 3339: its year has four digits, and it has a zone. */
export function parseTime(text: unknown): number | undefined {
  const time = typeof text === 'string' && TIME.test(text) ? Date.parse(text) : 0;
  // Go writes an unset time as the year 1.
  return time > 0 ? time : undefined;
}

/**
 * Reads an untrusted object. A field that is absent, or a scalar of another type, gives undefined.
 * A list that is none throws, since judging the object without it would be a guess.
 */
export class Fields {
  constructor(readonly value: unknown) {}

  raw(...path: string[]): unknown {
    let value = this.value;
    for (const key of path) {
      if (!isMap(value) || !Object.hasOwn(value, key)) return undefined;
      value = value[key];
    }
    return value ?? undefined;
  }

  at(...path: string[]): Fields {
    return new Fields(this.raw(...path));
  }

  has(...path: string[]): boolean {
    return this.raw(...path) !== undefined;
  }

  /** The keys of a map, or none of anything else. One that is too long for a name is left out. */
  keys(...path: string[]): string[] {
    const value = this.raw(...path);
    return isMap(value) ? Object.keys(value).filter(key => key.length <= MAX_LENGTH) : [];
  }

  /** Bounded. Empty text counts as absent. */
  string(...path: string[]): string | undefined {
    const text = textOf(this.raw(...path));
    return text && shorten(text, MAX_LENGTH);
  }

  /** Text of any length, such as YAML, that is parsed and not kept. */
  document(...path: string[]): string | undefined {
    return textOf(this.raw(...path));
  }

  /** Text that many objects repeat. */
  word(...path: string[]): string | undefined {
    const text = this.string(...path);
    return text && intern(text);
  }

  /** Free text or a URL: bounded, and with credentials masked. */
  message(...path: string[]): string | undefined {
    const text = textOf(this.raw(...path));
    if (!text) return undefined;
    // The first cut bounds the work, and is wide enough that the second drops any secret it splits.
    return shorten(maskSecrets(shorten(text, 20 * MAX_LENGTH)), MAX_LENGTH);
  }

  number(...path: string[]): number | undefined {
    const value = this.raw(...path);
    const number = typeof value === 'string' && value !== '' ? Number(value) : value;
    return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
  }

  isTrue(...path: string[]): boolean {
    return this.raw(...path) === true;
  }

  time(...path: string[]): number | undefined {
    const value = this.raw(...path);
    return parseTime(value instanceof Date ? value.toJSON() : this.string(...path));
  }

  duration(...path: string[]): number | undefined {
    return parseDuration(this.string(...path) ?? '');
  }

  list(...path: string[]): Fields[] {
    const value = this.raw(...path) ?? [];
    if (!Array.isArray(value)) throw new Error(`${path.join('.')} is not a list`);
    return value.map(item => new Fields(item));
  }

  words(...path: string[]): string[] {
    return internValue(this.list(...path).flatMap(item => item.word() ?? []));
  }

  labels(path: string[], keep: (key: string) => boolean = () => true): Labels {
    const map = this.at(...path);
    const keys = map.keys().filter(keep).sort();
    if (keys.length === 0) return NO_LABELS;
    const entry = (key: string): string[] => {
      const value = map.raw(key) ?? '';
      const text = typeof value === 'object' ? '' : String(value);
      return [key, intern(shorten(text, MAX_LENGTH))];
    };
    return internValue(Object.fromEntries(keys.map(entry)));
  }
}

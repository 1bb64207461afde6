// What is derived from a large release is kept in parts of a few members, each with the keys that it
// read. One Pod's change then costs one part, and not the whole release.
import { isDeepStrictEqual } from 'node:util';
import { compact, concat } from '../util/collections';
import type { Readers } from './Readers';

/** In members. A release that is not large is cheaper to judge whole than to remember. */
export const PART_SIZES = { largeFrom: 50, part: 8 };

/** Something that is derived from each member by itself, and then from all of those results. */
export interface Derivation<Reader, Item, Result, Whole> {
  name: string;
  /** What it depends on besides the view and the release, compared by identity. */
  given?: unknown;
  /** It must read through the view that it is given. */
  each(view: Reader, items: readonly Item[]): Result[];
  finish(results: Result[]): Whole;
}

/** What a view has noted. */
interface Trace {
  reads: ReadonlySet<string>;
  wakeAt: number;
}

export interface Part {
  /** Of the release. */
  ref: string;
  items: readonly unknown[];
  /** Until when it holds. A touch of a key that it read makes this 0. */
  wakeAt: number;
  results?: unknown[];
}

interface Derived {
  given: unknown;
  parts: Part[];
  whole?: { value: unknown };
}

/** The derivations over one list. */
export class Parts {
  private readonly groups: unknown[][];
  private readonly derived = new Map<string, Derived>();

  constructor(
    private readonly ref: string,
    items: readonly unknown[],
    private readonly readers: Readers<Part>,
  ) {
    const size = PART_SIZES.part;
    this.groups = Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
      items.slice(at * size, (at + 1) * size),
    );
  }

  /** The value stays the same object for as long as the results of all parts stay equal. */
  derive<Reader extends Trace, Item, Result, Whole>(
    { name, given, each, finish }: Derivation<Reader, Item, Result, Whole>,
    now: number,
    newView: () => Reader,
  ): { value: Whole; wakeAt: number } {
    const derived = this.derived.get(name) ?? { given, parts: this.newParts() };
    this.derived.set(name, derived);
    if (derived.given !== given) derived.parts.forEach(part => (part.wakeAt = 0));
    derived.given = given;

    let wakeAt = Infinity;
    for (const part of derived.parts) {
      if (part.wakeAt <= now) {
        const view = newView();
        try {
          const results = each(view, part.items as Item[]);
          if (!isDeepStrictEqual(results, part.results)) derived.whole = undefined;
          [part.results, part.wakeAt] = [compact(results), view.wakeAt];
        } finally {
          // Also after an error, so that the release is judged again when the odd object changes.
          this.readers.track(part, view.reads);
        }
      }
      wakeAt = Math.min(wakeAt, part.wakeAt);
    }
    derived.whole ??= { value: finish(concat(derived.parts, part => part.results!) as Result[]) };
    return { value: derived.whole.value as Whole, wakeAt };
  }

  forget(): void {
    for (const { parts } of this.derived.values())
      parts.forEach(part => this.readers.track(part, []));
  }

  private newParts(): Part[] {
    return this.groups.map(items => ({ ref: this.ref, items, wakeAt: 0, results: undefined }));
  }
}

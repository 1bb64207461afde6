import { Fields } from '../../store/Fields';
import type { Labels, RawObject } from '../../store/record';
import { MASK } from '../../util/mask';

type Path = readonly (string | number)[];
type Container = Record<string | number, unknown>;

/** Numbers and truth values that are written as text, such as a condition's status. */
const NOT_FREE_TEXT = /^(?:true|false|unknown|-?\d{1,16})?$/i;

/** Builds a copy of an object, one path at a time. */
export class Tracer {
  readonly searched = new Set<unknown>();

  constructor(
    private readonly source: RawObject,
    private readonly copy: RawObject,
    readonly keepsDocuments: boolean,
  ) {}

  /** Copies as much of the path as exists. Maps and lists start empty, and free text is `text` or a mask. */
  keep(path: Path, text?: string): void {
    let [from, to]: Container[] = [this.source, this.copy];
    for (const key of path) {
      if (key === '__proto__' || !Object.hasOwn(from, key)) return;
      const value = from[key];
      if (typeof value !== 'object' || value === null) {
        if (text !== undefined) to[key] = typeof value === 'string' ? text : value;
        else if (!Object.hasOwn(to, key)) to[key] = isFreeText(value) ? MASK : value;
        return;
      }
      if (!Object.hasOwn(to, key)) to[key] = Array.isArray(value) ? [] : {};
      [from, to] = [value as Container, to[key] as Container];
    }
  }
}

function isFreeText(value: unknown): boolean {
  return typeof value === 'string' && !NOT_FREE_TEXT.test(value);
}

/** `raw` and `value` give the original, so nothing is copied from a subtree that is read whole. */
export class TracedFields extends Fields {
  constructor(
    value: unknown,
    private readonly path: Path,
    private readonly tracer: Tracer,
  ) {
    super(value);
  }

  raw(...path: string[]): unknown {
    this.tracer.keep([...this.path, ...path]);
    return super.raw(...path);
  }

  at(...path: string[]): Fields {
    return new TracedFields(this.raw(...path), [...this.path, ...path], this.tracer);
  }

  list(...path: string[]): Fields[] {
    return super.list(...path).map(({ value }, index) => {
      const item = [...this.path, ...path, index];
      this.tracer.keep(item);
      return new TracedFields(value, item, this.tracer);
    });
  }

  keys(...path: string[]): string[] {
    this.tracer.searched.add(this.raw(...path));
    return super.keys(...path);
  }

  string(...path: string[]): string | undefined {
    return this.keep(path, super.string(...path));
  }

  message(...path: string[]): string | undefined {
    return this.keep(path, super.message(...path));
  }

  document(...path: string[]): string | undefined {
    const text = super.document(...path);
    if (this.tracer.keepsDocuments) this.keep(path, text);
    return text;
  }

  labels(path: string[], keep?: (key: string) => boolean): Labels {
    const labels = super.labels(path, keep);
    for (const [key, value] of Object.entries(labels)) this.keep([...path, key], value);
    return labels;
  }

  private keep(path: string[], text: string | undefined): string | undefined {
    if (text !== undefined) this.tracer.keep([...this.path, ...path], text);
    return text;
  }
}

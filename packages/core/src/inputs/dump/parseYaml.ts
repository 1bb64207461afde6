import yaml from 'js-yaml';
import { isMap } from '../../store/Fields';
import { textAt } from '../json';
import { unusable } from './advice';
import { itemCounter, LIMITS, tooDeep, tooManyAliases } from './limits';

export interface Parsed {
  values: unknown[];
  /** The syntax errors. Each made the parser skip one object. */
  errors: { line: number; message: string }[];
}

// Times stay text, as they are in JSON. The library has `types`, though its typings do not say so.
const { merge } = (yaml as unknown as { types: Record<string, yaml.Type> }).types;
export const SCHEMA = yaml.CORE_SCHEMA.extend({ implicit: [merge] });

/** Follows the parser, to count items and to know which object it is in. */
class Cursor {
  private readonly count: (depth: number) => void;
  /** The keys at the top of the document. */
  private keys: string[] = [];
  private startsLine = false;
  private joins = 0;
  private document = { line: 0, lineStart: 0, position: 0 };
  private item?: Cursor['document'];

  constructor(file: string) {
    this.count = itemCounter(file);
  }

  readonly follow = (event: yaml.EventType, state: yaml.State): void => {
    const { depth, input, line, lineStart, position } = state as yaml.State & { depth: number };
    if (event === 'open') {
      this.count(depth);
      if (depth === 2) this.startsLine = input.slice(lineStart, position).trimStart() === '';
      if (depth === 1) {
        [this.keys, this.joins, this.item] = [[], 0, undefined];
        this.document = { line, lineStart, position };
      } else if (
        (this.keys.length === 0 ? depth === 2 : depth === 3 && this.keys.at(-1) === 'items') &&
        /^ *- +$/.test(input.slice(Math.max(lineStart, position - 20), position))
      ) {
        this.item = { line, lineStart, position };
      }
    } else if (
      depth === 2 &&
      this.startsLine &&
      state.kind === 'scalar' &&
      input[position] === ':'
    ) {
      // Files joined with `cat` repeat their keys, which YAML forbids. Number them, to part them later.
      if (state.result === this.keys[0]) this.joins += 1;
      this.keys.push(state.result);
      this.item = undefined;
      if (this.joins > 0) state.result = `${state.result}\0${this.joins}`;
    }
  };

  /** The lines of the present object. */
  object(text: string): { line: number; start: number; end: number } {
    const { line, lineStart: start, position } = this.item ?? this.document;
    const indent = text.slice(start, position).indexOf('-');
    const next = this.item ? new RegExp(`\n(?: {${indent}}-\\s|---|\\w)`, 'g') : /\n---/g;
    next.lastIndex = position;
    return { line: line + 1, start, end: next.exec(text)?.index ?? text.length };
  }
}

/** Reads a YAML stream. A document or list item with a syntax error is left out. */
export function parseYaml(file: string, text: string): Parsed {
  const errors: Parsed['errors'] = [];
  for (let rest = text; errors.length <= LIMITS.syntaxErrors;) {
    const cursor = new Cursor(file);
    try {
      const values = yaml.loadAll(rest, null, { schema: SCHEMA, listener: cursor.follow });
      return { values: values.flatMap(splitJoined).map(value => whole(file, value)), errors };
    } catch (error) {
      if (!(error instanceof yaml.YAMLException)) throw error;
      if (error.reason.includes('maxDepth')) throw tooDeep(file);
      if (error.reason.includes('maxTotalMergeKeys')) throw tooManyAliases(file);
      const message = `line ${error.mark.line + 1} is not valid YAML (${reasonOf(error)}).`;
      const { line, start, end } = cursor.object(rest);
      if (end === rest.length && !/\n\s*\S/.test(rest.slice(error.mark.position))) {
        throw unusable(file, `is cut off, or broken at its end: ${message}`);
      }
      errors.push({ line, message });
      rest = rest.slice(0, start) + rest.slice(start, end).replace(/.+/g, '') + rest.slice(end);
    }
  }
  throw unusable(file, `has over ${LIMITS.syntaxErrors} syntax errors: ${errors[0].message}`);
}

/**
 * The parser's own message quotes the lines around, which may hold a secret. Its reason quotes an
 * alias or a tag, which is what a password that starts with * or ! looks like.
 */
export function reasonOf(error: yaml.YAMLException): string {
  return error.reason.replace(/(?:: | "| !<).*/s, '');
}

function splitJoined(document: unknown): unknown[] {
  if (!isMap(document)) return [document];
  const parts: [string, unknown][][] = [];
  for (const [numbered, value] of Object.entries(document)) {
    const [key, join = 0] = numbered.split('\0');
    (parts[Number(join)] ??= []).push([key, value]);
  }
  return parts.map(part => Object.fromEntries(part));
}

/** kubectl prints a list's kind after its items. */
function whole(file: string, value: unknown): unknown {
  const kind = textAt(value, 'kind');
  const isList = isMap(value) && 'apiVersion' in value && 'items' in value;
  if (!isList || kind === 'List' || !'List'.startsWith(kind)) return value;
  throw unusable(file, 'is cut off: its list has no "kind: List" after it.');
}

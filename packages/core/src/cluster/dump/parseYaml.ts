import yaml from 'js-yaml';
import { InputError, messageOf } from '../errors';
import { isObject } from '../json';
import { unusable } from './advice';
import { LIMITS } from './limits';
import { countLines, type Piece } from './Piece';

/** A stretch of a file. */
interface Span {
  text: string;
  line: number;
}

// Times stay text, as they are in JSON. The library has `types`, though its typings do not say so.
const { merge } = (yaml as unknown as { types: Record<string, yaml.Type> }).types;
const SCHEMA = yaml.CORE_SCHEMA.extend({ implicit: [merge] });

const DOCUMENT_MARK = /^(?:---|\.\.\.)(?=\s|$)|^%(?:YAML|TAG) .*/gm;
const ITEMS = /^items:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*(?=( *)-\s)/gm;
const ANCHOR = /(?:^|:|-) +&[^\s&]+(?:\s|$)/m;

/**
 * Parses each document, and each item of a list as kubectl prints it, by itself. So one that is
 * broken costs only itself, and a large file is read in small steps.
 */
export function* parseYaml(file: string, text: string): Generator<Piece> {
  const documents = split({ text, line: 1 }, DOCUMENT_MARK, true);
  for (const [index, document] of documents.entries()) {
    const pieces = parseList(file, document) ?? [parse(file, document)];
    let last: Piece | undefined;
    for (last of pieces) yield last;
    if (index > 0 && index === documents.length - 1 && last && 'problem' in last) {
      throw unusable(file, `is cut off, or broken in its last document: ${last.problem}`);
    }
  }
}

/** Gives undefined for a document that is no list in block style. */
function parseList(file: string, document: Span): Iterable<Piece> | undefined {
  const { text } = document;
  const blocks: { span: Span; indent: string }[] = [];
  let envelope = '';
  let from = 0;
  let [line, counted] = [document.line, 0];
  // There are several where lists were joined with `cat` or `>>`.
  for (const match of text.matchAll(ITEMS)) {
    const start = match.index + match[0].length;
    const nextKey = /^[^\s#-]/gm;
    nextKey.lastIndex = start;
    const end = nextKey.exec(text)?.index ?? text.length;
    line += countLines(text, counted, start);
    counted = start;
    blocks.push({ span: { text: text.slice(start, end), line }, indent: match[1] });
    envelope += text.slice(from, match.index);
    from = end;
  }
  if (blocks.length === 0) return undefined;

  const outer = parse(file, { ...document, text: envelope + text.slice(from) }, true);
  if (!('value' in outer) || !isObject(outer.value)) return undefined;
  const list = outer.value;
  const kinds = (envelope + text.slice(from)).match(/^kind: *['"]?\w*List\b/gm) ?? [];
  if (kinds.length < blocks.length) {
    if (typeof list.apiVersion !== 'string') return undefined;
    if (typeof list.kind === 'string' && !'List'.startsWith(list.kind) && kinds.length === 0) {
      return undefined;
    }
    const last = document.line + countLines(text.trimEnd());
    throw unusable(
      file,
      `is cut off: its list ends on line ${last}, with no "kind: List" after it.`,
    );
  }
  // An item may use the anchor of another, so these are read as one.
  if (blocks.length === 1 && ANCHOR.test(text) && /[:-] +\*\w/.test(text)) {
    const whole = parse(file, document);
    if ('value' in whole) return [whole];
  }
  return parseItems(file, blocks, list);
}

function* parseItems(
  file: string,
  blocks: { span: Span; indent: string }[],
  list: unknown,
): Generator<Piece> {
  for (const { span, indent } of blocks) {
    for (const item of split(span, new RegExp(`^${indent}-(?=\\s|$)`, 'gm'), false)) {
      const piece = parse(file, item);
      yield 'value' in piece ? { ...piece, value: (piece.value as unknown[])[0], list } : piece;
    }
  }
}

/** Cuts before each mark, and leaves out the parts that are blank. */
function split({ text, line: firstLine }: Span, mark: RegExp, dropMarks: boolean): Span[] {
  const spans: Span[] = [];
  let [start, line] = [0, firstLine];
  const cut = (end: number): void => {
    const part = text.slice(start, end);
    if (/^[ \t]*[^\s#]/m.test(part)) spans.push({ text: part, line });
    line += countLines(part);
  };
  for (const match of text.matchAll(mark)) {
    cut(match.index);
    start = match.index + (dropMarks ? match[0].length : 0);
  }
  cut(text.length);
  return spans;
}

function parse(file: string, { text, line }: Span, allowRepeatedKeys = false): Piece {
  try {
    const value = yaml.load(text, { schema: SCHEMA, json: allowRepeatedKeys });
    return { line, size: text.length, value };
  } catch (error) {
    // The parser's own message quotes the lines around, which may hold a secret.
    const known = error instanceof yaml.YAMLException;
    const reason = known ? error.reason : messageOf(error);
    const at = line + (known ? (error.mark?.line ?? 0) : 0);
    if (/maxDepth|call stack/.test(reason)) throw tooDeep(file, at);
    if (reason.includes('maxTotalMergeKeys')) throw tooManyAliases(file, at);
    const hint = reason === 'duplicated mapping key' ? ' Is a "---" missing above it?' : '';
    return {
      line,
      text,
      problem: `line ${at} is not valid YAML (${reason.slice(0, 100)}).${hint}`,
    };
  }
}

export function tooDeep(file: string, line: number): InputError {
  return new InputError(
    `${file}, line ${line}: values are nested over ${LIMITS.depth} deep, which is the limit.`,
  );
}

export function tooManyAliases(file: string, line: number): InputError {
  return new InputError(
    `${file}, line ${line}: YAML aliases expand past the limit of ${LIMITS.aliasedValues} values, or of 10000 merged keys. kubectl writes none.`,
  );
}

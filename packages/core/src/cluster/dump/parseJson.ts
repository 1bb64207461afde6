import { unusable } from './advice';
import { countLines, type Piece } from './Piece';

/**
 * Parses one JSON value, or several in a row as `jq` prints them. Gives undefined for text that is
 * not JSON, and so may be YAML.
 */
export function parseJson(file: string, text: string): Piece[] | undefined {
  if (!/^\s*(\{\s*("|$)|\[\s*(\{|$))/.test(text)) return undefined;
  const whole = tryParse(text);
  if (whole !== undefined) return [{ line: 1, size: text.length, value: whole }];

  const pieces: Piece[] = [];
  let line = 1;
  for (let start = 0; /\S/.test(text.slice(start));) {
    const end = endOfValue(text, start);
    if (end === undefined) {
      if (pieces.length > 0 && !/^\s*[{[]/.test(text.slice(start))) return undefined;
      const last = countLines(text.trimEnd()) + 1;
      throw unusable(file, `is cut off: its JSON ends on line ${last} with a bracket still open.`);
    }
    const source = text.slice(start, end);
    const value = tryParse(source);
    const first = line + countLines(source, 0, source.search(/\S/));
    if (value !== undefined) pieces.push({ line: first, size: end - start, value });
    else if (!/^\s*[{[]/.test(source)) return undefined;
    else pieces.push({ line: first, text: '', problem: `line ${first} is not valid JSON.` });
    line += countLines(source);
    start = end;
  }
  return pieces.some(piece => 'value' in piece) ? pieces : undefined;
}

function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Where the brackets that open after `start` are all closed. */
function endOfValue(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at += 1) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at += 1;
      else if (char === '"') inString = false;
    } else if (char === '"') {
      inString = true;
    } else if (char === '{' || char === '[') {
      depth += 1;
    } else if (char === '}' || char === ']') {
      depth -= 1;
      if (depth <= 0) return at + 1;
    }
  }
  return undefined;
}

import { unusable } from './advice';
import { itemCounter } from './limits';
import type { Parsed } from './parseYaml';

/**
 * Parses one JSON value, or several in a row as `jq` prints them. Gives undefined for text that is
 * not JSON, and so may be YAML.
 */
export function parseJson(file: string, text: string): Parsed | undefined {
  if (!/^\s*(\{\s*("|$)|\[\s*(\{|$))/.test(text)) return undefined;
  const parsed: Parsed = { values: [], errors: [] };
  const count = itemCounter(file);
  let [depth, line, start, firstLine, inString] = [0, 1, 0, 1, false];
  for (let at = 0; at < text.length; at += 1) {
    const char = text[at];
    if (char === '\n') {
      line += 1;
    } else if (inString) {
      if (char === '\\') at += 1;
      else inString = char !== '"';
    } else if (char === '{' || char === '[') {
      if (depth === 0) [start, firstLine] = [at, line];
      count(depth++);
    } else if (depth === 0) {
      if (/\S/.test(char)) return undefined;
    } else if (char === '"') {
      inString = true;
    } else if ((char === '}' || char === ']') && --depth === 0) {
      try {
        parsed.values.push(JSON.parse(text.slice(start, at + 1)));
      } catch {
        parsed.errors.push({ line: firstLine, message: `line ${firstLine} is not valid JSON.` });
      }
    }
  }
  if (depth > 0) throw unusable(file, `is cut off: its JSON from line ${firstLine} never closes.`);
  return parsed.values.length > 0 ? parsed : undefined;
}

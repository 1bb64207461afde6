// Argo CD's patterns are those of https://github.com/gobwas/glob, with no separator. Libraries for
// file globs differ on `*` and `/`, and backtrack. RE2 takes linear time, whatever a project holds.
import { RE2JS } from 're2js';

const TOKEN = /\\(.)|\[(!?)(?:([^\]])-([^\]])|(?![^\]]-)([^\]]+))\]|./gsu;
const MAX_CACHED = 1000;
const cache = new Map<string, RE2JS | undefined>();

/** A pattern that does not compile matches nothing, as in Argo CD. */
export function matchesGlob(pattern: string, text: string): boolean {
  if (!/[*?[{\\]/.test(pattern)) return pattern === text;
  if (!cache.has(pattern)) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(pattern, compile(pattern));
  }
  return cache.get(pattern)?.matches(text) ?? false;
}

function literal(text: string): string {
  return [...text].map(each => `\\x{${each.codePointAt(0)?.toString(16)}}`).join('');
}

function compile(pattern: string): RE2JS | undefined {
  let [expression, openBraces] = ['', 0];
  for (const [token, escaped, not, from, to, list] of pattern.matchAll(TOKEN)) {
    if (token === '[') return undefined;
    if (not !== undefined) {
      expression += `[${not && '^'}${list ? literal(list) : `${literal(from)}-${literal(to)}`}]`;
    } else if (token === '*' || token === '?') {
      expression += token === '*' ? '.*' : '.';
    } else if (token === '{' || (token === '}' && openBraces > 0)) {
      expression += token === '{' ? '(?:' : ')';
      openBraces += token === '{' ? 1 : -1;
    } else {
      expression += token === ',' && openBraces > 0 ? '|' : literal(escaped ?? token);
    }
  }
  try {
    return RE2JS.compile(expression, RE2JS.DOTALL);
  } catch {
    return undefined;
  }
}

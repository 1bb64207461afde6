// The part of Go's templates and of Sprig that ApplicationSets commonly use. The rest throws.
import { Fields } from '../../../extension';

export class UnsupportedTemplate extends Error {}

interface Scope {
  dot: unknown;
  variables: Map<string, unknown>;
}

const ACTION = /\{\{(-\s)?(.*?)(\s-)?\}\}/gs;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|[()|]|[^\s()|]+/g;
const MAX_LENGTH = 1 << 20;

const text = (value: unknown): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
const items = (value: unknown): unknown[] => Object.values(value ?? []);
const isTrue = (value: unknown): boolean =>
  typeof value === 'object' ? items(value).length > 0 : Boolean(value);
const at = (value: unknown, key: unknown): unknown =>
  Array.isArray(value) ? value[Number(key)] : new Fields(value).raw(text(key));
const indent = (width: unknown, value: unknown): string =>
  text(value).replace(/^/gm, ' '.repeat(Math.min(Number(width), 100)));

/** As a name in Kubernetes must be. */
export function normalize(name: string): string {
  return name
    .toLocaleLowerCase('en-US')
    .replace(/[^-a-z\d.]/g, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '');
}

const FUNCTIONS: Record<string, (...args: unknown[]) => unknown> = {
  and: (...all) => all.find((each, place) => !isTrue(each) || place === all.length - 1),
  or: (...all) => all.find((each, place) => isTrue(each) || place === all.length - 1),
  not: value => !isTrue(value),
  empty: value => !isTrue(value),
  eq: (first, ...rest) => rest.includes(first),
  ne: (a, b) => a !== b,
  default: (fallback, value) => (isTrue(value) ? value : fallback),
  coalesce: (...all) => all.find(isTrue),
  ternary: (yes, no, test) => (test ? yes : no),
  index: (value, ...keys) => keys.reduce(at, value),
  get: at,
  dig: (...all) => all.slice(0, -2).reduce(at, all.at(-1)) ?? all.at(-2),
  hasKey: (value, key) => at(value, key) !== undefined,
  list: (...all) => all,
  has: (item, list) => items(list).includes(item),
  len: value => items(value).length,
  first: list => items(list)[0],
  last: list => items(list).at(-1),
  slice: (list, from, to) => items(list).slice(from as number, to as number),
  join: (glue, list) => items(list).map(text).join(text(glue)),
  splitList: (glue, value) => text(value).split(text(glue)),
  printf: (format, ...rest) => text(format).replace(/%[svd]/g, () => text(rest.shift())),
  toString: text,
  toJson: value => JSON.stringify(value),
  toYaml: value => JSON.stringify(value),
  quote: value => JSON.stringify(text(value)),
  squote: value => `'${text(value)}'`,
  indent,
  nindent: (width, value) => `\n${indent(width, value)}`,
  lower: value => text(value).toLocaleLowerCase('en-US'),
  upper: value => text(value).toLocaleUpperCase('en-US'),
  trim: value => text(value).trim(),
  trunc: (length, value) =>
    Number(length) < 0 ? text(value).slice(Number(length)) : text(value).slice(0, Number(length)),
  replace: (old, by, value) => text(value).split(text(old)).join(text(by)),
  contains: (part, value) => text(value).includes(text(part)),
  hasPrefix: (part, value) => text(value).startsWith(text(part)),
  hasSuffix: (part, value) => text(value).endsWith(text(part)),
  trimPrefix: (part, value) =>
    text(value).slice(text(value).startsWith(text(part)) ? text(part).length : 0),
  trimSuffix: (part, value) =>
    part && text(value).endsWith(text(part)) ? text(value).slice(0, -text(part).length) : value,
  base: path => text(path).split('/').at(-1),
  dir: path => text(path).split('/').slice(0, -1).join('/') || '.',
  normalize: value => normalize(text(value)),
};

export function renderGoTemplate(template: string, parameters: unknown): string {
  if (!template.includes('{{')) return template;
  // Text and actions take turns.
  const parts: string[] = [];
  let [end, trimsNext] = [0, false];
  for (const { 0: whole, 1: trims, 2: action, 3: trimsAfter, index } of template.matchAll(ACTION)) {
    const before = trimsNext ? template.slice(end, index).trimStart() : template.slice(end, index);
    parts.push(trims ? before.trimEnd() : before, action.trim());
    [end, trimsNext] = [index + whole.length, Boolean(trimsAfter)];
  }
  parts.push(trimsNext ? template.slice(end).trimStart() : template.slice(end));
  return run(parts, { dot: parameters, variables: new Map([['$', parameters]]) });
}

function run(parts: string[], scope: Scope): string {
  let output = parts[0];
  for (let place = 1; place < parts.length; place += 2) {
    const [, variable, value] = /^(\$\w+) *:?= *(.*)/s.exec(parts[place]) ?? [];
    if (/^(if|with|range)\s/.test(parts[place])) {
      const [branches, last] = branchesAt(parts, place);
      output += runBranches(branches, scope);
      place = last;
    } else if (variable) {
      scope.variables.set(variable, evaluate(value, scope));
    } else if (!parts[place].startsWith('/*')) {
      output += text(evaluate(parts[place], scope));
    }
    output += parts[place + 1];
    if (output.length > MAX_LENGTH) throw new UnsupportedTemplate('a very long result');
  }
  return output;
}

/** Each branch is its action, then its parts. Also gives the place of the `end`. */
function branchesAt(parts: string[], start: number): [branches: string[][], end: number] {
  const branches: string[][] = [];
  for (let [place, from, depth] = [start + 2, start, 0]; place < parts.length; place += 2) {
    const action = parts[place];
    if (depth === 0 && /^(else|end)\b/.test(action)) {
      branches.push(parts.slice(from, place));
      from = place;
      if (action === 'end') return [branches, place];
    } else if (/^(if|with|range)\s|^end$/.test(action)) {
      depth += action === 'end' ? -1 : 1;
    }
  }
  throw new UnsupportedTemplate('a block with no end');
}

function runBranches(branches: string[][], scope: Scope): string {
  for (const [action, ...parts] of branches) {
    const [, keyword, names = '', test] =
      /^(?:else\s+)?(if|with|range)\s+(?:(\$[\w$, ]+):=)?(.*)/s.exec(action) ?? [];
    if (!keyword) return run(parts, scope);
    const value = evaluate(test, scope);
    if (!isTrue(value)) continue;
    const [valueName, keyName] = names
      .split(',')
      .map(name => name.trim())
      .reverse();
    return (keyword === 'range' ? Object.entries(value as object) : [['', value]])
      .map(([key, item]) => {
        scope.variables.set(valueName, item).set(keyName, key);
        return run(parts, keyword === 'if' ? scope : { ...scope, dot: item });
      })
      .join('');
  }
  return '';
}

function evaluate(action: string, scope: Scope): unknown {
  return pipeline([...(action.match(TOKEN) ?? [])], scope);
}

/** Takes tokens up to the bracket that closes it. */
function pipeline(tokens: string[], scope: Scope, piped: unknown[] = []): unknown {
  const name = Object.hasOwn(FUNCTIONS, tokens[0]) ? tokens.shift() : undefined;
  const args: unknown[] = [];
  let token = tokens.shift();
  for (; token !== undefined && token !== ')' && token !== '|'; token = tokens.shift())
    args.push(token === '(' ? pipeline(tokens, scope) : operand(token, scope));
  if (!name && args.length + piped.length !== 1) throw new UnsupportedTemplate('this syntax');
  const value = name ? FUNCTIONS[name](...args, ...piped) : args[0];
  return token === '|' ? pipeline(tokens, scope, [value]) : value;
}

function operand(token: string, { dot, variables }: Scope): unknown {
  if (token.startsWith('`')) return token.slice(1, -1);
  if (token.startsWith('"'))
    return token.slice(1, -1).replace(/\\(.)/g, (_, char) => (char === 'n' ? '\n' : char));
  if (/^(-?\d+|true|false)$/.test(token)) return JSON.parse(token.replace(/^0+\B/, ''));
  if (!/^[.$]/.test(token)) throw new UnsupportedTemplate(token);
  const [head, ...keys] = token.split('.');
  return keys.filter(Boolean).reduce(at, head ? variables.get(head) : dot);
}

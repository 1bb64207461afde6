import fs from 'node:fs';
import path from 'node:path';

const SOURCE = path.join(__dirname, '..');

/** The patterns in a module's exports, however those are nested. */
function patternsIn(value, name: string) {
  if (value instanceof RegExp) return [[name, value]];
  if (!value || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, each]) => patternsIn(each, `${name} ${key}`));
}

const patterns = (fs.readdirSync(SOURCE, { recursive: true }) as string[])
  .filter(file => path.basename(file) === 'messages.ts')
  .flatMap(file => patternsIn({ ...require(path.join(SOURCE, file)) }, file));

describe('a pattern in a messages.ts', () => {
  it.each(patterns)('matches its samples, and links to a fixed version: %s', (_, pattern) => {
    expect(pattern.samples).not.toEqual([]);
    for (const sample of pattern.samples) expect(sample).toMatch(pattern);
    expect(pattern.origin).toMatch(
      /^https:\/\/.*\/blob\/([0-9a-f]{7,40}|[\w/-]*v?\d+\.\d+[^/]*)\//,
    );
  });
});

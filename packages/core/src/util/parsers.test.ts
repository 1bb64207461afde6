import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { bareRef, formatRef, parseRef, parseRevision, shortRevision } from '../model';
import { matchesGlob } from '../extensions/argocd/glob';
import { parseInventoryId } from '../kinds/inventory';
import { formatDuration, parseDuration } from './duration';
import { matchesSelector, parseSelector } from './selector';
import { shellCommand } from './shell';

fc.configureGlobal({ seed: 20260610, numRuns: 300 });

const label = fc.stringMatching(/^[a-z0-9]([a-z0-9.-]{0,10}[a-z0-9])?$/);
const kind = fc.stringMatching(/^[A-Z][A-Za-z]{1,12}$/);
const objectName = fc.array(label, { minLength: 1, maxLength: 3 }).map(parts => parts.join(':'));
const optional = arbitrary => fc.option(arbitrary, { nil: undefined });

describe('refs', () => {
  it('are read as they were written, also with colons in the name', () => {
    const parts = fc.record({
      cluster: optional(label),
      kind,
      namespace: optional(label),
      name: objectName,
    });
    fc.assert(
      fc.property(parts, (each: any) => {
        expect(parseRef(formatRef(each))).toEqual(each);
        expect(bareRef(formatRef(each))).toBe(formatRef({ ...each, cluster: undefined }));
      }),
    );
  });

  it.each(['', 'web', 'Kind/', '/a/b', 'Kind/a/b/c', 'a:b:Kind/c', 'Kind/a b'])(
    'do not include "%s"',
    text => {
      expect(parseRef(text)).toBeUndefined();
    },
  );
});

describe('durations', () => {
  it('are read as they were written', () => {
    fc.assert(
      fc.property(
        fc.nat(1e7),
        seconds => void expect(parseDuration(formatDuration(seconds * 1000))).toBe(seconds * 1000),
      ),
    );
  });

  it.each([
    ['1h30m', 5_400_000],
    ['2.5s', 2500],
    ['10m0s', 600_000],
    ['250ms', 250],
    ['0', 0],
    ['', undefined],
    ['5', undefined],
    ['1d', undefined],
    ['-1s', undefined],
    ['1m x', undefined],
  ])('read "%s" as %s', (text, ms) => expect(parseDuration(text)).toBe(ms));
});

describe('selectors', () => {
  const key = fc.constantFrom('app', 'tier', 'example.com/team', 'constructor');
  const value = fc.constantFrom('a', 'b', 'in', 'v1.2_x');
  const values = fc.array(value, { minLength: 1, maxLength: 3 });
  const has = (labels, name) => Object.hasOwn(labels, name);
  const requirement = fc.oneof(
    fc
      .tuple(key, fc.constantFrom('=', '==', ' = '), value)
      .map(([k, is, v]) => ({ text: k + is + v, holds: labels => labels[k] === v })),
    fc
      .tuple(key, value)
      .map(([k, v]) => ({ text: `${k}!=${v}`, holds: labels => labels[k] !== v })),
    fc.tuple(key, values).map(([k, vs]) => ({
      text: `${k} in (${vs.join(', ')})`,
      holds: labels => vs.includes(labels[k]),
    })),
    fc
      .tuple(key, values)
      .map(([k, vs]) => ({ text: `${k} notin(${vs})`, holds: labels => !vs.includes(labels[k]) })),
    key.map(k => ({ text: k, holds: labels => has(labels, k) })),
    key.map(k => ({ text: `!${k}`, holds: labels => !has(labels, k) })),
  );

  it('match just the labels that meet every requirement', () => {
    fc.assert(
      fc.property(
        fc.array(requirement, { maxLength: 4 }),
        fc.dictionary(key, value),
        (requirements, labels) => {
          const selector = parseSelector(requirements.map(({ text }) => text).join(' , '));
          expect(matchesSelector(selector, labels)).toBe(
            requirements.every(({ holds }) => holds(labels)),
          );
        },
      ),
    );
  });

  it.each(['a=b=c', 'a in b', 'a in (b', 'a,,b', '=b', 'a in (b c)', 'a>1'])(
    'refuse "%s", and say how to write one',
    text => {
      expect(() => parseSelector(text)).toThrow(/is no label requirement: write key=value/);
    },
  );
});

describe('inventory ids', () => {
  it('are read as Flux writes them', () => {
    const orEmpty = fc.oneof(label, fc.constant(''));
    fc.assert(
      fc.property(fc.record({ namespace: orEmpty, name: objectName, group: orEmpty, kind }), id => {
        expect(
          parseInventoryId(
            [id.namespace, id.name.replaceAll(':', '__'), id.group, id.kind].join('_'),
          ),
        ).toEqual(id);
      }),
    );
  });

  it.each(['', 'a_b', 'a_b_c', 'a__apps_Deployment'])('do not include "%s"', id => {
    expect(parseInventoryId(id)).toBeUndefined();
  });
});

describe('revisions', () => {
  const branch = fc.array(label, { minLength: 1, maxLength: 3 }).map(parts => parts.join('/'));

  it('give the same commit in each of the spellings', () => {
    fc.assert(
      fc.property(branch, fc.stringMatching(/^[0-9a-f]{40}$/), (name, hash) => {
        for (const text of [`${name}@sha1:${hash}`, `${name}/${hash}`]) {
          expect(parseRevision(text)).toEqual({ label: name, hash, isCommit: true });
        }
        for (const text of [`sha1:${hash}`, hash])
          expect(parseRevision(text)).toEqual({ hash, isCommit: true });
      }),
    );
  });

  it('tell a digest and a chart version from a commit', () => {
    expect(parseRevision(`1.2.0@sha256:${'c'.repeat(64)}`).isCommit).toBe(false);
    expect(shortRevision(`1.2.0@sha256:${'c'.repeat(64)}`)).toBe('1.2.0@ccccccc');
    expect(parseRevision('1.2.0+abcdef123456')).toEqual({
      label: '1.2.0+abcdef123456',
      isCommit: false,
    });
  });
});

it('matches globs as the equivalent regular expression does', () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[ab*?]{0,6}$/),
      fc.stringMatching(/^[ab]{0,6}$/),
      (pattern, text) => {
        const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`);
        expect(matchesGlob(pattern, text)).toBe(expression.test(text));
      },
    ),
  );
});

it('quotes any text so that a real shell hands it on unchanged', () => {
  const words = [
    '$(id)',
    '`id`',
    "it's",
    'a b',
    '',
    '*',
    '~',
    '\n',
    ...fc.sample(fc.string(), 200),
  ];
  const printed = execFileSync('sh', ['-c', shellCommand('printf', '%s\\0', ...words)], {
    encoding: 'utf8',
  });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

// The parameters that an ApplicationSet's generators give, one set for each Application.
import {
  Fields,
  joinPath,
  lenientList,
  mapText,
  mergeMaps,
  type Checkout,
  type RawObject,
} from '../../../extension';
import { isSelected, requirements } from '../config';
import { matchesGlob } from '../glob';
import { targetIn } from './application';
import { normalize, renderGoTemplate, UnsupportedTemplate } from './goTemplate';

const MAX_APPLICATIONS = 10_000;

/** Ends a generator. Its message is a sentence. */
export class NotGenerated extends Error {}

export interface Generating {
  checkout: Checkout;
  isGoTemplate: boolean;
}

/** Without `goTemplate`, parameters are flat, and one that is not known stays as it is written. */
export function fill(template: unknown, parameters: RawObject, isGoTemplate: boolean): unknown {
  const flat = isGoTemplate ? {} : flattened(parameters);
  return mapText(template, text => {
    if (!isGoTemplate)
      return text.replace(
        /\{\{([^{}]*)\}\}/g,
        (tag, key) => new Fields(flat).document(key.trim()) ?? (flat[key.trim()] === '' ? '' : tag),
      );
    try {
      return renderGoTemplate(text, parameters);
    } catch (error) {
      if (error instanceof UnsupportedTemplate) return `\${${error.message}}`;
      throw error;
    }
  });
}

function flattened(value: unknown, prefix = ''): Record<string, string> {
  if (typeof value !== 'object' || value === null) return { [prefix]: String(value ?? '') };
  return Object.assign(
    {},
    ...Object.entries(value).map(([key, item]) =>
      flattened(item, prefix ? `${prefix}.${key}` : key),
    ),
  );
}

export function parametersOf(generator: Fields, generating: Generating): RawObject[] {
  const selector = requirements(generator.at('selector'));
  return generate(generator, generating).filter(
    each => selector.length === 0 || isSelected(selector, flattened(each)),
  );
}

function generate(generator: Fields, generating: Generating): RawObject[] {
  if (generator.has('git')) return fromGit(generator.at('git'), generating);
  if (generator.has('list') && !generator.has('list', 'elementsYaml'))
    return lenientList(generator, 'list', 'elements').map(({ value }) => ({
      ...(value as RawObject),
    }));
  if (generator.has('matrix')) {
    const [first = new Fields({}), second] = lenientList(generator, 'matrix', 'generators');
    let count = 0;
    return parametersOf(first, generating).flatMap(outer => {
      const inner = parametersOf(
        new Fields(fillKnown(second?.value, outer, generating)),
        generating,
      );
      count += inner.length;
      if (count > MAX_APPLICATIONS)
        throw new NotGenerated(`It makes over ${MAX_APPLICATIONS} Applications.`);
      return inner.map(each => mergeMaps(each, outer) as RawObject);
    });
  }
  const type = generator.keys().find(key => key !== 'selector');
  throw new NotGenerated(
    `Its ${type === 'list' ? 'elementsYaml' : type} generator cannot be followed in a checkout.`,
  );
}

/** The second generator of a matrix may use the parameters of the first. Its `values` may use its own too. */
function fillKnown(
  generator: unknown,
  parameters: RawObject,
  { isGoTemplate }: Generating,
): unknown {
  const values = new Fields(generator).raw('git', 'values');
  const filled = fill(generator, parameters, isGoTemplate);
  return values ? mergeMaps(filled, { git: { values } }) : filled;
}

function fromGit(git: Fields, { checkout, isGoTemplate }: Generating): RawObject[] {
  const isFiles = git.has('files');
  const patterns = lenientList(git, isFiles ? 'files' : 'directories').map(each => ({
    pattern: joinPath(each.string('path') ?? ''),
    excludes: each.isTrue('exclude'),
  }));
  if (!checkout.has(targetIn(git, fixedPart(patterns[0]?.pattern ?? '.'))))
    throw new NotGenerated('Its Git generator reads another repository.');

  const matches = isFiles ? matchesFile : matchesFolder;
  const paths = (isFiles ? checkout.paths.files : checkout.paths.folders).filter(path => {
    const matching = patterns.filter(({ pattern }) => matches(pattern, path));
    return matching.length > 0 && !matching.some(({ excludes }) => excludes);
  });
  return paths.flatMap(path => {
    const own = pathParameters(
      isFiles ? joinPath(path, '..') : path,
      isFiles ? path : undefined,
      isGoTemplate,
    );
    const prefix = git.string('pathParamPrefix');
    const contents = isFiles ? [checkout.data(path) ?? {}].flat() : [{}];
    return contents.map(content => {
      const parameters = { ...(content as RawObject), ...(prefix ? { [prefix]: own } : own) };
      return git.has('values')
        ? { ...parameters, values: fill(git.raw('values'), parameters, isGoTemplate) }
        : parameters;
    });
  });
}

/** The folder before the first wildcard or template. */
export function fixedPart(pattern: string): string {
  return joinPath(pattern.replace(/[^/]*[*?[{].*/s, ''));
}

/** As Go's `path.Match`. Hidden folders are never listed. */
function matchesFolder(pattern: string, folder: string): boolean {
  const [wanted, parts] = [pattern.split('/'), folder.split('/')];
  return (
    wanted.length === parts.length &&
    parts.every(
      (part, at) => !part.startsWith('.') && matchesGlob(wanted[at].replaceAll('[^', '[!'), part),
    )
  );
}

/** As `git ls-files`, where `*` also matches a slash. */
function matchesFile(pattern: string, file: string): boolean {
  return matchesGlob(pattern, file) || matchesGlob(pattern.replaceAll('**/', ''), file);
}

function pathParameters(path: string, file: string | undefined, isGoTemplate: boolean): RawObject {
  const segments = path.split('/');
  const [basename = '', filename] = [segments.at(-1), file?.split('/').at(-1)];
  const names = {
    basename,
    basenameNormalized: normalize(basename),
    ...(filename && { filename, filenameNormalized: normalize(filename) }),
  };
  if (isGoTemplate) return { path: { path, segments, ...names } };
  return {
    path,
    ...flattened(names, 'path'),
    ...Object.fromEntries(segments.map((part, at) => [`path[${at}]`, part])),
  };
}

import { loadAll, YAMLException } from 'js-yaml';
import type { Build, Manifest, Place } from '../../release/checkout';
import { joinBuilds, manifestsIn } from '../../release/manifests';
import { maxBy } from '../../util/collections';
import { reasonOf, SCHEMA } from '../dump/parseYaml';
import { attempt, BuildError, type Files } from './Files';

const MAX_VALUES = 2_000_000;

/** The documents of a YAML or JSON text. A key may be repeated, as Argo CD allows. */
export function parseDocuments(text: string, file: string): unknown[] {
  try {
    const documents = loadAll(text, null, { schema: SCHEMA, json: true });
    if (!text.includes('*') || fitsWhenExpanded(documents)) return documents;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const place = { file, line: error.mark.line + 1 };
    const message = `${file} is not valid YAML (${reasonOf(error)})`;
    throw new BuildError(message, 'Correct the syntax.', place);
  }
  const message = `the YAML aliases in ${file} expand to over ${MAX_VALUES} values`;
  throw new BuildError(message, 'Use fewer aliases.', { file });
}

function fitsWhenExpanded(documents: unknown[]): boolean {
  const open = [...documents];
  for (let count = 0; open.length > 0; count++) {
    if (count + open.length > MAX_VALUES) return false;
    const value = open.pop();
    if (typeof value === 'object' && value) Object.values(value).forEach(item => open.push(item));
  }
  return true;
}

export function readDocuments(files: Files, file: string): unknown[] {
  return parseDocuments(files.text(file), file);
}

export function readManifests(files: Files, names: readonly string[]): Build {
  const build = joinBuilds();
  build.manifests = names.flatMap(file =>
    (attempt(build.failures, () => readDocuments(files, file)) ?? []).flatMap(document =>
      manifestsIn(document, file),
    ),
  );
  return build;
}

/** The first line of a file that has this text. */
export function placeOfText(files: Files, file: string, text: string): Place {
  const lines = files.textIfAny(file)?.split('\n') ?? [];
  return { file, line: Math.max(0, lineWith(lines, text, 0)) + 1 };
}

function lineWith(lines: string[], text: string, from: number): number {
  return lines.findIndex((line, at) => at >= from && line.split(/(?:^|\s)#/)[0].includes(text));
}

/** Goes by the text, since the file may be a template, and the object may have been renamed since. */
export function placeOfManifest(files: Files, manifest: Manifest, words: string[]): Place {
  const { file, kind, name } = manifest.madeBy ?? manifest;
  const documents: { start: number; lines: string[] }[] = [{ start: 0, lines: [] }];
  (files.textIfAny(file) ?? '').split(/\r?\n/).forEach((line, at) => {
    if (line.startsWith('---')) documents.push({ start: at, lines: [] });
    documents[documents.length - 1].lines.push(line);
  });
  const valueAt = (line = ''): string =>
    line.replace(/^[^:]*:\s*(&\S+\s+)?|\s+#.*|["',]/g, '').trim();
  const nameLine = (lines: string[]): number => {
    const metadata = lines.findIndex(line => line.startsWith('metadata:'));
    return lines.findIndex(
      (line, at) => at >= metadata && /^(\s{1,4}|metadata:.*)name:/.test(line),
    );
  };
  const best = maxBy(documents, ({ lines }) => {
    if (!lines.some(line => line.startsWith('kind:') && valueAt(line) === kind)) return 0;
    const written = valueAt(lines[nameLine(lines)]);
    return 1 + Number(name.includes(written)) + Number(name === written);
  });
  const { start = 0, lines = [] } = best ?? {};
  let line = Math.max(0, nameLine(lines));
  let from = 0;
  for (const word of words) {
    from = lineWith(lines, word, from);
    if (from < 0) break;
    line = from;
  }
  return { file, line: start + line + 1 };
}

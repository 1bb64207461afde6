import { joinPath } from '../../release/manifests';
import { isMap } from '../../store/Fields';
import type { RawObject } from '../../store/record';
import { BuildError, type Files } from './Files';
import { readDocuments } from './yaml';

export function isKustomizationFile(file: string): boolean {
  return /(^|\/)(kustomization\.ya?ml|Kustomization)$/.test(file);
}

export function kustomizationIn(files: Files, folder: string): string | undefined {
  return ['kustomization.yaml', 'kustomization.yml', 'Kustomization']
    .map(name => joinPath(folder, name))
    .find(file => files.typeOf(file) === 'file');
}

export function readKustomization(files: Files, file: string): RawObject {
  const fields = readDocuments(files, file).find(document => document !== null) ?? {};
  if (isMap(fields)) return fields;
  throw new BuildError(`${file} is not a map of fields`, 'Correct its syntax.', { file });
}

/** Go matches the names of fields in any case, and takes some other letters for ASCII ones. */
export function fieldName(written: string): string {
  return written.normalize('NFKC').toLocaleLowerCase('en-US');
}

export function isRemote(entry: string): boolean {
  return /^([a-z][\w+.-]*:|[\w.-]+@[\w.-]+[:/]|[a-z\d-]+(\.[a-z\d-]+)*\.(com|org|io|net|dev)[/:])|\?(ref|version)=/i.test(
    entry,
  );
}

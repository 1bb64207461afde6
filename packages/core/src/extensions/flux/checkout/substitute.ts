// Flux's postBuild: https://github.com/fluxcd/pkg/tree/main/envsubst
import { manifestsIn, mapText, memoize, type Checkout, type Manifest } from '../../../extension';
import { substitutionInputs } from '../kinds';

const DISABLED = 'kustomize.toolkit.fluxcd.io/substitute';
const MAX_NESTING = 20;

/** A variable that is there with no value has one that is secret. */
type Variables = ReadonlyMap<string, string | undefined>;

const hasVariables = memoize(({ object }: Manifest) => JSON.stringify(object.value).includes('${'));

export function substituted(
  release: Manifest,
  manifests: Manifest[],
  checkout: Checkout,
): Manifest[] {
  const postBuild = release.object.at('spec', 'postBuild');
  if (!postBuild.has()) return manifests;
  const variables = new Map<string, string | undefined>();
  for (const input of substitutionInputs(release.object, release.namespace)) {
    const object = checkout.find(input)?.object;
    // A Secret's values are never read, so that none can reach a report.
    const isReadable = input.kind === 'ConfigMap' && !object?.has('sops');
    for (const field of ['data', 'stringData']) {
      for (const key of object?.keys(field) ?? [])
        variables.set(key, isReadable ? String(object?.raw(field, key) ?? '') : undefined);
    }
  }
  for (const key of postBuild.keys('substitute'))
    variables.set(key, String(postBuild.raw('substitute', key) ?? ''));

  return manifests.flatMap(manifest => {
    const { object, file } = manifest;
    const isOff = ['labels', 'annotations'].some(
      marks => object.string('metadata', marks, DISABLED) === 'disabled',
    );
    if (isOff || !hasVariables(manifest)) return manifest;
    return manifestsIn(
      mapText(object.value, text => substitute(text, variables)),
      file,
    );
  });
}

/** A variable whose value is not known stays as it is written. */
function substitute(text: string, variables: Variables, nesting = 0): string {
  let [result, at] = ['', 0];
  for (let start = text.indexOf('${'); start >= 0; start = text.indexOf('${', at)) {
    const end = closingBrace(text, start);
    if (end < 0 || nesting > MAX_NESTING) break;
    const written = text.slice(start, end + 1);
    if (text[start - 1] === '$') {
      result += text.slice(at, start - 1) + written;
    } else {
      const [, name = '', operation = ''] = /^\$\{(\w+)(.*)\}$/s.exec(written) ?? [];
      const inner = substitute(operation, variables, nesting + 1);
      result += text.slice(at, start) + (valueOf(name, inner, variables) ?? written);
    }
    at = end + 1;
  }
  return result + text.slice(at);
}

function closingBrace(text: string, start: number): number {
  for (let [at, depth] = [start + 2, 1]; at < text.length; at++) {
    if (text.startsWith('${', at)) depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  return -1;
}

function valueOf(name: string, operation: string, variables: Variables): string | undefined {
  const value = variables.get(name);
  if (value === undefined && (!name || variables.has(name))) return undefined;
  const fallback = /^:?[-=](.*)/s.exec(operation)?.[1];
  if (fallback !== undefined) return value || fallback;
  if (value === undefined || operation === '') return value;
  if (operation === '^^') return value.toLocaleUpperCase('en-US');
  if (operation === ',,') return value.toLocaleLowerCase('en-US');
  const [, from, length] = /^:(\d+)(?::(\d+))?$/.exec(operation) ?? [];
  if (from) return value.slice(Number(from)).slice(0, Number(length ?? Infinity));
  const [, all, old, replacement = ''] =
    /^\/(\/?)([^/#%*][^/*]*)(?:\/(.*))?$/.exec(operation) ?? [];
  return old && value[all ? 'replaceAll' : 'replace'](old, () => replacement);
}

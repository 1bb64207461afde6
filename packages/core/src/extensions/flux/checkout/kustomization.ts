import {
  excusingFailures,
  groupBy,
  hasUnknown,
  joinBuilds,
  joinPath,
  lenientList,
  named,
  nameKey,
  notBuilt,
  unique,
  type Build,
  type Checkout,
  type Fields,
  type Manifest,
  type RawObject,
  type Rendering,
} from '../../../extension';
import { FLUX_ANNOTATIONS, substitutionInputs } from '../kinds';
import { sourceName } from '../kinds/sources';
import { sourceIgnore } from './sourceIgnore';
import { locate } from './sources';
import { substituted } from './substitute';

export async function renderKustomization(
  release: Manifest,
  checkout: Checkout,
): Promise<Rendering> {
  const spec = release.object.at('spec');
  const source = sourceName(spec.at('sourceRef'), release.namespace);
  const location = locate(source, spec.string('path') ?? '.', checkout);
  let build =
    location.folder === undefined ? location.build : await buildFolder(spec, location, checkout);
  if (location.folder !== undefined && location.doubt)
    build = excusingFailures(build, location.folder, location.doubt);
  return {
    ...build,
    manifests: substituted(release, build.manifests, checkout),
    namespace: release.namespace,
    source,
    needs: substitutionInputs(release.object, release.namespace).filter(
      ({ optional }) => !optional,
    ),
    prunes: ({ object }) =>
      spec.isTrue('prune') &&
      ['labels', 'annotations'].every(
        marks => object.string('metadata', marks, FLUX_ANNOTATIONS.prune) !== 'disabled',
      ),
  };
}

async function buildFolder(
  spec: Fields,
  { folder, ignore: ignored }: { folder: string; ignore?: string },
  checkout: Checkout,
): Promise<Build> {
  const components = lenientList(spec, 'components')
    .map(component => component.string() ?? '')
    .filter(
      path => !spec.isTrue('ignoreMissingComponents') || checkout.typeOf(joinPath(folder, path)),
    );
  if (components.some(hasUnknown))
    return notBuilt(folder, 'The value of a variable in its components is not in Git.');
  const patches = [
    ...lenientList(spec, 'patches').map(({ value }) => value),
    ...lenientList(spec, 'patchesStrategicMerge').map(({ value }) => ({
      patch: JSON.stringify(value),
    })),
    ...lenientList(spec, 'patchesJson6902').map(each => ({
      target: each.raw('target'),
      patch: JSON.stringify(each.raw('patch')),
    })),
  ];
  const added: RawObject = Object.fromEntries(
    Object.entries({
      namespace: spec.string('targetNamespace'),
      namePrefix: spec.string('namePrefix'),
      nameSuffix: spec.string('nameSuffix'),
      components,
      patches,
    }).filter(([, value]) => value?.length),
  );
  if (checkout.kustomizationIn(folder)) return checkout.kustomize(folder, added);
  // This reports a path that is missing.
  if (checkout.typeOf(folder) !== 'folder') return checkout.read([folder]);

  const entries = entriesOf(folder, ignored, checkout);
  const files = entries.filter(entry => checkout.typeOf(entry) !== 'folder');
  const plain = joinBuilds(...files.map(file => readEntry(file, checkout)));
  if (files.length === entries.length && Object.keys(added).length === 0)
    return joinBuilds(plain, { failures: duplicatesIn(plain) });
  const usable = new Set(plain.manifests.map(({ file }) => file));
  const resources = entries
    .filter(entry => usable.has(entry) || checkout.typeOf(entry) === 'folder')
    .map(entry => `./${folder === '.' ? entry : entry.slice(folder.length + 1)}`);
  return joinBuilds(
    { failures: plain.failures },
    await checkout.kustomize(folder, { ...added, resources }),
  );
}

/** With no kustomization.yaml, Flux takes every YAML file, and a folder that has one as a whole. */
function entriesOf(folder: string, ignored: string | undefined, checkout: Checkout): string[] {
  const isIgnored = sourceIgnore(checkout, ignored);
  return unique(
    checkout
      .below(folder)
      .filter(file => /\.ya?ml$/.test(file))
      .flatMap(file => {
        const holders = file.split('/').map((_, at, parts) => joinPath(...parts.slice(0, at)));
        if (isIgnored(file, holders)) return [];
        return (
          holders
            .slice(holders.indexOf(folder) + 1)
            .find(holder => checkout.kustomizationIn(holder)) ?? file
        );
      }),
  );
}

function readEntry(file: string, checkout: Checkout): Build {
  const build = checkout.read([file]);
  const isEmpty = build.manifests.length + build.failures.length === 0;
  if (!isEmpty || !/^[\w"']/m.test(checkout.text(file) ?? '')) return build;
  const message = `${file} is not a Kubernetes manifest, and Flux takes every YAML file of a folder that has no kustomization.yaml`;
  const fix =
    'Add a kustomization.yaml that lists the manifests, or name the file in .sourceignore.';
  return joinBuilds({ failures: [{ message, fix, place: { file } }] });
}

function duplicatesIn({ manifests }: Build): Build['failures'] {
  return [...groupBy(manifests, nameKey).values()]
    .filter(copies => copies.length > 1)
    .map(([first, second]) => ({
      message: `${named(first)} is declared in ${first.file}, and again in ${second.file}`,
      fix: 'Remove or rename one of the two.',
      place: { file: second.file },
    }));
}

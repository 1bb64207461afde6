import {
  coreObject,
  excusingFailures,
  hasUnknown,
  joinBuilds,
  joinPath,
  lenientList,
  notBuilt,
  present,
  repositoryAt,
  type Build,
  type Checkout,
  type Fields,
  type Manifest,
  type Rendering,
  type Target,
} from '../../../extension';
import { mayDefine, remoteChart } from '../../helm';
import { matchesGlob } from '../glob';
import { ARGOCD_ANNOTATIONS, isOwnCluster } from '../kinds';
import { syncOrderOf } from './syncOrder';

export function sourcesOf(spec: Fields): Fields[] {
  const several = lenientList(spec, 'sources');
  if (spec.has('sourceHydrator')) return [spec.at('sourceHydrator', 'drySource')];
  return several.length > 0 ? several : [spec.at('source')];
}

/** For a source, or a Git generator. */
export function targetIn(source: Fields, path: string): Target {
  const revision = source.string('targetRevision') ?? source.string('revision');
  return { repository: repositoryAt(source.string('repoURL') ?? '', revision), path };
}

export async function renderApplication(app: Manifest, checkout: Checkout): Promise<Rendering> {
  const spec = app.object.at('spec');
  const builds = await Promise.all(
    sourcesOf(spec).map(source => buildSource(app, source, checkout)),
  );
  const build = joinBuilds(...builds);
  const destination = spec.string('destination', 'name') ?? spec.string('destination', 'server');
  const namespace = spec.string('destination', 'namespace');
  const options = lenientList(spec, 'syncPolicy', 'syncOptions').map(option => option.string());
  const target = namespace ? [coreObject('Namespace', '', namespace)] : [];
  const hasRemoteChart = build.notChecked.some(({ chartNames }) => chartNames);
  return {
    ...build,
    manifests: build.manifests.filter(manifest => syncOrderOf(manifest).phase),
    destination: isOwnCluster(destination) ? undefined : destination,
    namespace,
    makes: options.includes('CreateNamespace=true') ? target : [],
    needs: hasRemoteChart && spec.has('source', 'chart') ? target : [],
    mayDefine: kind => mayDefine(build.notChecked, kind),
    prunes({ object, madeBy }) {
      if (madeBy)
        return !/^create-(only|update)$/.test(
          madeBy.object.string('spec', 'syncPolicy', 'applicationsSync') ?? '',
        );
      const own = object.string('metadata', 'annotations', ARGOCD_ANNOTATIONS.syncOptions) ?? '';
      const automated = spec.at('syncPolicy', 'automated');
      return (
        automated.isTrue('prune') &&
        automated.raw('enabled') !== false &&
        !/\bPrune=(false|confirm)\b/.test(own)
      );
    },
  };
}

async function buildSource(app: Manifest, source: Fields, checkout: Checkout): Promise<Build> {
  const [url = '', path, chart] = ['repoURL', 'path', 'chart'].map(key => source.string(key));
  if (chart ?? url.startsWith('oci://')) {
    const { files } = valueFilesOf(app, source, checkout);
    const remote = remoteChart(
      chart ?? url.split('/').at(-1) ?? url,
      source.at('helm', 'valuesObject'),
      app.name,
    );
    const notChecked = [{ ...remote, inputs: files.map(checkout.text) }];
    return joinBuilds({ notChecked, failures: checkout.read(files).failures });
  }
  if (path === undefined) return joinBuilds();
  if (hasUnknown(path)) return notBuilt(path, 'The value of its variable is not in Git.');
  const folder = joinPath(path);
  if (url && !checkout.has(targetIn(source, path))) {
    const what = `${url} (${folder})`;
    return joinBuilds({
      notChecked: [
        { what, why: 'Another repository or branch.', isRemote: true, mayHaveReleases: true },
      ],
    });
  }
  const build = await buildFolder(app, source, folder, checkout);
  return isPinned(source)
    ? excusingFailures(
        build,
        folder,
        `It deploys ${source.string('targetRevision')}, which may have other files.`,
      )
    : build;
}

function isPinned(source: Fields): boolean {
  return /^[\da-f]{7,40}$|\d\.[\d*x]/.test(source.string('targetRevision') ?? '');
}

async function buildFolder(
  app: Manifest,
  source: Fields,
  folder: string,
  checkout: Checkout,
): Promise<Build> {
  // This reports a path that is missing.
  if (checkout.typeOf(folder) !== 'folder') return checkout.read([folder]);
  const isChart = checkout.typeOf(joinPath(folder, 'Chart.yaml')) !== undefined;
  const isKustomized = checkout.kustomizationIn(folder) !== undefined;
  const hasPlugin = source.has('plugin');
  const isPlain = source
    .keys('directory')
    .some(key => key !== 'jsonnet' && source.raw('directory', key));
  if (isPlain || (!isChart && !isKustomized))
    return hasPlugin
      ? notBuilt(folder, 'Plugins are not run.')
      : readDirectory(source.at('directory'), folder, checkout);

  const build =
    isChart && !(isKustomized && source.has('kustomize'))
      ? await buildChart(app, source, folder, checkout)
      : await checkout.kustomize(
          folder,
          kustomizeOptions(source.at('kustomize'), folder, checkout),
        );
  // Most plugins only wrap kustomize or Helm, but this one may do more.
  const onlyMissing = build.failures.every(({ message }) => /does not exist$/.test(message));
  return hasPlugin && !(isKustomized && onlyMissing)
    ? excusingFailures(build, folder, 'It does not build without its plugin.')
    : build;
}

function kustomizeOptions(
  options: Fields,
  folder: string,
  checkout: Checkout,
): Record<string, unknown> {
  const fields = ['namePrefix', 'nameSuffix', 'namespace', 'commonAnnotations', 'patches'].filter(
    key => options.has(key),
  );
  const components = present(lenientList(options, 'components').map(each => each.string())).filter(
    path => !options.isTrue('ignoreMissingComponents') || checkout.typeOf(joinPath(folder, path)),
  );
  return { ...Object.fromEntries(fields.map(key => [key, options.raw(key)])), components };
}

async function buildChart(
  app: Manifest,
  source: Fields,
  folder: string,
  checkout: Checkout,
): Promise<Build> {
  const helm = source.at('helm');
  const { files, lacksSome } = valueFilesOf(app, source, checkout, folder);
  const parameters = lenientList(helm, 'parameters').map(parameter => ({
    name: parameter.string('name') ?? '',
    value: String(parameter.raw('value') ?? '').replace(/(?<!\\),/g, '\\,'),
    isText: parameter.isTrue('forceString'),
  }));
  const build = await checkout.chart(folder, {
    release: helm.string('releaseName') ?? app.name,
    namespace:
      helm.string('namespace') ?? app.object.string('spec', 'destination', 'namespace') ?? '',
    valueFiles: files,
    values: present([helm.raw('valuesObject') ?? helm.document('values')]),
    parameters,
    skipCrds: helm.isTrue('skipCrds'),
  });
  const lacksValues =
    lacksSome || helm.has('fileParameters') || hasUnknown(JSON.stringify([app.name, helm.value]));
  return lacksValues
    ? excusingFailures(build, folder, 'Some of its values are not in this checkout.')
    : build;
}

/** Those in the checkout. With no `folder` the chart is remote, and so are the files beside it. */
function valueFilesOf(
  app: Manifest,
  source: Fields,
  checkout: Checkout,
  folder?: string,
): { files: string[]; lacksSome: boolean } {
  const all = lenientList(source, 'helm', 'valueFiles').map(entry => {
    const name = entry.string() ?? '';
    const [, ref, path = ''] = /^\$([\w-]+)\/(.*)/.exec(name) ?? [];
    if (/:\/\/|[*?]/.test(name) || (ref ? path : name).includes('$')) return undefined;
    if (!ref) return folder && joinPath(name.startsWith('/') ? '.' : folder, name);
    const holder = sourcesOf(app.object.at('spec')).find(each => each.string('ref') === ref);
    const isHere = holder && checkout.has(targetIn(holder, path));
    return isHere && (!isPinned(holder) || checkout.typeOf(joinPath(path)))
      ? joinPath(path)
      : undefined;
  });
  const mayBeMissing = source.isTrue('helm', 'ignoreMissingValueFiles');
  return {
    files: present(all).filter(file => !mayBeMissing || checkout.typeOf(file)),
    lacksSome: all.includes(undefined),
  };
}

function readDirectory(options: Fields, folder: string, checkout: Checkout): Build {
  const [include, exclude] = [options.string('include'), options.string('exclude')];
  const files = checkout.below(folder).filter(file => {
    const name = folder === '.' ? file : file.slice(folder.length + 1);
    return (
      /\.(ya?ml|json|jsonnet)$/.test(name) &&
      (options.isTrue('recurse') || !name.includes('/')) &&
      (!include || matchesGlob(include, name)) &&
      !(exclude && matchesGlob(exclude, name))
    );
  });
  return joinBuilds(
    ...files.map(file => {
      if (file.endsWith('.jsonnet')) return notBuilt(file, 'Jsonnet is not evaluated.');
      // Argo CD passes over a file that does not look like a manifest.
      const text = checkout.text(file);
      const isSkipped =
        text !== undefined &&
        (text.includes('+argocd:skip-file-rendering') ||
          !['apiVersion', 'kind', 'metadata'].every(word => text.includes(word)));
      return isSkipped ? {} : checkout.read([file]);
    }),
  );
}

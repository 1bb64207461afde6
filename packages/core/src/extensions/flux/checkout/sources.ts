// Which folder of the checkout a path in a source is.
import {
  hasUnknown,
  isWithin,
  joinBuilds,
  joinPath,
  lenientList,
  maxBy,
  notBuilt,
  present,
  repositoryAt,
  repositoryName,
  unique,
  type Build,
  type Checkout,
  type Manifest,
  type ObjectName,
  type Target,
} from '../../../extension';
import { SOURCE_GROUP } from '../kinds';
import { sourceName } from '../kinds/sources';

const BOOTSTRAP_SOURCE = 'flux-system';

export type Location =
  | {
      folder: string;
      /** More patterns of files that the source leaves out. */
      ignore?: string;
      /** Why the source may have files that the checkout lacks. */
      doubt?: string;
    }
  | { folder?: undefined; build: Build };

export function targetIn({ kind, name }: ObjectName, path: string): Target {
  return { repository: `${kind}/${name}`, path };
}

export function locate(source: ObjectName, path: string, checkout: Checkout): Location {
  if (hasUnknown(path))
    return { build: notBuilt(path, 'The value of its variable is not in Git.') };
  const manifest = checkout.find(source);
  if (source.kind === 'ExternalArtifact')
    return locateInArtifact(source, path, manifest?.madeBy, checkout);

  const spec = manifest?.object.at('spec');
  const written = spec?.string('url');
  const url =
    written && !hasUnknown(written) && source.kind === 'GitRepository' ? written : undefined;
  const isBootstrap = source.kind === 'GitRepository' && source.name === BOOTSTRAP_SOURCE;
  // Targets are known by the source's name. Its URL says more, but only of the main branch.
  const isMain = url && repositoryAt(url, spec?.string('ref', 'branch')) === url;
  const bootstrap = checkout.find({
    ...source,
    namespace: BOOTSTRAP_SOURCE,
    name: BOOTSTRAP_SOURCE,
  });
  const ownUrl = bootstrap?.object.string('spec', 'url');
  const isHere =
    isMain && ownUrl && !hasUnknown(ownUrl)
      ? repositoryName(url) === repositoryName(ownUrl)
      : checkout.has({ ...targetIn(source, path), url: isMain ? url : undefined });
  if (!isBootstrap && !isHere) {
    const what = `${source.kind} ${source.name} (${present([written, joinPath(path)]).join(' ')})`;
    const mayHaveReleases = !/crd|flux-manifests|\bconfig\/|\bdeploy\b/i.test(what);
    const notChecked = [
      { what, why: 'Another repository or branch.', isRemote: true, mayHaveReleases },
    ];
    return { build: joinBuilds({ notChecked }) };
  }
  const isPinned = ['tag', 'commit', 'semver', 'digest'].some(field => spec?.has('ref', field));
  const mayDiffer = isPinned || spec?.has('include') || source.kind !== 'GitRepository';
  return {
    folder: joinPath(path),
    ignore: spec?.document('ignore'),
    doubt: mayDiffer
      ? `${source.kind} ${source.name} may have other files than this checkout.`
      : undefined,
  };
}

/** The ExternalArtifacts of an ArtifactGenerator. */
export function artifactsOf({ object, namespace }: Manifest): object[] {
  return lenientList(object, 'spec', 'artifacts').map(artifact => ({
    apiVersion: `${SOURCE_GROUP}/v1`,
    kind: 'ExternalArtifact',
    metadata: { name: artifact.string('name'), namespace },
  }));
}

/** Follows an ArtifactGenerator's `copy` rules back. */
function locateInArtifact(
  { name }: ObjectName,
  path: string,
  generator: Manifest | undefined,
  checkout: Checkout,
): Location {
  const spec = generator?.object.at('spec');
  const artifact =
    spec && lenientList(spec, 'artifacts').find(each => each.string('name') === name);
  const rules = (artifact ? lenientList(artifact, 'copy') : []).map(rule => {
    const [, alias, from = '', glob] =
      /^@([^/]+)\/?([^*]*)(\*.*)?$/.exec(rule.string('from') ?? '') ?? [];
    const to = joinPath(rule.string('to')?.replace(/^@artifact/, '') ?? '');
    // With no pattern, a folder is copied into the destination under its own name.
    const inner = glob ? '' : (joinPath(from).split('/').at(-1) ?? '');
    return {
      alias,
      from: joinPath(from),
      to: joinPath(to, inner),
      isWhole: !glob || glob === '**',
    };
  });
  const folderBy = ({ from, to }: (typeof rules)[number]): string =>
    joinPath(from, joinPath(path).slice(to === '.' ? 0 : to.length));
  const rule = maxBy(
    rules.filter(({ alias, to, isWhole }) => alias && isWhole && isWithin(joinPath(path), to)),
    each => each.to.length + (checkout.typeOf(folderBy(each)) ? 1000 : 0),
  );
  const origin =
    spec && lenientList(spec, 'sources').find(each => each.string('alias') === rule?.alias);
  if (!generator || !rule || !origin || origin.string('kind') === 'ExternalArtifact')
    return {
      build: notBuilt(
        `ExternalArtifact ${name} (${joinPath(path)})`,
        'Its files cannot be traced to a folder.',
      ),
    };

  const location = locate(sourceName(origin, generator.namespace), folderBy(rule), checkout);
  const shifts = rules.map(
    ({ alias, from, to }) =>
      `${alias}/${joinPath(from.slice(0, to === '.' ? undefined : -to.length))}`,
  );
  const keepsLayout =
    unique(shifts).length === 1 && rules.every(({ from, to }) => to === '.' || from.endsWith(to));
  return location.folder === undefined || keepsLayout
    ? location
    : { ...location, doubt: `ExternalArtifact ${name} arranges the files in another way.` };
}

import type { RenderedRoot } from '../../check/types';
import type { Manifest } from '../../release/checkout';
import { joinPath, manifestsIn } from '../../release/manifests';
import { isKind } from '../../store/record';
import { digest } from '../../util/hash';
import type { Root } from './findRoots';
import type { Repository } from './Repository';
import { Walk } from './Walk';
import { placeOfManifest } from './yaml';

const MAX_PASSES = 5;

/**
 * A release may read what another brings, such as its source or its variables, in any order. So
 * the walk is repeated until it finds nothing that it had missed. Builds are not repeated.
 */
export async function renderRoot(repository: Repository, root: Root): Promise<RenderedRoot> {
  const { path, reader, applies } = root;
  const checkout = { ...repository.checkout, find: () => undefined };
  const [standIn] = manifestsIn(reader.standIn(path, applies, checkout), applies[0] ?? path);
  let start = root.release
    ? { ...root.release, namespace: root.release.namespace || standIn.namespace }
    : standIn;
  const appliesRoot = (manifest: Manifest): boolean =>
    isKind(manifest, standIn) &&
    reader.targets(manifest).some(target => joinPath(target.path) === path && checkout.has(target));
  let walk = new Walk(repository, new Map());
  for (let pass = 1; ; pass++) {
    await walk.from(start);
    // The root's own release is often among its manifests, with patches that the file alone lacks.
    const itself = walk.releases[0].rendering.manifests.find(appliesRoot);
    const isSettled =
      pass > 1 || !itself || digest(itself.object.value) === digest(start.object.value);
    if (pass === MAX_PASSES || (isSettled && !walk.missedSomething())) break;
    if (!isSettled) start = itself;
    walk = new Walk(repository, walk.found);
  }

  const { releases, clusters } = walk;
  releases[0].isStandIn = start === standIn;
  const manifests = releases.flatMap(({ rendering }) => rendering.manifests);
  return {
    path,
    releases,
    clusters,
    implied: repository.registry.tools.flatMap(
      tool => tool.checkout?.implied?.([start, ...manifests], checkout) ?? [],
    ),
    placeOf: (manifest, words) =>
      manifest === standIn
        ? { file: standIn.file }
        : placeOfManifest(repository.files, manifest, words),
  };
}

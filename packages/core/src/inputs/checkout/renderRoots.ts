import type { CheckReport, RenderedRoot } from '../../check/types';
import { isWithin, joinPath } from '../../release/manifests';
import { compareText } from '../../util/collections';
import { Layout, type Candidate } from './findRoots';
import { renderRoot } from './renderRoot';
import type { Repository } from './Repository';

const CLUSTER_FOLDER = /(^|\/)clusters\/[^/]+$/;

export interface Roots {
  roots: RenderedRoot[];
  notChecked: CheckReport['notChecked'];
  /** The given paths that lead to no release. */
  empty: string[];
}

/** A path is a root, unless it is the top or a folder of several clusters: there the roots are looked for. */
export async function renderRoots(
  repository: Repository,
  paths: readonly string[],
): Promise<Roots> {
  const layout = new Layout(repository);
  const result: Roots = { roots: [], notChecked: [], empty: [] };
  for (const path of paths) {
    const root = layout.rootAt(path);
    const inside = root?.release
      ? []
      : layout.candidates().filter(each => isWithin(each.path, path));
    const clusters = inside.filter(
      each => each.path !== path && (each.isDeclared || CLUSTER_FOLDER.test(each.path)),
    );
    const isSearched =
      path === '.'
        ? !root?.release
        : clusters.length > 1 && !repository.checkout.kustomizationIn(path);
    const found =
      isSearched || !root
        ? await chooseRoots(repository, inside, result)
        : [await renderRoot(repository, root)];
    if (found.length === 0) found.push(...(await tryEachTool(repository, path)));
    if (found.length === 0) result.empty.push(path);
    result.roots.push(
      ...found.filter(each => result.roots.every(other => other.path !== each.path)),
    );
  }
  return result;
}

/** For a folder whose releases show only in its build, or that does not build. */
async function tryEachTool(repository: Repository, path: string): Promise<RenderedRoot[]> {
  if (repository.files.typeOf(path) === undefined) return [];
  const isBuilt = repository.checkout.kustomizationIn(path) !== undefined;
  for (const reader of repository.registry.tools.flatMap(({ checkout }) => checkout ?? [])) {
    const root = await renderRoot(repository, { path, reader, applies: [] });
    const [{ rendering }, ...others] = root.releases;
    if (others.length > 0 || (isBuilt && rendering.failures.length > 0)) return [root];
  }
  return [];
}

/** Such as `envs/prod/apps` and `envs/staging/apps`. */
function areParallel(a: string, b: string): boolean {
  const [first, second] = [a.split('/'), b.split('/')];
  return (
    first.length > 1 &&
    first.length === second.length &&
    first.filter((part, at) => part !== second[at]).length === 1
  );
}

/** What no root deploys is more often a leftover than one more cluster. */
async function chooseRoots(
  repository: Repository,
  candidates: Candidate[],
  { notChecked }: Roots,
): Promise<RenderedRoot[]> {
  const chosen: { candidate: Candidate; root: RenderedRoot }[] = [];
  const [folders, files] = [new Set<string>(), new Set<string>()];
  const leftovers: Candidate[] = [];
  for (const candidate of candidates) {
    const { path, reader, isDeclared, applies, reaches } = candidate;
    const isDeployed = path
      .split('/')
      .some((_, at, parts) => folders.has(parts.slice(0, at + 1).join('/')));
    if (isDeployed && !isDeclared) continue;
    const peers = chosen.filter(each => each.candidate.reader === reader);
    const leadsFurther = [...reaches].some(file => !applies.includes(file) && !files.has(file));
    const isCluster = isDeclared || CLUSTER_FOLDER.test(path);
    const isNew = applies.some(file => !files.has(file));
    if (
      !isCluster &&
      !peers.some(each => areParallel(each.candidate.path, path)) &&
      !(isNew && (peers.length === 0 || leadsFurther))
    ) {
      leftovers.push(candidate);
      continue;
    }
    const root = await renderRoot(repository, candidate);
    chosen.push({ candidate, root });
    folders.add(path);
    for (const { declarations, rendering, tool } of root.releases) {
      [...declarations, ...rendering.manifests].forEach(({ file }) => files.add(file));
      for (const target of tool.checkout?.targets(declarations[0]) ?? [])
        if (repository.checkout.has(target)) folders.add(joinPath(target.path));
    }
  }
  for (const { path } of leftovers.filter(({ applies }) => applies.some(file => !files.has(file))))
    notChecked.push({
      what: path,
      why: 'No root leads to it. Name it as an argument if it is one.',
    });
  return chosen
    .map(({ candidate: { path, isDeclared, release }, root }) => ({
      ...root,
      mayBePartial: chosen.length > 1 && !isDeclared && !release && !CLUSTER_FOLDER.test(path),
    }))
    .sort((a, b) => compareText(a.path, b.path));
}

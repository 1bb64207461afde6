import { ServiceUnavailableError } from '@backstage/errors';
import type { PodMatch, ReleaseIdentity } from '@gitops-health/core';
import { parseRef, type Status } from '@gitops-health/plugin-gitops-common';
import { CLAIMS_UNKNOWN } from '../access/refusals';
import type { Viewer } from '../access/Viewer';
import { isShared, type ReleaseFacts } from '../claims/ReleaseFacts';
import { addScope, covers, intersect, unite, WHOLE } from '../claims/scopes';
import type { ReleaseScope, Scope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { ReleaseFilter, Sources } from './types';

/** A release that fits a filter, narrowed to what was asked for and what the caller may read. */
export interface Selected extends ReleaseScope {
  identity: ReleaseIdentity;
  status: Status;
  /** The search text is its name or its entity's, and not only a part. */
  isExact: boolean;
  /** The Pod has gone, and only its name leads here. */
  isGuess: boolean;
}

type Scopes = Map<string, Scope>;

export function narrows(filter: ReleaseFilter): boolean {
  const { q, pod, cause, owner, cluster, tool, namespace } = filter;
  return Boolean(q?.trim() || pod || cause || owner || cluster || tool || namespace);
}

/** Applies every filter but `status`. `among` is what to try where no filter has an index. */
export async function selectReleases(
  sources: Sources,
  viewer: Viewer,
  filter: ReleaseFilter,
  among?: Iterable<string>,
): Promise<Selected[]> {
  const { fleet, releases } = sources;
  const text = filter.q?.trim().toLocaleLowerCase('en-US');
  const exact = new Set<string>();
  const wanted: Scopes[] = [];
  const { pod, cause, cluster: clusters, namespace } = filter;
  const pods = pod ? await fleet.findByPod({ clusters, namespace, pod }) : [];
  const guesses = new Set(pods.filter(({ isGuess }) => isGuess).map(({ ref }) => ref));
  if (pod) wanted.push(await byPod(sources, viewer, pods));
  if (cause) wanted.push(new Map(releases.affectedBy(cause).map(ref => [ref, WHOLE])));
  if (text) wanted.push(await byText(sources, viewer, text, exact));
  if (filter.owner) wanted.push(await byOwner(sources, viewer, filter.owner));

  const refs = [...(wanted[0]?.keys() ?? among ?? (await possiblyReadable(sources, viewer)))];
  const candidates = new Map<string, ReleaseIdentity>();
  await forEachPaced(refs, ref => {
    const identity = wanted.every(scopes => scopes.has(ref)) && releases.get(ref);
    if (identity && fits(identity, filter)) candidates.set(ref, identity);
  });

  const allowed = await viewer.scopesOf(candidates.keys());
  const selected: Selected[] = [];
  await forEachPaced(candidates, ([ref, identity]) => {
    let scope = allowed.get(ref);
    if (scope?.slice && !isSliceInNamespace(ref, scope.slice, filter)) return;
    for (const scopes of wanted) scope &&= intersect(scope, scopes.get(ref) ?? WHOLE);
    const status = releases.status(ref);
    if (!scope || !status) return;
    const isExact = exact.has(ref) || identity.name === text;
    selected.push({
      ref,
      slice: scope.slice,
      identity,
      status,
      isExact,
      isGuess: guesses.has(ref),
    });
  });

  await rateSlices(sources, selected);
  return selected;
}

/** Gives each slice its own status in place of its release's. */
export async function rateSlices(
  { causes }: Sources,
  releases: (ReleaseScope & { status?: Status })[],
): Promise<void> {
  // A slice is never worse than its release, so that of a healthy one needs no question.
  const slices = releases.filter(({ slice, status }) => slice && status !== 'healthy');
  (await causes.occurrences(slices)).forEach((found, at) => {
    if (found) slices[at].status = found[0]?.status ?? 'healthy';
  });
}

/** For most owners it is far quicker to start from their few releases than from the whole fleet. */
async function possiblyReadable({ releases }: Sources, viewer: Viewer): Promise<Iterable<string>> {
  if (await viewer.allows('read', [])) return releases.refs();
  return (await viewer.readableReleases()).keys();
}

function fits(release: ReleaseIdentity, { cluster, tool, namespace, pod }: ReleaseFilter): boolean {
  const isInNamespace = (object: { namespace: string }): boolean => object.namespace === namespace;
  return (
    (!cluster || cluster.some(name => name === release.cluster || name === release.destination)) &&
    (!tool || tool.includes(release.tool)) &&
    (!namespace || Boolean(pod) || isInNamespace(release) || release.objects.some(isInNamespace))
  );
}

/** A match on another team's namespace would tell the owner of a slice that it exists. */
function isSliceInNamespace(ref: string, slice: string[], filter: ReleaseFilter): boolean {
  const { namespace, pod } = filter;
  if (!namespace || pod) return true;
  return [ref, ...slice].some(claimed => parseRef(claimed)?.namespace === namespace);
}

/** Of a release that several entities share, the slices that some workloads are in. */
function partWith(facts: ReleaseFacts | undefined, workloads: string[]): Scope {
  if (!facts || !isShared(facts)) return WHOLE;
  const wanted = new Set(workloads);
  const claims = facts.claims.filter(({ slice }) => slice?.some(each => wanted.has(each)));
  return unite([{ slice: workloads }, ...claims]);
}

async function byPod({ claims }: Sources, viewer: Viewer, pods: PodMatch[]): Promise<Scopes> {
  const allowed = await viewer.scopesOf(pods.map(({ ref }) => ref));
  const scopes: Scopes = new Map();
  for (const { ref, workload } of pods) {
    const scope = allowed.get(ref);
    if (!scope || !covers(scope, workload)) continue;
    addScope(scopes, ref, partWith(claims.facts(ref), [workload]));
  }
  return scopes;
}

async function byOwner({ claims }: Sources, viewer: Viewer, owners: string[]): Promise<Scopes> {
  if (!claims.loaded) throw new ServiceUnavailableError(CLAIMS_UNKNOWN);
  const mine = owners.includes('mine') ? await viewer.ownershipRefs() : [];
  const owned = [...owners, ...mine].flatMap(owner => [
    ...claims.entities.ownedBy(owner.toLocaleLowerCase('en-US')),
  ]);
  return claims.claimedBy(await viewer.readable([...new Set(owned)]));
}

/** Adds to `exact` the releases of an entity whose very name the text is. */
async function byText(
  sources: Sources,
  viewer: Viewer,
  text: string,
  exact: Set<string>,
): Promise<Scopes> {
  const { fleet, claims } = sources;
  const entities = await viewer.readable(claims.entities.search(text));
  const scopes = await claims.claimedBy(entities);
  const named = entities.filter(({ name }) => name.toLocaleLowerCase('en-US') === text);
  for (const ref of (await claims.claimedBy(named)).keys()) exact.add(ref);

  // A service's name means its slice, even where it is a workload's name too.
  const hits = (await fleet.search(text)).filter(
    ref => !scopes.has(ref) || (!exact.has(ref) && ref.includes(text, ref.lastIndexOf('/'))),
  );
  const divided: [ref: string, allowed: Scope][] = [];
  await forEachPaced(await viewer.scopesOf(hits), ([ref, allowed]) => {
    if (allowed.slice || isShared(claims.facts(ref))) divided.push([ref, allowed]);
    else addScope(scopes, ref, WHOLE);
  });
  if (divided.length === 0) return scopes;

  const refs = divided.map(([ref]) => ref);
  await forEachPaced((await fleet.workloadsMatching(refs, text)).entries(), ([at, workloads]) => {
    const [ref, allowed] = divided[at];
    // A match on another team's Pod or image would tell the owner of a slice that it exists.
    const visible = workloads && intersect(allowed, { slice: workloads })?.slice;
    if (visible?.length) addScope(scopes, ref, partWith(claims.facts(ref), visible));
    else if (!workloads || !allowed.slice) addScope(scopes, ref, WHOLE);
  });
  return scopes;
}

import { ServiceUnavailableError } from '@backstage/errors';
import { parseRef, type Status } from '@gitops-health/plugin-gitops-common';
import { CLAIMS_UNKNOWN } from '../access/refusals';
import type { Viewer } from '../access/Viewer';
import { isShared, type ReleaseFacts } from '../claims/ReleaseFacts';
import { addScope, covers, intersect, WHOLE } from '../claims/scopes';
import type { Holding, Scope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { ReleaseFilter, Sources } from './types';

/** A release that fits a filter, narrowed to what was asked for and what the caller may read. */
export interface Selected extends Holding {
  facts: ReleaseFacts;
  status: Status;
  /** The search text is its name or its entity's, and not only a part. */
  isExact: boolean;
}

type Scopes = Map<string, Scope>;

export function narrows({ q, pod, owner, cluster, tool, namespace }: ReleaseFilter): boolean {
  return Boolean(q?.trim() || pod || owner || cluster || tool || namespace);
}

/** Applies every filter but `status`. `among` is what to try where no filter has an index. */
export async function selectReleases(
  sources: Sources,
  viewer: Viewer,
  filter: ReleaseFilter,
  among?: Iterable<string>,
): Promise<Selected[]> {
  const { fleet, claims } = sources;
  const text = filter.q?.trim().toLocaleLowerCase('en-US');
  const exact = new Set<string>();
  const wanted: Scopes[] = [];
  if (filter.pod) wanted.push(await byPod(sources, viewer, filter.pod, filter));
  if (text) wanted.push(await byText(sources, viewer, text, exact));
  if (filter.owner) wanted.push(await byOwner(sources, viewer, filter.owner));

  const refs = [...(wanted[0]?.keys() ?? among ?? (await possiblyReadable(sources, viewer)))];
  const candidates = new Map<string, ReleaseFacts>();
  await forEachPaced(refs, ref => {
    const facts = wanted.every(scopes => scopes.has(ref)) && claims.facts(ref);
    if (facts && fits(facts, filter)) candidates.set(ref, facts);
  });

  const allowed = await viewer.scopesOf(candidates.keys());
  const selected: Selected[] = [];
  await forEachPaced(candidates, ([ref, facts]) => {
    let scope = allowed.get(ref);
    if (scope?.slice && !isSliceInNamespace(ref, scope.slice, filter)) return;
    for (const scopes of wanted) scope &&= intersect(scope, scopes.get(ref) ?? WHOLE);
    const status = scope && (scope.slice ? fleet.brief(ref, scope)?.status : fleet.status(ref));
    if (!scope || !status) return;
    const isExact = exact.has(ref) || facts.name === text;
    selected.push({ ref, slice: scope.slice, facts, status, isExact });
  });
  return selected;
}

/** For most owners it is far quicker to start from their few entities than from the whole fleet. */
async function possiblyReadable(
  { fleet, claims }: Sources,
  viewer: Viewer,
): Promise<Iterable<string>> {
  if (!claims.loaded || (await viewer.allows('read', []))) return fleet.refs();
  const entities = await viewer.readable([...claims.entities.all()]);
  if (entities.length > claims.entities.size / 4) return fleet.refs();
  return (await claims.heldBy(entities)).keys();
}

function fits(facts: ReleaseFacts, { cluster, tool, namespace, pod }: ReleaseFilter): boolean {
  return (
    (!cluster || cluster.some(name => name === facts.cluster || name === facts.destination)) &&
    (!tool || tool.includes(facts.tool)) &&
    (!namespace || Boolean(pod) || facts.namespaces.includes(namespace))
  );
}

/** A hit on a neighbour's namespace would tell the holder of a slice that it exists. */
function isSliceInNamespace(ref: string, slice: string[], filter: ReleaseFilter): boolean {
  const { namespace, pod } = filter;
  if (!namespace || pod) return true;
  return [ref, ...slice].some(held => parseRef(held)?.namespace === namespace);
}

async function byPod(
  { fleet, claims }: Sources,
  viewer: Viewer,
  pod: string,
  { cluster, namespace }: ReleaseFilter,
): Promise<Scopes> {
  const hits = (cluster ?? [undefined]).flatMap(name =>
    fleet.findByPod({ cluster: name, namespace, pod }),
  );
  const allowed = await viewer.scopesOf(hits.map(hit => hit.ref));
  const scopes: Scopes = new Map();
  for (const { ref, workload } of hits) {
    const scope = allowed.get(ref);
    if (!scope || !covers(scope, workload)) continue;
    // Of a release that several entities share, an alert is about the Pod's own slice.
    const facts = claims.facts(ref);
    const slices = facts && isShared(facts) ? facts.claims.filter(claim => claim.slice) : [];
    const own = slices.find(claim => covers(claim, workload));
    addScope(scopes, ref, own ?? WHOLE);
  }
  return scopes;
}

async function byOwner({ claims }: Sources, viewer: Viewer, owners: string[]): Promise<Scopes> {
  if (!claims.loaded) throw new ServiceUnavailableError(CLAIMS_UNKNOWN);
  const mine = owners.includes('mine') ? await viewer.ownershipRefs() : [];
  const owned = [...owners, ...mine].flatMap(owner => [
    ...claims.entities.ownedBy(owner.toLocaleLowerCase('en-US')),
  ]);
  return claims.heldBy(await viewer.readable([...new Set(owned)]));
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
  const scopes = await claims.heldBy(entities);
  const named = entities.filter(({ name }) => name.toLocaleLowerCase('en-US') === text);
  for (const ref of (await claims.heldBy(named)).keys()) exact.add(ref);

  // A service's name means its slice, even where it is a workload's name too.
  const hits = [...fleet.search(text)].filter(
    ref => !scopes.has(ref) || (!exact.has(ref) && ref.includes(text, ref.lastIndexOf('/'))),
  );
  await forEachPaced(await viewer.scopesOf(hits), ([ref, scope]) => {
    if (!scope.slice || isInSlice(sources, text, { ref, ...scope })) addScope(scopes, ref, WHOLE);
  });
  return scopes;
}

/** A hit on a neighbour's Pod or image would tell the holder of a slice that it exists. */
function isInSlice({ fleet }: Sources, text: string, { ref, slice = [] }: Holding): boolean {
  const report = fleet.report(ref, { slice });
  const names = [ref, ...slice].flatMap(held => {
    const { namespace, name } = parseRef(held) ?? {};
    return [namespace, name];
  });
  const words = [
    ref,
    ...names,
    ...(report?.images ?? []),
    ...Object.values(report?.revision ?? {}),
  ];
  return (
    words.some(word => word?.toLocaleLowerCase('en-US').includes(text)) ||
    fleet.findByPod({ pod: text }).some(hit => hit.ref === ref && covers({ slice }, hit.workload))
  );
}

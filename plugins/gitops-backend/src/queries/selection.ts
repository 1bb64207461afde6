import { ServiceUnavailableError } from '@backstage/errors';
import { parseRef, type ReleaseReport, type Status } from '@gitops-health/plugin-gitops-common';
import { CLAIMS_UNKNOWN } from '../access/refusals';
import type { Viewer } from '../access/Viewer';
import { isShared, type ReleaseFacts } from '../claims/ReleaseFacts';
import { addScope, covers, intersect, WHOLE } from '../claims/scopes';
import type { ReleaseScope, Scope } from '../claims/types';
import { forEachPaced } from '../util/forEachPaced';
import type { ReleaseFilter, Sources } from './types';

/** A release that fits a filter, narrowed to what was asked for and what the caller may read. */
export interface Selected extends ReleaseScope {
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
  const { fleet, releases, claims } = sources;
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
    const status = releases.status(ref);
    if (!scope || !status) return;
    const isExact = exact.has(ref) || facts.name === text;
    selected.push({ ref, slice: scope.slice, facts, status, isExact });
  });

  // A slice is never worse than its release, so that of a healthy one needs no question.
  const slices = selected.filter(({ slice, status }) => slice && status !== 'healthy');
  if (slices.length === 0) return selected;
  const statuses = await fleet.statuses(slices.map(({ ref, slice }) => ({ ref, slice })));
  slices.forEach((release, index) => (release.status = statuses[index] ?? release.status));
  return selected;
}

/** For most owners it is far quicker to start from their few entities than from the whole fleet. */
async function possiblyReadable(
  { releases, claims }: Sources,
  viewer: Viewer,
): Promise<Iterable<string>> {
  if (!claims.loaded || (await viewer.allows('read', []))) return releases.refs();
  const entities = await viewer.readable([...claims.entities.all()]);
  if (entities.length > claims.entities.size / 4) return releases.refs();
  return (await claims.claimedBy(entities)).keys();
}

function fits(facts: ReleaseFacts, { cluster, tool, namespace, pod }: ReleaseFilter): boolean {
  return (
    (!cluster || cluster.some(name => name === facts.cluster || name === facts.destination)) &&
    (!tool || tool.includes(facts.tool)) &&
    (!namespace || Boolean(pod) || facts.namespaces.includes(namespace))
  );
}

/** A match on another team's namespace would tell the owner of a slice that it exists. */
function isSliceInNamespace(ref: string, slice: string[], filter: ReleaseFilter): boolean {
  const { namespace, pod } = filter;
  if (!namespace || pod) return true;
  return [ref, ...slice].some(claimed => parseRef(claimed)?.namespace === namespace);
}

async function byPod(
  { fleet, claims }: Sources,
  viewer: Viewer,
  pod: string,
  { cluster, namespace }: ReleaseFilter,
): Promise<Scopes> {
  const hits = await fleet.findByPod({ clusters: cluster, namespace, pod });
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
  const slices: ReleaseScope[] = [];
  await forEachPaced(await viewer.scopesOf(hits), ([ref, { slice }]) =>
    slice ? slices.push({ ref, slice }) : addScope(scopes, ref, WHOLE),
  );
  if (slices.length === 0) return scopes;

  // A match on another team's Pod or image would tell the owner of a slice that it exists.
  const [reports, pods] = await Promise.all([
    fleet.reports(slices),
    fleet.findByPod({ pod: text }),
  ]);
  await forEachPaced(reports, report => {
    if (!report) return;
    const hasPod = pods.some(({ ref, workload }) => ref === report.ref && covers(report, workload));
    if (hasPod || mentions(report, text)) addScope(scopes, report.ref, WHOLE);
  });
  return scopes;
}

function mentions({ ref, slice = [], images, revision }: ReleaseReport, text: string): boolean {
  const names = [ref, ...slice].flatMap(claimed => {
    const { namespace, name } = parseRef(claimed) ?? {};
    return [namespace, name];
  });
  const words = [ref, ...names, ...images, ...Object.values(revision)];
  return words.some(word => word?.toLocaleLowerCase('en-US').includes(text));
}

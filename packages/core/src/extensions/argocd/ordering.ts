// Waves of child Applications, and the steps of a RollingSync.
import {
  barrierId,
  groupBy,
  idOf,
  memoize,
  named,
  objectKey,
  refOf,
  type GraphEdge,
  type Member,
  type ObjectName,
  type Problem,
  type Release,
  type ReleaseDescription,
  type View,
  type Wait,
} from '../../extension';
import { hasHealthCheck } from './config';
import { generatorOf } from './generator';
import {
  APPLICATION,
  isApplication,
  parentsKey,
  type Application,
  type ApplicationSet,
} from './kinds';
import { awaitedBy, runningOperation } from './revisions';
import { configOf } from './settings';

/** Whether a parent waits for the health of its child Applications. Undefined where argocd-cm is not seen. */
export function gatesWaves(view: View, app: Application): boolean | undefined {
  const config = configOf(view, app);
  return config && hasHealthCheck(config, APPLICATION);
}

/** One barrier between each two ranks, so that two waves of a thousand are two thousand edges. */
function rankEdges(
  owner: string,
  ranked: { ref: string; rank: number }[],
  edge: Pick<GraphEdge, 'origin' | 'enforced' | 'why'>,
): GraphEdge[] {
  const ranks = [...groupBy(ranked, ({ rank }) => rank)].sort(([a], [b]) => a - b);
  const barriers = ranks.map(([rank]) => barrierId(owner, `${edge.origin} ${rank}`));
  return ranks.slice(1).flatMap(([, later], index) => {
    const barrier = barriers[index + 1];
    const earlier = [
      ...ranks[index][1].map(({ ref }) => ref),
      ...(index > 0 ? [barriers[index]] : []),
    ];
    return [
      ...earlier.map(from => ({ from, to: barrier, ...edge })),
      ...later.map(({ ref }) => ({ from: barrier, to: ref, ...edge })),
    ];
  });
}

export function waveEdges(view: View, app: Application, cluster: string): GraphEdge[] {
  const children = app.data.resources
    .filter(resource => isApplication(resource) && !resource.hook)
    .map(child => ({ ref: refOf({ ...child, cluster }), rank: child.wave }))
    .filter(({ ref }) => ref !== refOf(app));
  if (children.length < 2) return [];
  const enforced = gatesWaves(view, app) === true;
  return rankEdges(refOf(app), children, {
    origin: 'wave',
    enforced,
    why: enforced
      ? `${app.name} syncs them wave by wave, and waits for each to be healthy.`
      : `${app.name} creates them wave by wave, but no health check for Applications was found in argocd-cm, so no wave waits.`,
  });
}

function isDone({ data }: Application): boolean {
  return data.health === 'Healthy' && data.sync === 'Synced';
}

function namespacedName({ namespace, name }: ObjectName): string {
  return `${namespace}/${name}`;
}

/** The children with a change that a running sync has not come to. */
const pendingChildren = memoize((parent: Application): Set<string> => {
  const reached = new Set(
    runningOperation(parent)?.resources.filter(isApplication).map(namespacedName),
  );
  const differing = parent.data.resources.filter(
    each => isApplication(each) && each.sync === 'OutOfSync',
  );
  return new Set(differing.map(namespacedName).filter(child => !reached.has(child)));
});

/** The children that it is waiting for now, and the others whose health is part of its own. */
export function childWaits(view: View, app: Application, cluster: string): Wait[] {
  const awaited = awaitedChildren(view, app, cluster);
  const children = app.data.resources.filter(
    each => isApplication(each) && !each.hook && !each.extraneous,
  );
  if (children.length === 0 || app.deletedAt !== undefined || !gatesWaves(view, app))
    return awaited;
  // An Application may apply itself or its own parent, which is no deadlock.
  const skipped = new Set([
    ...awaited.map(({ ref }) => ref),
    ...selfAndAncestors(view, app).map(refOf),
  ]);
  const checked = children
    // These wait for the parent.
    .filter(child => !runningOperation(app) || !pendingChildren(app).has(namespacedName(child)))
    .map((child): Wait => ({ ref: refOf({ ...child, cluster }), via: 'child-health' }));
  return [...awaited, ...checked.filter(({ ref }) => !skipped.has(ref))];
}

function parentsOf(view: View, { cluster, namespace, name }: Application): Application[] {
  return view.list(parentsKey(cluster, namespace, name), APPLICATION);
}

function selfAndAncestors(view: View, app: Application): Application[] {
  const found = new Set([app]);
  for (const each of found) parentsOf(view, each).forEach(parent => found.add(parent));
  return [...found];
}

/** The children that a sync or a deletion is waiting for. */
function awaitedChildren(view: View, app: Application, cluster: string): Wait[] {
  const deleting = app.deletedAt !== undefined;
  const operation = runningOperation(app);
  const awaited = awaitedBy(operation);
  if (!deleting && (!awaited || awaited.until === 'completion')) return [];
  const waitsForChildren = deleting || (awaited && isApplication(awaited)) || gatesWaves(view, app);
  const candidates = deleting
    ? app.data.resources
    : operation?.resources.filter(({ phase }) => phase !== 'Succeeded');
  return (waitsForChildren ? (candidates ?? []) : [])
    .filter(isApplication)
    .flatMap(({ namespace, name }) => view.get(APPLICATION, cluster, namespace, name) ?? [])
    .filter(
      child =>
        child.key !== app.key && (child.deletedAt !== undefined || (!deleting && !isDone(child))),
    )
    .map(child => ({ ref: refOf(child), via: 'child' }));
}

/** The parent whose sync is waiting at an earlier wave, with a change for this Application still to come. */
export function waveWaits(view: View, app: Application): Wait[] {
  return parentsOf(view, app)
    .filter(parent => parent.key !== app.key && runningOperation(parent))
    .filter(parent => pendingChildren(parent).has(namespacedName(app)))
    .map(parent => ({ ref: refOf(parent), via: 'wave' }));
}

const stepsByName = memoize(
  (set: ApplicationSet) => new Map(set.data.steps.map(each => [each.application, each])),
);

/** Its place in a RollingSync, whose Applications look as if they were synced by hand. */
export function rollingStep(
  view: View,
  app: Application,
): { set: ApplicationSet; step: number; status?: string; at?: number } | undefined {
  const set = generatorOf(view, app);
  const entry = set && stepsByName(set).get(app.name);
  return entry && { ...entry, set };
}

/** A RollingSync waits for the Applications of its present step, and those of later steps wait for it. */
export function describeApplicationSet(set: ApplicationSet): ReleaseDescription | undefined {
  if (set.data.steps.length === 0) return undefined;
  const steps = set.data.steps.map(({ application, step, status }) => ({
    ref: refOf(idOf(APPLICATION, set.cluster, set.namespace, application)),
    rank: step,
    status,
  }));
  return {
    destination: { cluster: set.cluster, namespace: set.namespace },
    members: [],
    controller: { word: 'RollingSync', says: 'waiting' },
    attempt: { phase: 'running', revisions: [], applied: [] },
    revision: {},
    problems: [],
    waits: steps
      .filter(({ status }) => status === 'Pending' || status === 'Progressing')
      .map(({ ref }) => ({ ref, via: 'child' })),
    edges: rankEdges(refOf(set), steps, {
      origin: 'step',
      enforced: true,
      why: `The ApplicationSet ${set.name} syncs them step by step, and waits for each to be healthy.`,
    }),
    actions: [],
    deletion: 'together',
  };
}

/** A Pod that lacks an object of a later wave, or of a later phase than its hook, is a deadlock. */
export function laterWaveNeed(
  release: Release,
  problem: Problem,
): { dependant: Member; missing: Member } | undefined {
  if (problem.status !== 'failing') return undefined;
  const byKey = new Map(release.members.map(member => [objectKey(member), member]));
  const [dependant, ...deeper] = problem.path.map(id => byKey.get(objectKey(id)));
  const missing = deeper.find(Boolean);
  if (!dependant || !missing || problem.reason.category !== 'missing-object') return undefined;
  if (!dependant.hook && (missing.wave ?? 0) <= (dependant.wave ?? 0)) return undefined;
  return { dependant, missing };
}

/** How to end the deadlock that `laterWaveNeed` has found. */
export function moveEarlierAdvice(missing: Member, dependant: Member): string {
  const place = dependant.hook
    ? 'a hook that runs before this one'
    : `wave ${dependant.wave ?? 0} or earlier`;
  return `Move ${named(missing)} to ${place}.`;
}

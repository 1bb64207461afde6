import { isDeepStrictEqual } from 'node:util';
import {
  afterGrace,
  conditionIs,
  DELAYS_APPLY,
  idOf,
  inProgress,
  isKind,
  judgingWith,
  latest,
  listCommand,
  listed,
  named,
  objectKey,
  refOf,
  reported,
  unseenProblem,
  type Condition,
  type GraphEdge,
  type Lookup,
  type ObjectId,
  type ObjectRecord,
  type ToolProblem,
  type View,
  type Wait,
} from '../../extension';
import {
  HELM_RELEASE,
  isFluxRelease,
  KUSTOMIZATION,
  type Dependency,
  type FluxRelease,
  type Kustomization,
} from './kinds';
import { FLUX_REASONS } from './reasons';
import { isReady } from './reconciled';

function dependencyIds(release: FluxRelease): ObjectId[] {
  return release.data.dependsOn.map(({ namespace, name }) =>
    idOf(release, release.cluster, namespace, name),
  );
}

export function dependencyEdges(release: FluxRelease): GraphEdge[] {
  return dependencyIds(release).map(dependency => ({
    from: refOf(dependency),
    to: refOf(release),
    origin: 'depends-on',
    enforced: true,
    why: `${release.name} names ${dependency.name} in dependsOn, so Flux waits until that is Ready.`,
  }));
}

export function dependencyComplaint(release: ObjectRecord): Condition | undefined {
  const notReady = conditionIs(release, 'Ready', 'False');
  return notReady?.reason === 'DependencyNotReady' ? notReady : undefined;
}

/** What a Flux release's dependsOn names, and is known not to exist. */
export function absentDependencies(view: View, release: ObjectRecord | undefined): ObjectId[] {
  if (!release || !isFluxRelease(release)) return [];
  const isNew = !view.passed((release.createdAt ?? 0) + view.settings.grace.creation);
  return isNew
    ? []
    : dependencyIds(release as FluxRelease).filter(
        id => findDependency(view, release, id).state === 'missing',
      );
}

function findDependency(
  view: View,
  release: ObjectRecord,
  id: ObjectId,
): Lookup<FluxRelease['data']> {
  const complaint = dependencyComplaint(release);
  const isReported = names(complaint, id) && complaint?.message?.includes('not found');
  return view.findReported(id, isReported);
}

/** The release of the other Flux kind that a dependency was probably meant to name. */
export function wrongKindTwin(view: View, dependency: ObjectId): ObjectRecord | undefined {
  const other = dependency.kind === KUSTOMIZATION.kind ? HELM_RELEASE : KUSTOMIZATION;
  return view.get<unknown>(other, dependency.cluster, dependency.namespace, dependency.name);
}

/**
 * Flux's message names one dependency and may be stale, so each is judged itself. `revision` is the
 * source's, and `hasWork` says that the release has something new to apply.
 */
export function judgeDependencies(
  view: View,
  release: FluxRelease,
  { revision, hasWork }: { revision?: string; hasWork: boolean },
): { waits: Wait[]; problems: ToolProblem[] } {
  const complaint = dependencyComplaint(release);
  // Dependencies are checked as a run begins. One that is past that point is not waiting for them.
  const running = conditionIs(release, 'Ready', 'Unknown') !== undefined;
  const atTheGate = complaint !== undefined || (hasWork && !running);
  const problems: ToolProblem[] = [];
  const unmet: ObjectId[] = [];

  dependencyIds(release).forEach((id, index) => {
    const lookup = findDependency(view, release, id);
    if (lookup.state === 'missing') {
      problems.push(missingProblem(view, release, id, lookup.deletedAt));
    } else if (lookup.state === 'unseen') {
      if (complaint)
        problems.push({ ...unseenProblem(view, id, lookup.coverage), effect: DELAYS_APPLY });
    } else if (
      atTheGate &&
      !isMet(release, release.data.dependsOn[index], lookup.record, revision)
    ) {
      unmet.push(id);
    }
  });

  if (complaint && hasWork) {
    const summary =
      unmet.length > 0
        ? `It is waiting for ${listed(unmet.map(named))}.`
        : 'Its dependencies are ready, and it goes on at its next look, usually within 30 seconds.';
    problems.push(inProgress(FLUX_REASONS.WaitingForDependency, summary));
  }
  const byExpression = release.data.dependsOn.findIndex(
    each => each.hasReadyExpr && names(complaint, each),
  );
  if (complaint && byExpression >= 0) {
    problems.push(
      ...expressionProblem(view, release, dependencyIds(release)[byExpression], complaint),
    );
  }
  return { waits: unmet.map(id => ({ ref: refOf(id), via: 'dependency' })), problems };
}

function names(
  complaint: Condition | undefined,
  { namespace, name }: Pick<Dependency, 'namespace' | 'name'>,
): boolean {
  return complaint?.message?.includes(`'${namespace}/${name}'`) ?? false;
}

function isMet(
  release: FluxRelease,
  dependency: Dependency,
  record: ObjectRecord<FluxRelease['data']>,
  revision: string | undefined,
): boolean {
  // The user's own expression replaces Flux's rules, and only Flux evaluates it.
  if (dependency.hasReadyExpr) return !names(dependencyComplaint(release), dependency);
  const sharesSource =
    release.kind === KUSTOMIZATION.kind &&
    isDeepStrictEqual(release.data.source, record.data.source);
  return isReady(record) && !(sharesSource && revision && record.data.appliedRevision !== revision);
}

/** The dependency has finished, and the user's expression is still false of it. */
function expressionProblem(
  view: View,
  release: FluxRelease,
  id: ObjectId,
  complaint: Condition,
): ToolProblem[] {
  const dependency = view.byKey(objectKey(id));
  if (!dependency || !isReady(dependency) || !complaint.message?.includes('readyExpr')) return [];
  const problem: ToolProblem = {
    status: 'blocked',
    reason: FLUX_REASONS.ReadyExprFalse,
    summary: `${named(id)} is Ready, but the readyExpr that ${named(release)} has for it is false.`,
    advice:
      'Compare the expression with that release: it may ask for a version that has not been delivered.',
    path: [id],
    since: complaint.at,
    conditions: reported(release, complaint),
  };
  // A Kustomization's Ready is renewed by each run, so only a HelmRelease's tells when it finished.
  const finishedAt = isKind(id, HELM_RELEASE)
    ? conditionIs(dependency, 'Ready', 'True')?.at
    : (dependency as Kustomization).data.history[0]?.firstAt;
  return [
    afterGrace(
      judgingWith(view),
      { ...problem, grace: 'startup' },
      latest([complaint.at, finishedAt]),
    ),
  ];
}

function missingProblem(
  view: View,
  release: FluxRelease,
  id: ObjectId,
  deletedAt?: number,
): ToolProblem {
  const twin = wrongKindTwin(view, id);
  const complaint = dependencyComplaint(release);
  const problem: ToolProblem = {
    status: 'blocked',
    reason: twin ? FLUX_REASONS.DependencyWrongKind : FLUX_REASONS.DependencyMissing,
    summary: twin
      ? `${named(release)} depends on ${id.namespace}/${id.name}, which is a ${twin.kind}, but dependsOn finds only ${release.kind}s.`
      : `${named(release)} depends on ${named(id)}, which does not exist.`,
    advice: twin
      ? `Depend on a ${release.kind} instead, or take the entry out of dependsOn.`
      : `Take ${id.name} out of dependsOn, correct its name or namespace, or bring it back.`,
    command: twin ? undefined : listCommand(id),
    path: [id],
    since: complaint?.at,
    conditions: reported(release, complaint),
  };
  return afterGrace(
    judgingWith(view),
    { ...problem, grace: 'creation' },
    latest([release.createdAt, deletedAt]),
  );
}

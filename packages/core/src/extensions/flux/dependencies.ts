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
  problemOf,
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
import { MESSAGES } from './messages';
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
    why: `${release.name} names ${dependency.name} in dependsOn, so Flux waits until ${dependency.name} is Ready.`,
  }));
}

export function dependencyNotReady(release: ObjectRecord): Condition | undefined {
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
  const notReady = dependencyNotReady(release);
  const isReported =
    names(notReady, id) && MESSAGES.dependencyNotFound.test(notReady?.message ?? '');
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
  const notReady = dependencyNotReady(release);
  // Dependencies are checked as a run begins. One that is past that point is not waiting for them.
  const running = conditionIs(release, 'Ready', 'Unknown') !== undefined;
  const isChecking = notReady !== undefined || (hasWork && !running);
  const problems: ToolProblem[] = [];
  const unmet: ObjectId[] = [];

  dependencyIds(release).forEach((id, index) => {
    const lookup = findDependency(view, release, id);
    if (lookup.state === 'missing') {
      problems.push(missingProblem(view, release, id, lookup.deletedAt));
    } else if (lookup.state === 'unseen') {
      if (notReady)
        problems.push({ ...unseenProblem(view, id, lookup.coverage), effect: DELAYS_APPLY });
    } else if (
      isChecking &&
      !isMet(release, release.data.dependsOn[index], lookup.record, revision)
    ) {
      unmet.push(id);
    }
  });

  if (notReady && hasWork) {
    const summary =
      unmet.length > 0
        ? `Flux is waiting for ${listed(unmet.map(named))}.`
        : 'The dependencies are ready. Flux continues at its next check, usually within 30 seconds.';
    problems.push(inProgress(FLUX_REASONS.WaitingForDependency, summary));
  }
  const byExpression = release.data.dependsOn.findIndex(
    each => each.hasReadyExpr && names(notReady, each),
  );
  if (notReady && byExpression >= 0) {
    problems.push(
      ...expressionProblem(view, release, dependencyIds(release)[byExpression], notReady),
    );
  }
  return { waits: unmet.map(id => ({ ref: refOf(id), via: 'dependency' })), problems };
}

function names(
  notReady: Condition | undefined,
  { namespace, name }: Pick<Dependency, 'namespace' | 'name'>,
): boolean {
  return MESSAGES.dependency.exec(notReady?.message ?? '')?.[1] === `${namespace}/${name}`;
}

function isMet(
  release: FluxRelease,
  dependency: Dependency,
  record: ObjectRecord<FluxRelease['data']>,
  revision: string | undefined,
): boolean {
  // The user's own expression replaces Flux's rules, and only Flux evaluates it.
  if (dependency.hasReadyExpr) return !names(dependencyNotReady(release), dependency);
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
  notReady: Condition,
): ToolProblem[] {
  const dependency = view.byKey(objectKey(id));
  if (!dependency || !isReady(dependency) || !MESSAGES.readyExprFalse.test(notReady.message ?? ''))
    return [];
  const problem = problemOf(FLUX_REASONS.ReadyExprFalse, {
    summary: `${named(id)} is Ready, but the readyExpr that ${named(release)} has for it is false.`,

    path: [id],
    since: notReady.at,
    conditions: reported(release, notReady),
  });
  // A Kustomization's Ready is renewed by each run, so only a HelmRelease's tells when it finished.
  const finishedAt = isKind(id, HELM_RELEASE)
    ? conditionIs(dependency, 'Ready', 'True')?.at
    : (dependency as Kustomization).data.history[0]?.firstAt;
  return [afterGrace(judgingWith(view), problem, latest([notReady.at, finishedAt]))];
}

function missingProblem(
  view: View,
  release: FluxRelease,
  id: ObjectId,
  deletedAt?: number,
): ToolProblem {
  const twin = wrongKindTwin(view, id);
  const notReady = dependencyNotReady(release);
  const reason = twin ? FLUX_REASONS.DependencyWrongKind : FLUX_REASONS.DependencyMissing;
  const problem = problemOf(reason, {
    summary: twin
      ? `${named(release)} depends on ${id.namespace}/${id.name}, which is a ${twin.kind}, but dependsOn finds only ${release.kind}s.`
      : `${named(release)} depends on ${named(id)}, which does not exist.`,
    advice: twin
      ? `Depend on a ${release.kind} instead, or remove the entry from dependsOn.`
      : `Remove ${id.name} from dependsOn, correct its name or namespace, or restore that ${id.kind}.`,
    command: twin ? undefined : listCommand(id),
    path: [id],
    since: notReady?.at,
    conditions: reported(release, notReady),
  });
  return afterGrace(judgingWith(view), problem, latest([release.createdAt, deletedAt]));
}

// What a Kustomization and a HelmRelease have in common.
import {
  afterGrace,
  conditionIs,
  controllerProblem,
  earliest,
  findCondition,
  gist,
  idOf,
  judgingWith,
  lastClauses,
  named,
  present,
  problemOf,
  REASONS,
  reported,
  withCode,
  type ActionName,
  type Condition,
  type ControllerWord,
  type Member,
  type ObjectId,
  type ObjectName,
  type Release,
  type ToolProblem,
  type View,
} from '../../extension';
import { dependencyEdges, judgeDependencies } from './dependencies';
import type { FluxRelease, Source } from './kinds';
import { MESSAGES } from './messages';
import { FLUX_REASONS } from './reasons';
import { controllerOf, suspendedProblem, unansweredProblem } from './reconciled';
import type { SourceState } from './source';

const { AccessDenied, PruneFailed, StateError, UninstallFailed, ValuesError } = FLUX_REASONS;
const DELETION_FAILURES = [UninstallFailed, PruneFailed];
/** These have the same code in Flux. */
const KNOWN_FAILURES = [...DELETION_FAILURES, AccessDenied, StateError, ValuesError];

type Common = Pick<
  Release,
  'sources' | 'controller' | 'problems' | 'notes' | 'waits' | 'edges' | 'removedConfig' | 'actions'
>;

export interface Progress {
  source: SourceState;
  /** Its spec or its source has something that it has not applied. */
  hasWork: boolean;
  /** What its own last run shows. */
  outcome?: ToolProblem;
  /** Its source has a revision that it has not applied. */
  behind: boolean;
  /** When it should next have run by itself. */
  nextRunAt?: number;
  newRevisionAt?: number;
}

export function describeCommon(view: View, release: FluxRelease, progress: Progress): Common {
  const { source, hasWork, outcome } = progress;
  const common = {
    sources: source.chain,
    controller: reportedStatus(release),
    edges: dependencyEdges(release),
    removedConfig: release.data.removedConfig,
  };
  if (release.deletedAt !== undefined) {
    return {
      ...common,
      problems: present([outcome && DELETION_FAILURES.includes(outcome.reason) && outcome]),
      waits: [],
      actions: [],
    };
  }
  if (release.data.suspended) {
    return {
      ...common,
      problems: [{ ...suspendedProblem(release, progress.behind), action: 'resume' }],
      notes: outcome?.status === 'failing' ? [`Before it was suspended: ${outcome.summary}`] : [],
      waits: [],
      actions: ['resume'],
    };
  }

  const revision = source.chain[0]?.data.artifact?.revision;
  const dependencies = judgeDependencies(view, release, { revision, hasWork });
  const waiting = dependencies.waits.length > 0 || dependencies.problems.length > 0;
  const unattended =
    controllerProblem(view, release.cluster, controllerOf(release)) ??
    unansweredProblem(view, release, {
      ...progress,
      newRevisionAt: waiting ? undefined : progress.newRevisionAt,
    });
  const neverRan = release.conditions.length === 0;
  const stalled = conditionIs(release, 'Stalled', 'True') && release.kind === 'HelmRelease';
  return {
    ...common,
    problems: present([
      outcome?.status === 'failing' && outcome,
      unattended && (neverRan ? { ...unattended, status: 'blocked' as const } : unattended),
      ...dependencies.problems,
      ...source.problems,
      outcome?.status !== 'failing' &&
        !(outcome?.reason === FLUX_REASONS.DownloadFailed && source.problems.length > 0) &&
        outcome,
    ]),
    waits: dependencies.waits,
    actions: present<ActionName>(['reconcile', stalled && 'retry', 'suspend']),
  };
}

function reportedStatus(release: FluxRelease): ControllerWord {
  const ready = findCondition(release, 'Ready');
  const message = ready?.message;
  if (ready?.status === 'True') return { word: 'Ready', says: 'well', message };
  if (ready?.status !== 'False') return { word: 'Reconciling', says: 'waiting', message };
  const waiting = /^(DependencyNotReady|SourceNotReady|HealthCheckCanceled)$/.test(
    ready.reason ?? '',
  );
  return { word: ready.reason ?? 'Not ready', says: waiting ? 'waiting' : 'failed', message };
}

export function sourceOf({ chain }: SourceState, path?: string): Release['source'] {
  const origin: Source | undefined = chain.at(-1);
  return { url: origin?.data.url, ref: origin?.data.ref, path };
}

export function fluxMember(
  release: FluxRelease,
  cluster: string,
  { group, kind, namespace, name }: ObjectName,
  { expected, awaited }: { expected: boolean; awaited: boolean },
): Member {
  const toolJudges =
    awaited &&
    release.data.ownHealthKinds.some(own => own.group === group && [kind, ''].includes(own.kind));
  return { cluster, group, kind, namespace, name, expected, awaited, toolJudges };
}

/** For a failure of which nothing more is known than what Flux says. */
export function otherFailure(
  release: ObjectId,
  code: string,
  message: string | undefined,
): ToolProblem {
  const missing = missingInput(release, message ?? '');
  if (missing) return missing;
  const reason =
    KNOWN_FAILURES.find(known => known.code === code) ??
    withCode(FLUX_REASONS.ReconciliationFailed, code);
  return problemOf(reason, {
    summary: `${named(release)} cannot be reconciled (${code}): ${gist(message)}.`,
    action: 'reconcile',
  });
}

/** A Secret or ConfigMap with values, variables, keys or a kubeconfig, which the release names and Flux does not find. */
export function missingInput(release: ObjectId, message: string): ToolProblem | undefined {
  const [, resource, name] =
    MESSAGES.inputNotFound.exec(message) ?? MESSAGES.valuesNotFound.exec(message) ?? [];
  if (!resource) return undefined;
  const kind = resource.toLowerCase() === 'secret' ? 'Secret' : 'ConfigMap';
  const input = idOf({ group: '', kind }, release.cluster, release.namespace, name);
  return problemOf(REASONS[`${kind}Missing`], {
    summary: `${named(release)} cannot be reconciled because it reads ${named(input)}, which does not exist.`,
    advice: `Create that ${kind} in a release that comes before this one, or correct its name.`,
    path: [input],
  });
}

/** The source is ready, but source-controller does not serve its artifact, as while it restarts. */
export function downloadProblem(
  view: View,
  release: FluxRelease,
  ready: Condition,
): ToolProblem | undefined {
  const { reason, message = '' } = ready;
  const isSourceAtFault =
    MESSAGES.noArtifactYet.test(message) || MESSAGES.objectNotFound.test(message);
  if (reason !== 'ArtifactFailed' || isSourceAtFault) return undefined;
  const events = view.warnings(release).filter(({ data }) => data.reason === reason);
  const problem = problemOf(FLUX_REASONS.DownloadFailed, {
    summary: `${named(release)} cannot download its source from source-controller: ${lastClauses(message)}.`,
    action: 'reconcile',
    since: earliest([ready.at, events[0]?.data.firstAt]),
    shared: { type: 'controller', name: 'source-controller' },
    conditions: reported(release, ready),
  });
  return afterGrace(judgingWith(view), problem);
}

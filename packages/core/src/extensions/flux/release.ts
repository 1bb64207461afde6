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
import { FLUX_REASONS } from './reasons';
import { controllerOf, suspendedProblem, unansweredProblem } from './reconciled';
import type { SourceState } from './source';

const DELETION_FAILURES = [FLUX_REASONS.UninstallFailed, FLUX_REASONS.PruneFailed];

type Common = Pick<
  Release,
  'sources' | 'word' | 'problems' | 'notes' | 'waits' | 'edges' | 'actions'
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
    word: wordOf(release),
    edges: dependencyEdges(release),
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
  const neglect =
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
      neglect && (neverRan ? { ...neglect, status: 'blocked' as const } : neglect),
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

function wordOf(release: FluxRelease): ControllerWord {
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
  reason: string,
  message: string | undefined,
): ToolProblem {
  const lacking = lackingInput(release, message ?? '');
  if (lacking) return lacking;
  return {
    status: 'failing',
    reason:
      DELETION_FAILURES.find(({ code }) => code === reason) ??
      withCode(FLUX_REASONS.ReconciliationFailed, reason),
    summary: `${named(release)} cannot be reconciled (${reason}): ${gist(message)}.`,
    advice: 'Correct what the message names, then reconcile it.',
    action: 'reconcile',
    path: [],
  };
}

/** A Secret or ConfigMap with values, variables, keys or a kubeconfig, which the release names and Flux does not find. */
export function lackingInput(release: ObjectId, message: string): ToolProblem | undefined {
  const [, word, name] =
    /\b(secret|configmap)s? "([^"]+)" not found/i.exec(message) ??
    /could not find (Secret|ConfigMap) '[^/']+\/([^']+)'/.exec(message) ??
    [];
  if (!word) return undefined;
  const kind = word.toLowerCase() === 'secret' ? 'Secret' : 'ConfigMap';
  const input = idOf({ group: '', kind }, release.cluster, release.namespace, name);
  return {
    status: 'failing',
    reason: REASONS[`${kind}Missing`],
    summary: `${named(release)} cannot be reconciled because it reads ${named(input)}, which does not exist.`,
    advice: `Create that ${kind} in a release that comes before this one, or correct its name.`,
    path: [input],
  };
}

/** The source looks well, but source-controller does not hand out its artifact, as while it restarts. */
export function downloadProblem(
  view: View,
  release: FluxRelease,
  ready: Condition,
): ToolProblem | undefined {
  if (
    ready.reason !== 'ArtifactFailed' ||
    /artifact not found,|not ready|" not found/.test(ready.message ?? '')
  )
    return undefined;
  const events = view.warnings(release).filter(({ data }) => data.reason === ready.reason);
  return afterGrace(judgingWith(view), {
    status: 'outdated',
    reason: FLUX_REASONS.DownloadFailed,
    summary: `${named(release)} cannot download its source from source-controller: ${lastClauses(ready.message ?? '')}.`,
    advice:
      'Check that source-controller runs and that no network policy keeps the other controllers from it. Then reconcile the source.',
    action: 'reconcile',
    path: [],
    since: earliest([ready.at, events[0]?.data.firstAt]),
    shared: { type: 'controller', name: 'source-controller' },
    conditions: reported(release, ready),
    grace: 'source',
  });
}

// What sources, Kustomizations and HelmReleases say in the same way.
import {
  conditionIs,
  findCondition,
  latest,
  MINUTE,
  named,
  problemOf,
  REASONS,
  reported,
  SECOND,
  sinceWords,
  type Condition,
  type ObjectRecord,
  type ToolProblem,
  type View,
} from '../../extension';
import { fluxCommand, fluxLogsCommand } from './commands';
import { FLUX_ANNOTATIONS, type ReconciledData } from './kinds';

type Reconciled = ObjectRecord<ReconciledData>;

const MIN_ANSWER_TIMEOUT = 10 * MINUTE;
const MAX_ANSWER_TIMEOUT = 120 * MINUTE;
const MAX_JITTER = 1.1;
const RUN_SLACK = 15 * SECOND;

export function controllerOf({ kind }: { kind: string }): string {
  if (kind === 'Kustomization') return 'kustomize-controller';
  return kind === 'HelmRelease' ? 'helm-controller' : 'source-controller';
}

/** Ready as a dependant or a health check sees it. */
export function isReady(record: ObjectRecord): boolean {
  return conditionIs(record, 'Ready', 'True') !== undefined && isFinished(record);
}

function isFinished({ generation, observedGeneration }: ObjectRecord): boolean {
  return (
    generation === undefined ||
    observedGeneration === undefined ||
    observedGeneration === generation
  );
}

/** A lagging `status.observedGeneration` alone only means "not done": the conditions tell if it was seen. */
export function isUnseenSpec(record: ObjectRecord): boolean {
  const { generation = 0, conditions } = record;
  if (conditions.length === 0) return true;
  return (
    !isFinished(record) && conditions.every(each => (each.observedGeneration ?? 0) < generation)
  );
}

/** A condition stays while the controller works on the next generation. */
export function isOfEarlierSpec(record: ObjectRecord, { observedGeneration }: Condition): boolean {
  return !isFinished(record) && (observedGeneration ?? Infinity) < (record.generation ?? 0);
}

/** When it last ran because somebody asked it to. */
export function handledRequestAt({ data }: Reconciled): number | undefined {
  return requestTime(data.handledRequest ?? '');
}

/** The latest that its next run can be, after some moment. The controllers add jitter to intervals. */
export function nextRunBy({ data }: Reconciled, after: number): number {
  return after + data.interval * MAX_JITTER + RUN_SLACK;
}

/** How long an object may go without an answer. A change wakes its controller, whatever its interval. */
function answerTimeout({ data }: Reconciled): number {
  return (
    Math.min(Math.max(3 * data.interval, MIN_ANSWER_TIMEOUT), MAX_ANSWER_TIMEOUT) + data.timeout
  );
}

function editedAt(record: Reconciled): number | undefined {
  const edits = record.managers.filter(({ subresource }) => subresource !== 'status');
  return latest(edits.map(({ at }) => at));
}

/** The annotation may hold any text. The CLI writes RFC 3339, and the docs use `date +%s`. */
function requestTime(text: string): number | undefined {
  if (/^\d{10}$/.test(text)) return Number(text) * SECOND;
  const [, date, time, zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)[T ]([\d:.]+) ?(Z|[+-]\d\d:?\d\d)?/.exec(text) ?? [];
  return Date.parse(`${date}T${time}${zone}`) || undefined;
}

/** What its controller has left undone, if anything, and since when. */
function openRequest(
  record: Reconciled,
  nextRunAt?: number,
): { what: string; since?: number } | undefined {
  if (isUnseenSpec(record)) {
    const createdAt = record.conditions.length === 0 ? record.createdAt : undefined;
    return {
      what: 'has not reconciled a spec change of',
      since: editedAt(record) ?? createdAt ?? nextRunAt,
    };
  }
  const requested = record.annotations[FLUX_ANNOTATIONS.requestedAt];
  if (requested && requested !== record.data.handledRequest) {
    return {
      what: 'has not answered a request to reconcile',
      since: requestTime(requested) ?? editedAt(record),
    };
  }
  const running = conditionIs(record, 'Reconciling', 'True');
  const ready = findCondition(record, 'Ready');
  if (running?.reason !== 'Progressing' || ready?.status !== 'Unknown') return undefined;
  return { what: 'has not finished reconciling', since: latest([running.at, ready.at]) };
}

export function unansweredProblem(
  view: View,
  record: Reconciled,
  known: { nextRunAt?: number; newRevisionAt?: number } = {},
): ToolProblem | undefined {
  if (record.data.suspended) return undefined;
  const open =
    openRequest(record, known.nextRunAt) ??
    (known.newRevisionAt === undefined
      ? undefined
      : { what: 'has not applied a new revision to', since: known.newRevisionAt });
  const since = open?.since;
  if (!open || since === undefined || !view.passed(since + answerTimeout(record))) return undefined;
  const controller = controllerOf(record);
  return problemOf(REASONS.ReconcileUnanswered, {
    status: 'outdated',
    summary: `Flux ${open.what} ${named(record)}${sinceWords(since)}, so its status is old and no new change is deployed.`,
    advice: `Read the log of ${controller}. If the controller hangs, restart it. If it is sharded, check that a shard selects this object.`,
    command: fluxLogsCommand(record),

    since,
    conditions: reported(record, findCondition(record, 'Ready')),
  });
}

export function suspendedProblem(record: Reconciled, behind = false): ToolProblem {
  return problemOf(REASONS.Suspended, {
    summary: `${named(record)} is suspended${behind ? ' and behind the newest revision' : ''}. Flux applies no change until it is resumed.`,
    advice: 'Resume it when the reason for suspending it is gone.',
    command: fluxCommand('resume', record),

    since: editedAt(record),
  });
}

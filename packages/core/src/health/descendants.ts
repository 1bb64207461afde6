// An operator's resource is as healthy as what it makes, whatever its own status says.
import { lastStatusAt } from '../kinds/managers';
import { POD, staysRunning, type Pod } from '../kinds/pods';
import { isLongRunning, isWorkload } from '../kinds/workloads';
import type { Impact } from '../model';
import type { Kinds } from '../store/Kinds';
import { isKind, type GroupKind, type ObjectRecord } from '../store/record';
import { latest } from '../util/collections';
import { named } from '../util/words';
import type { Custom } from './conventions';
import { conditionProblem, judgeCustom } from './custom';
import { afterGrace, withOwnGrace, type Judging } from './Judging';
import { countServing, isLive, podProblems } from './pod';
import { problemOf, sumReplicas, under, type Health, type Problem, type Replicas } from './Problem';
import { REASONS } from './reasons';
import { unseenProblem } from './unseen';

const MAX_VISITED = 1000;

/** These are passed in, because they lead back to this file. */
interface Judges {
  judgeObject(judging: Judging, record: ObjectRecord): Health;
  isJudgedByConvention(kinds: Kinds, kind: GroupKind): boolean;
}

interface Walk extends Judges {
  visited: Set<string>;
  /** Of each long-running workload, and each group of bare Pods. */
  replicas: Replicas[];
  notChecked: string[];
}

/** Whether a fault in an object's own status counts. */
type Counts = (problem: Problem) => boolean;

/** Follows owner references, `status.inventory` and Crossplane's references to the deepest fault. */
export function judgeWithDescendants(judging: Judging, root: Custom, judges: Judges): Health {
  const walk: Walk = { ...judges, visited: new Set([root.key]), replicas: [], notChecked: [] };
  const problems = visit(walk, judging, root, () => true);
  const total = sumReplicas(walk.replicas);
  const replicas = total?.wanted ? total : undefined;
  return {
    problems: problems.map(problem => ({ ...problem, impact: impactAmong(replicas, problem) })),
    replicas,
    notChecked: walk.notChecked,
  };
}

/** Where the resource runs Pods, they tell whether it is down. */
function impactAmong(
  replicas: Replicas | undefined,
  { reason, impact }: Problem,
): Impact | undefined {
  if (!replicas || reason === REASONS.ConditionFailing) return impact;
  if (replicas.ready === 0) return 'down';
  return impact === 'down' ? 'degraded' : impact;
}

function visit(
  walk: Walk,
  judging: Judging,
  object: Custom,
  counts: Counts,
  explains: Counts = () => false,
): Problem[] {
  const own = judgeCustom(judging, object).problems.filter(counts);
  const failure = own.find(isFailing);
  // An owned Job, Backup or Revision may have failed long ago. It counts only as the cause of a failure above it.
  const ownedCounts: Counts = failure
    ? ({ since = Infinity }) => since >= (failure.since ?? 0) - judging.grace.startup
    : explains;
  const children = judging.view.owned(object).filter(each => each.deletedAt === undefined);
  const { records, problems: absent } = lookUpReferences(walk, judging, object);
  const below = [
    ...records.flatMap(each => {
      const problems = visitChild(walk, judging, each, counts, ownedCounts);
      return object.namespace && object.namespace !== each.namespace
        ? problems.map(withoutOutput)
        : problems;
    }),
    ...children
      .filter(each => !isKind(each, POD) && (isWorkload(each) || judging.view.kinds.isCustom(each)))
      .flatMap(each => visitChild(walk, judging, each, ownedCounts, ownedCounts)),
    ...barePodProblems(
      walk,
      judging,
      children.filter(each => isKind(each, POD)) as Pod[],
      own.length > 0,
    ),
    ...absent.filter(counts),
  ];

  const conditions = own.flatMap(problem => problem.conditions ?? []);
  const deeper = under(object, below).map(problem => ({
    ...problem,
    conditions: [...(problem.conditions ?? []), ...conditions],
  }));
  const problems = below.some(isFailing) ? deeper : [...own, ...deeper];
  const listed = conditionProblem(judging, object);
  if (!listed || !counts(listed)) return problems;
  const [{ condition: row }] = listed.conditions!;
  const isSame = conditions.some(
    ({ condition }) => condition === row || (row.message && condition.message === row.message),
  );
  if (!isSame) return [...problems, listed];
  // The table knows more about the same fault.
  return problems.map(problem => ({
    ...problem,
    impact: listed.impact,
    advice: own.includes(problem) ? listed.advice : problem.advice,
  }));
}

function visitChild(
  walk: Walk,
  judging: Judging,
  child: ObjectRecord,
  counts: Counts,
  explains: Counts,
): Problem[] {
  const { kinds } = judging.view;
  if (walk.visited.has(child.key) || walk.visited.size >= MAX_VISITED || kinds.isRelease(child))
    return [];
  walk.visited.add(child.key);
  if (walk.isJudgedByConvention(kinds, child)) {
    return visit(walk, withOwnGrace(judging, child), child as Custom, counts, explains).filter(
      isDecisive,
    );
  }
  const { problems, replicas, scheduled } = walk.judgeObject(judging, child);
  if (scheduled) return [];
  if (!replicas) return problems.filter(problem => isFailing(problem) && counts(problem));
  walk.replicas.push(replicas);
  // An old revision that is scaled to zero keeps the status with which it failed.
  return replicas.wanted > 0 ? problems.filter(isFailing) : [];
}

/** A Pod that runs once is free to fail while its owner says that it is healthy. */
function barePodProblems(walk: Walk, judging: Judging, pods: Pod[], withRuns: boolean): Problem[] {
  const live = pods.filter(isLive);
  const servers = live.filter(staysRunning);
  walk.replicas.push({ ready: countServing(judging, servers), wanted: servers.length });
  return podProblems(judging, withRuns ? live : servers).filter(isFailing);
}

function lookUpReferences(
  walk: Walk,
  judging: Judging,
  object: Custom,
): { records: ObjectRecord[]; problems: Problem[] } {
  const { view } = judging;
  const { applied = [], composed = [] } = object.data;
  const records: ObjectRecord[] = [];
  const problems: Problem[] = [];
  for (const name of [...applied, ...composed]) {
    const id = { ...name, cluster: object.cluster };
    if (view.kinds.isCustom(id)) view.want(id.cluster, id);
    const lookup = view.find(id);
    if (lookup.state === 'found') {
      if (lookup.record.deletedAt === undefined) records.push(lookup.record);
    } else if (lookup.state === 'unseen') {
      // A kind that is only now being read may hold a fault, so success must wait for it.
      if (lookup.coverage.state === 'pending')
        problems.push(unseenProblem(view, id, lookup.coverage));
      else walk.notChecked.push(id.kind);
    } else if (applied.includes(name) && isLongRunning(id)) {
      const problem = problemOf(REASONS.ObjectMissing, {
        summary: `${named(id)} was applied by ${named(object)} but is no longer there.`,
        advice: `Find out who deleted it. ${named(object)} should create it again when it next reconciles.`,
        path: [id],
        impact: 'down',
        grace: 'creation',
      });
      const from = latest([lookup.deletedAt, lastStatusAt(object.managers), object.createdAt]);
      problems.push(afterGrace(judging, problem, from));
    }
  }
  return { records, problems };
}

/** Whoever may read an object's logs can often edit it too, and so make it refer to another team's namespace. */
function withoutOutput(problem: Problem): Problem {
  return { ...problem, logs: undefined, events: undefined, conditions: undefined };
}

function isFailing({ status }: Problem): boolean {
  return status === 'failing';
}

/** Progress further down is the operator's business. */
function isDecisive(problem: Problem): boolean {
  return isFailing(problem) || problem.status === 'unknown';
}

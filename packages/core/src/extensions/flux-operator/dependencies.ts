import {
  afterGrace,
  findCondition,
  formatRef,
  gist,
  idOf,
  judgeObject,
  judgingWith,
  named,
  problemOf,
  REASONS,
  reported,
  type Condition,
  type GraphEdge,
  type ObjectId,
  type ObjectRecord,
  type Problem,
  type View,
  type Wait,
} from '../../extension';
import type { Dependency, ResourceSet } from './kinds';
import { UNMET_DEPENDENCY } from './messages';
import { FLUX_OPERATOR_REASONS } from './reasons';

function idIn({ cluster }: ResourceSet, dependency: Dependency): ObjectId {
  return idOf(dependency, cluster, dependency.namespace, dependency.name);
}

/** It may depend on an object of any kind. Only releases are in the graph. */
export function dependencyEdges({ kinds }: View, set: ResourceSet): GraphEdge[] {
  return set.data.dependsOn
    .filter(dependency => kinds.isRelease(dependency))
    .map(dependency => ({
      from: kinds.releaseRef(idIn(set, dependency)),
      to: kinds.releaseRef(set),
      origin: 'depends-on',
      enforced: dependency.mustBeReady,
      why: `${set.name} names ${dependency.name} in dependsOn, so Flux Operator waits until that ${dependency.mustBeReady ? 'is ready' : 'exists'}.`,
    }));
}

export function isNotReady(record: ObjectRecord): boolean {
  return (findCondition(record, 'Ready')?.status ?? 'True') !== 'True';
}

/** The operator stops at the first dependency that is not met, and names it in `complaint`. */
export function judgeDependency(
  view: View,
  set: ResourceSet,
  complaint: Condition,
): { problem: Problem; wait?: Wait } {
  const { message = '' } = complaint;
  const unmet = UNMET_DEPENDENCY.exec(message)?.[1];
  const dependency = set.data.dependsOn.find(each => formatRef(each) === unmet);
  const id = dependency && idIn(set, dependency);
  const lookup = id && view.find(id);
  const record = lookup?.state === 'found' ? lookup.record : undefined;

  if (record && view.kinds.isRelease(record) && (isNotReady(record) || !dependency?.hasReadyExpr)) {
    const summary = `It is waiting for ${named(record)}.`;
    const wait: Wait = { ref: view.kinds.releaseRef(record), via: 'dependency' };
    return { problem: problemOf(REASONS.ResourceReconciling, { summary }), wait };
  }
  const judging = judgingWith(view);
  const fault =
    record && judgeObject(judging, record).problems.find(each => each.status === 'failing');
  if (fault) return { problem: { ...fault, status: 'blocked' } };
  const problem = problemOf(FLUX_OPERATOR_REASONS.DependencyNotReady, {
    summary: `${named(set)} is waiting for ${id ? named(id) : 'a dependency'}: ${gist(message)}.`,
    path: id ? [id] : [],
    since: complaint.at,
    grace: lookup?.state === 'missing' ? 'creation' : 'startup',
    conditions: reported(set, complaint),
  });
  return { problem: afterGrace(judging, problem) };
}

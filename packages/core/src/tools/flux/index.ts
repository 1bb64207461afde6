import type { ToolHistoryEntry } from '../../model';
import { isKind, refOf } from '../../store/record';
import { isoTime, named } from '../../util/words';
import { kubectl } from '../../workloads/kubectl';
import { isKept } from '../helm/members';
import type { Tool } from '../Release';
import { describeHelmRelease } from './helmRelease';
import { helmActionEnd } from './helmReleaseAttempt';
import {
  FLUX_ANNOTATIONS,
  HELM_RELEASE,
  isFluxRelease,
  KUSTOMIZATION,
  type HelmRelease,
  type HelmSnapshot,
  type Kustomization,
} from './kinds';
import { describeKustomization } from './kustomization';
import { fluxCommand } from './commands';

function snapshotOutcome({ status = '', action }: HelmSnapshot): ToolHistoryEntry['outcome'] {
  if (status === 'failed') return 'failed';
  if (status.startsWith('pending')) return 'running';
  return action === 'rollback' ? 'rolled-back' : 'succeeded';
}

export const flux: Tool = {
  name: 'flux',
  isRelease: isFluxRelease,
  releasesOf: record => (isFluxRelease(record) ? [refOf(record)] : []),
  describe(view, { cluster, kind, namespace, name }) {
    if (kind === KUSTOMIZATION.kind) {
      const record = view.get(KUSTOMIZATION, cluster, namespace, name);
      return record && describeKustomization(view, record);
    }
    const record =
      kind === HELM_RELEASE.kind ? view.get(HELM_RELEASE, cluster, namespace, name) : undefined;
    return record && describeHelmRelease(view, record);
  },
  history(_, { record }) {
    if (record && isKind(record, KUSTOMIZATION)) {
      return (record as Kustomization).data.history.map(({ revision = '', result, firstAt }) => ({
        revision,
        outcome: result === 'ReconciliationSucceeded' ? 'succeeded' : 'failed',
        at: isoTime(firstAt),
        description: result === 'ReconciliationSucceeded' ? undefined : result,
      }));
    }
    return (record as HelmRelease).data.history.map(snapshot => ({
      revision: snapshot.chartVersion ?? '',
      outcome: snapshotOutcome(snapshot),
      at: isoTime(snapshot.at),
      description: `Helm revision ${snapshot.version}`,
    }));
  },
  spares: record =>
    isKept(record) ||
    [record.annotations, record.labels].some(marks => marks[FLUX_ANNOTATIONS.prune] === 'disabled'),
  deletionOrderAdvice: (first, last) =>
    `Remove ${named(first)} first, in a change of its own, and ${named(last)} only once that has gone. Nothing orders Flux’s deletions, not even dependsOn.`,
  removeCommand: ({ id }) => kubectl('delete', id),
  reapply: ({ id }) =>
    isKind(id, KUSTOMIZATION)
      ? {
          advice: 'Reconcile to have it made again now.',
          command: fluxCommand('reconcile', id),
          action: 'reconcile',
        }
      : {
          advice:
            'Force an upgrade to have it made again: without drift detection, Flux never does.',
          command: fluxCommand('reconcile', id, '--force'),
        },
  blindSpotAdvice({ id, record }) {
    if (!isKind(id, KUSTOMIZATION)) {
      return 'Flux never looks at the workloads after an upgrade, though driftDetection.mode: enabled makes deleted ones again.';
    }
    return (record as Kustomization).data.wait
      ? 'Flux will notice only at its next run.'
      : 'Name the workload in spec.healthChecks if others should wait for it.';
  },
  refine({ record, attempt }, problem) {
    const isQueued =
      attempt.phase === 'pending' &&
      record &&
      isKind(record, HELM_RELEASE) &&
      helmActionEnd(record as HelmRelease);
    if (!isQueued || !attempt.waitingFor || problem.routine || problem.status === 'healthy')
      return problem;
    return {
      ...problem,
      advice: `${attempt.waitingFor} If that is the fix, Flux deploys it then without help. A rollback in Git would wait just as long.`,
    };
  },
  finalizers: /^finalizers\.fluxcd\.io$/,
};

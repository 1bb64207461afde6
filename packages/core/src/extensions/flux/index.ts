import {
  isKind,
  isoTime,
  isRoutine,
  named,
  releaseKind,
  type Extension,
  type Tool,
} from '../../extension';
import { annotatedObjects, HELM_KIND, helmClaimKey, isKept } from '../helm';
import { FLUX_ACTIONS } from './actions';
import { fluxCheckout } from './checkout';
import { fluxCommand } from './commands';
import { fluxDestination, HELM_RELEASE_LABEL } from './destination';
import { differsFromSource } from './drift';
import { describeHelmRelease } from './helmRelease';
import { helmActionEnd } from './helmReleaseAttempt';
import {
  FLUX_ANNOTATIONS,
  FLUX_KINDS,
  HELM_RELEASE,
  KUSTOMIZATION,
  type HelmRelease,
  type Kustomization,
} from './kinds';
import { describeKustomization } from './kustomization';
import { fluxOrigin, snapshotOutcome } from './origin';
import { FLUX_REASONS } from './reasons';
import { orderAdvice } from './orderAdvice';
import { dependencyMissing } from './rules/dependencyMissing';
import { dependencyWrongKind } from './rules/dependencyWrongKind';
import { missingWait } from './rules/missingWait';
import { needlessWait } from './rules/needlessWait';
import { staleArtifact } from './rules/staleArtifact';
import { stuckReconcile } from './rules/stuckReconcile';
import { waitHoldsFix } from './rules/waitHoldsFix';

const tool: Tool = {
  name: 'flux',
  title: 'Flux',
  releases: [
    releaseKind(KUSTOMIZATION, describeKustomization),
    releaseKind(HELM_RELEASE, describeHelmRelease),
  ],
  actions: FLUX_ACTIONS,
  checkout: fluxCheckout,
  orderAdvice,
  annotations: Object.values(FLUX_ANNOTATIONS),
  managers: /^(kustomize-controller|flux|gotk-)/,

  hasAdopted: (view, { id }) =>
    id.kind === HELM_KIND &&
    (annotatedObjects(view, id).some(({ labels }) => HELM_RELEASE_LABEL in labels) ||
      view
        .list(helmClaimKey(id.namespace, id.name), HELM_RELEASE)
        .some(owner => fluxDestination(view, owner, id.namespace).cluster === id.cluster)),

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
  origin: fluxOrigin,
  keepsOnDeletion: record =>
    isKept(record) ||
    [record.annotations, record.labels].some(marks => marks[FLUX_ANNOTATIONS.prune] === 'disabled'),
  deletionOrderAdvice: (first, last) =>
    `Remove ${named(first)} first, in a change of its own. Remove ${named(last)} only after that deletion has finished. Flux deletes in no fixed order, even with dependsOn.`,
  differsFromSource,
  reapply: ({ id }) =>
    isKind(id, KUSTOMIZATION)
      ? {
          advice: 'Reconcile the Kustomization to apply its manifests again now.',
          command: fluxCommand('reconcile', id),
          action: 'reconcile',
        }
      : {
          advice:
            'Force an upgrade to apply the chart again. Without drift detection, Flux does not do that by itself.',
          command: fluxCommand('reconcile', id, '--force'),
        },
  falseSuccessAdvice({ id, record }) {
    if (!isKind(id, KUSTOMIZATION)) {
      return 'Flux does not check the workloads after an upgrade has finished. With driftDetection.mode: enabled, it recreates deleted ones.';
    }
    return (record as Kustomization).data.wait
      ? 'Flux will notice only at its next run.'
      : 'Name the workload in spec.healthChecks if other releases should wait for it.';
  },
  refine({ record, attempt }, problem) {
    const isQueued =
      attempt.phase === 'pending' &&
      record &&
      isKind(record, HELM_RELEASE) &&
      helmActionEnd(record as HelmRelease);
    if (!isQueued || !attempt.waitingFor || isRoutine(problem) || problem.status === 'healthy')
      return problem;
    return {
      ...problem,
      advice: `${attempt.waitingFor} If that is the fix, Flux then deploys it by itself. A rollback in Git would wait just as long.`,
    };
  },
  finalizers: /^finalizers\.fluxcd\.io$/,
};

const flux: Extension = {
  name: 'flux',
  tools: [tool],
  kinds: FLUX_KINDS,
  rules: [
    needlessWait,
    missingWait,
    waitHoldsFix,
    dependencyWrongKind,
    dependencyMissing,
    staleArtifact,
    stuckReconcile,
  ],
  reasons: FLUX_REASONS,
};

export default flux;

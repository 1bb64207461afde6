// Who waits for whose health, and for how long.
import {
  conditionIs,
  controllerWorkloads,
  isKind,
  refOf,
  type Condition,
  type ObjectRecord,
  type View,
} from '../../extension';
import { awaitedKey, KUSTOMIZATION, type Kustomization } from './kinds';
import { MESSAGES } from './messages';

export const CANCEL_GATE = 'CancelHealthCheckOnNewRevision=true';

export const HELM_CANCEL_ADVICE = `Giving both kustomize-controller and helm-controller --feature-gates=${CANCEL_GATE} (Flux 2.8 or later) lets a new commit end both waits.`;

export const CANCEL_ADVICE = `Giving kustomize-controller --feature-gates=${CANCEL_GATE} (Flux 2.7 or later) lets a new commit end a running check.`;

/** Whether a controller is seen to end a health check when a new revision arrives. */
export function cancelsOnNewRevision(
  view: View,
  cluster: string,
  controller = 'kustomize-controller',
): boolean {
  return controllerWorkloads(view, cluster, controller).some(({ data }) =>
    data.template.featureGates?.split(',').includes(CANCEL_GATE),
  );
}

/** The Kustomizations that depend on this one, or name it in their health checks. */
export function awaiters(view: View, release: Kustomization): Kustomization[] {
  return view
    .list(awaitedKey(release.cluster, release), KUSTOMIZATION)
    .filter(({ key }) => key !== release.key);
}

export function dependsOn(dependant: Kustomization, release: Kustomization): boolean {
  return dependant.data.dependsOn.some(each => refOf({ ...release, ...each }) === refOf(release));
}

export function waitsForAll(record: ObjectRecord | undefined): boolean {
  return (
    record !== undefined && isKind(record, KUSTOMIZATION) && (record as Kustomization).data.wait
  );
}

/** The condition that shows that Flux is running the health checks now. */
export function runningHealthCheck(release: Kustomization): Condition | undefined {
  return [
    conditionIs(release, 'Healthy', 'Unknown'),
    conditionIs(release, 'Reconciling', 'True'),
  ].find(
    condition =>
      condition?.reason === 'Progressing' &&
      MESSAGES.runningHealthChecks.test(condition.message ?? ''),
  );
}

/** A newer revision that has to wait for the running health check to end. */
export function queuedRevision(
  release: Kustomization,
  wanted: string | undefined,
): { checked: string; newer: string; until?: number } | undefined {
  const check = runningHealthCheck(release);
  const { attemptedRevision, timeout } = release.data;
  if (!check || !wanted || !attemptedRevision || wanted === attemptedRevision) return undefined;
  return { checked: attemptedRevision, newer: wanted, until: check.at && check.at + timeout };
}

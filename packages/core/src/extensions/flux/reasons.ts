import { defineReasons } from '../../extension';

const PROGRESS = { status: 'progressing', category: 'progress' } as const;
const THEN_RECONCILE = 'Fix the error in Git or in the cluster, then reconcile the release.';

export const FLUX_REASONS = defineReasons({
  Fetching: { ...PROGRESS, meaning: 'Flux is fetching the source.' },
  WaitingForDependency: { ...PROGRESS, meaning: 'Flux is waiting for a release in dependsOn.' },
  Applying: { ...PROGRESS, meaning: 'Flux is about to apply a change.' },
  HealthChecking: {
    ...PROGRESS,
    meaning: 'Flux has applied a change and is running its health checks.',
  },
  HealthCheckRetrying: {
    ...PROGRESS,
    code: 'HealthCheckFailed',
    meaning:
      'The last health check failed on objects that have since recovered or are releases themselves.',
  },
  ValuesPending: {
    ...PROGRESS,
    meaning:
      'The values in valuesFrom or substituteFrom have changed, and Flux has not read them yet.',
    advice:
      'Reconcile the release to deploy them now. With the label reconcile.fluxcd.io/watch: Enabled on the values, Flux 2.7 or later does so at once.',
  },
  SourceMissing: {
    status: 'blocked',
    grace: 'creation',
    meaning: 'The source of the release does not exist.',
    advice:
      'Create the source, or correct the reference to it. A reference without a namespace means the namespace of the release.',
  },
  StaleArtifact: {
    status: 'outdated',
    grace: 'source',
    meaning: 'The source cannot fetch, and still serves an old revision.',
  },
  DownloadFailed: {
    status: 'outdated',
    grace: 'source',
    meaning: 'The source is ready, but its artifact cannot be downloaded from source-controller.',
    advice:
      'Check that source-controller runs and that no network policy blocks the other controllers from reaching it. Then reconcile the source.',
  },
  DependencyMissing: {
    status: 'blocked',
    grace: 'creation',
    meaning: 'A release in dependsOn does not exist.',
  },
  DependencyWrongKind: {
    status: 'blocked',
    grace: 'creation',
    meaning: 'A Kustomization names a HelmRelease in dependsOn, or the other way round.',
  },
  ReadyExprFalse: {
    status: 'blocked',
    grace: 'startup',
    meaning: 'A dependency is Ready, but the readyExpr for it is false.',
    advice:
      'Compare the expression with the dependency: it may ask for a version that has not been deployed.',
  },
  BuildFailed: {
    status: 'failing',
    meaning: 'The manifests of a Kustomization cannot be built or decrypted.',
  },
  HealthCheckFailed: {
    status: 'failing',
    meaning: 'An object did not pass the health checks of a Kustomization.',
  },
  TestFailed: { status: 'failing', meaning: 'The Helm tests of a HelmRelease failed.' },
  StateError: {
    status: 'failing',
    meaning: 'Flux cannot read Helm’s records of the release.',
    advice: THEN_RECONCILE,
  },
  ValuesError: {
    status: 'failing',
    meaning: 'Flux cannot put together the values of a HelmRelease.',
    advice:
      'Check the keys and the YAML of each entry in spec.valuesFrom, then reconcile the release.',
  },
  AccessDenied: {
    status: 'failing',
    meaning: 'The release refers to another namespace, and this Flux does not allow that.',
    advice: 'Refer to a source in the namespace of the release.',
  },
  UninstallFailed: {
    status: 'failing',
    meaning: 'Helm cannot uninstall the release.',
    advice: THEN_RECONCILE,
  },
  PruneFailed: {
    status: 'failing',
    meaning: 'Flux cannot delete objects that are no longer in the source.',
    advice: THEN_RECONCILE,
  },
  ReconciliationFailed: {
    status: 'failing',
    meaning: 'Flux reports another error. If Flux has a more exact code, that code is shown.',
    advice: THEN_RECONCILE,
  },
  ChangedOutsideFlux: {
    status: 'outdated',
    // Covers a watch on HelmReleases that is behind the one on Helm's records.
    grace: 'creation',
    meaning: 'Somebody upgraded or rolled back a HelmRelease with Helm itself.',
    advice:
      'Flux undoes this at its next run. To keep the change, suspend the HelmRelease now and make the same change in Git. To undo it now, reconcile.',
  },
  DriftDetected: {
    status: 'outdated',
    meaning:
      'Flux’s drift detection has found objects that differ from the chart, and has not corrected them.',
    advice:
      'To keep the change, make it in the values too. To undo it, force an upgrade. If a controller owns the field, list it in spec.driftDetection.ignore.',
  },
  StaleError: {
    status: 'healthy',
    meaning: 'Flux still shows the error of a change that was reverted.',
    advice:
      'Force one upgrade to clear the error. Until then, releases that depend on this one wait.',
  },
});

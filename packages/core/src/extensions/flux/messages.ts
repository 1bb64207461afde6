import { messagePattern } from '../../extension';

const KUSTOMIZE =
  'https://github.com/fluxcd/kustomize-controller/blob/186fb3b/internal/controller/kustomization_controller.go';
const HELM = 'https://github.com/fluxcd/helm-controller/blob/0f61a86/internal';
const OLD_HELM =
  'https://github.com/fluxcd/helm-controller/blob/v0.36.2/internal/controller/helmrelease_controller.go';
const PKG = 'https://github.com/fluxcd/pkg/blob/e2cfd1a2';
const NOT_FOUND =
  'https://github.com/kubernetes/apimachinery/blob/eed236ce/pkg/api/errors/errors.go#L155';

export const MESSAGES = {
  fetchingRevision: messagePattern(
    /^Fetching manifests for revision (\S+)/,
    `${KUSTOMIZE}#L324`,
    'Fetching manifests for revision main@sha1:519a159 with a timeout of 4m30s',
  ),
  runningHealthChecks: messagePattern(
    /^Running health checks/i,
    `${KUSTOMIZE}#L1052`,
    'Running health checks for revision main@sha1:519a159 with a timeout of 5m0s',
  ),
  runningHelm: messagePattern(
    /^Running '/,
    `${HELM}/reconcile/atomic_release.go#L251`,
    "Running 'upgrade' action with timeout of 5m0s",
  ),
  dependency: messagePattern(
    /'([^'/]+\/[^']+)'/,
    `${KUSTOMIZE}#L604`,
    "dependency 'shop/db' is not ready",
    'unable to get \'shop/db\' dependency: helmreleases.helm.toolkit.fluxcd.io "db" not found',
  ),
  dependencyNotFound: messagePattern(
    /not found/,
    `${KUSTOMIZE}#L581`,
    'dependency \'shop/db\' not found: kustomizations.kustomize.toolkit.fluxcd.io "db" not found',
  ),
  readyExprFalse: messagePattern(
    /readyExpr/,
    `${KUSTOMIZE}#L591`,
    "dependency 'shop/db' is not ready according to readyExpr eval",
  ),
  objectNotFound: messagePattern(
    /"([^"]+)" not found/,
    NOT_FOUND,
    'GitRepository.source.toolkit.fluxcd.io "fleet" not found',
  ),
  noArtifactYet: messagePattern(
    /artifact not found,|not ready/,
    `${KUSTOMIZE}#L236`,
    'Source artifact not found, retrying in 30s',
    'Source not ready: artifact not found. Retrying in 30s',
  ),
  notInIndex: messagePattern(
    /chart with version matching|no chart (name|version) found/,
    'https://github.com/fluxcd/source-controller/blob/39b711b1/internal/helm/repository/chart_repository.go#L196-L242',
    "no 'web' chart with version matching '1.5.0' found",
    'no chart name found',
    'no chart version found',
  ),
  changedObjects: messagePattern(
    /(\S+) (?:created|configured)$/gm,
    'https://github.com/fluxcd/kustomize-controller/blob/00ed4876/internal/controller/kustomization_controller.go',
    'HelmRelease/checkout/cart configured',
    'ConfigMap/shop/values created\nDeployment/shop/web configured',
  ),
  pathNotFound: messagePattern(
    /path not found/,
    `${KUSTOMIZE}#L378`,
    'kustomization path not found: stat /tmp/kustomization-1234/apps: no such file or directory',
  ),
  /** The name of the temporary folder would crowd out the error. */
  buildNoise: messagePattern(
    /^kustomize build failed: |\/\w+\/kustomization-\d+\//g,
    `${KUSTOMIZE}#L791`,
    'kustomize build failed: accumulating resources',
    'open /tmp/kustomization-1234/apps/web.yaml: no such file or directory',
  ),
  cannotDecrypt: messagePattern(
    /decrypt/i,
    `${KUSTOMIZE}#L786-L804`,
    'error decrypting sources: cannot get sops data key',
    "decryption failed for 'db': cannot get sops data key",
  ),
  kubeConfig: messagePattern(
    /KubeConfig/,
    `${PKG}/runtime/client/impersonator.go#L201`,
    'unable to read KubeConfig secret \'fleet/edge\' error: secrets "edge" not found',
  ),
  inputNotFound: messagePattern(
    /\b(secret|configmap)s? "([^"]+)" not found/i,
    NOT_FOUND,
    'substitute from \'ConfigMap/vars\' error: configmaps "vars" not found',
    'Secret "sops-age" not found',
  ),
  /** Before Flux 2.2. */
  valuesNotFound: messagePattern(
    /could not find (Secret|ConfigMap) '[^/']+\/([^']+)'/,
    `${OLD_HELM}#L570`,
    "could not find ConfigMap 'shop/web-values'",
  ),
  refusedObject: messagePattern(
    /^(\w+)\/(?:([^/\s]+)\/)?(\S+) /,
    `${PKG}/ssa/errors/errors.go#L72`,
    'Deployment/shop/web dry-run failed (Invalid): spec.selector: field is immutable',
    'Namespace/shop dry-run failed (Forbidden): namespaces "shop" is forbidden',
  ),
  applyFailedPrefix: messagePattern(
    /^\S+ (dry-run|apply) failed[^:]*: /,
    `${PKG}/ssa/manager_apply.go#L194`,
    'Deployment/shop/web apply failed: etcdserver: request timed out',
    'Deployment/shop/web dry-run failed (Invalid): spec.selector: field is immutable',
  ),
  unhealthyObjects: messagePattern(
    /([^\s[]+) status/g,
    `${PKG}/ssa/manager_wait.go#L180`,
    "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
  ),
  helmFailedPrefix: messagePattern(
    /^Helm \w+ failed(?: for release \S+ with chart \S+)?: /,
    `${HELM}/reconcile/upgrade.go#L128`,
    'Helm upgrade failed for release shop/web with chart web@1.5.0: context deadline exceeded',
    'Helm install failed: timed out waiting for the condition',
  ),
  /** With Helm 4, and with Helm 3. */
  failedTest: messagePattern(
    /\b(?:(Pod|Job)\/([^/\s]+)\/(\S+) status|(pod|job) (\S+) failed)/,
    `${PKG}/ssa/manager_wait.go#L180`,
    "failed early due to stalled resources: [Pod/shop/web-test status: 'Failed']",
    'pod web-test failed',
  ),
  drifted: messagePattern(
    /^Cluster state of release \S+\.v(\d+) has drifted[^:]*:(.*)/s,
    `${HELM}/reconcile/atomic_release.go#L443`,
    'Cluster state of release wiki/pages.v1 has drifted from the desired state:\nService/wiki/pages removed',
  ),
  driftedObject: messagePattern(
    /(\S+) (changed|removed)\b/g,
    `${HELM}/diff/summarize.go#L74-L81`,
    'Deployment/wiki/pages changed (0 additions, 1 changes, 0 removals)',
    'Service/wiki/pages removed',
  ),
  /** Before Flux 2.2, which has no Stalled condition. */
  retriesExhausted: messagePattern(
    /retries exhausted/,
    `${OLD_HELM}#L389`,
    'upgrade retries exhausted',
  ),
};

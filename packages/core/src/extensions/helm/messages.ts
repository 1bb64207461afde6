import { messagePattern } from '../../extension';

const HELM = 'https://github.com/helm/helm/blob/e9b85e4de/pkg';
const KUBELET = 'https://github.com/kubernetes/kubernetes/blob/v1.30.0/pkg/kubelet/kuberuntime';

export const MESSAGES = {
  failedPrefix: messagePattern(
    /^(\w+) "[^"]*" failed: /,
    `${HELM}/action/upgrade.go#L527`,
    'Upgrade "web" failed: context canceled',
    'Rollback "web" failed: no ConfigMap with the name "web" found',
  ),
  rolledBack: messagePattern(
    /^Rollback to (\d+)/,
    `${HELM}/action/rollback.go#L186`,
    'Rollback to 3',
  ),
  /** A timeout between two polls is reported by the client's rate limiter, as "would exceed". */
  timedOut: messagePattern(
    /timeout waiting|timed out waiting|deadline exceeded|would exceed context deadline|not ready\. status|stalled resources/,
    `${HELM}/kube/statuswait.go#L214-L217`,
    'resource Deployment/shop/web not ready. status: InProgress, message: Available: 0/1',
    'context deadline exceeded',
    'timed out waiting for the condition',
    'client rate limiter Wait returned an error: rate: Wait(n=1) would exceed context deadline',
    "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
    "failed early due to stalled resources: [Deployment/shop/web status: 'Failed']",
  ),
  namedObjects: messagePattern(
    /\b(\w+)\/[^/\s]+\/([\w.-]+)/g,
    `${HELM}/kube/statuswait.go#L214`,
    'resource Job/shop/migrate not ready. status: Failed, message: Job Failed. failed: 1/1',
  ),
  interrupted: messagePattern(
    /context canceled/,
    `${HELM}/action/upgrade.go#L443`,
    'context canceled',
  ),
  cannotRender: messagePattern(
    /template: |execution error|parse error|values don't meet|error converting YAML/,
    `${HELM}/engine/engine.go#L350-L502`,
    'template: web/templates/app.yaml:8:20: executing "web/templates/app.yaml" at <.Values.a.b>: nil pointer evaluating interface {}.b',
    'execution error at (web/templates/app.yaml:8:20): image.tag is required',
    'parse error at (web/templates/app.yaml:8): function "foo" not defined',
    "values don't meet the specifications of the schema(s) in the following chart(s):",
    'error converting YAML to JSON: yaml: line 4: did not find expected key',
  ),
  hookFailed: messagePattern(
    /\b((?:pre|post)-\w+) hooks? failed|failed ((?:pre|post)-\w+)/,
    `${HELM}/action/upgrade.go#L461`,
    'pre-upgrade hooks failed: timed out waiting for the condition',
    'failed post-install: timed out waiting for the condition',
  ),
  jobFailed: messagePattern(
    /\bjob (\S+) failed/,
    `${HELM}/kube/wait.go#L310`,
    'job migrate failed: BackoffLimitExceeded',
  ),
  /** These events come beside the one that says why. */
  podSymptom: messagePattern(
    /^(Error: \w+$|Back-off)/,
    `${KUBELET}/kuberuntime_container.go#L201`,
    'Error: ImagePullBackOff',
    'Back-off pulling image "shop/web:2"',
  ),
  crashLoop: messagePattern(
    /^Back-off restarting failed container/,
    `${KUBELET}/kuberuntime_manager.go#L1340`,
    'Back-off restarting failed container app in pod web-58d867d8d9-5pjfq_shop(bb5bf108)',
  ),
};

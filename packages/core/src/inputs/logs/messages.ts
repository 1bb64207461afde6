import { messagePattern } from '../../health/Message';

/** The kubelet sends this as the log, with the status 200. A dump may also hold what kubectl printed. */
export const NO_LOG = messagePattern(
  /^(?:unable to retrieve container logs for|failed to try resolving symlinks in path|Error from server \(\w+\):) .*\s*$/,
  'https://github.com/kubernetes/kubernetes/blob/v1.30.0/pkg/kubelet/kuberuntime/kuberuntime_container.go#L1209',
  'unable to retrieve container logs for containerd://4f1c',
  'failed to try resolving symlinks in path "/var/log/pods/shop_web-0/web/3.log": no such file or directory',
  'Error from server (BadRequest): previous terminated container "web" in pod "web-0" not found\n',
);

import { messagePattern } from '../../extension';

const CONTROLLER =
  'https://github.com/controlplaneio-fluxcd/flux-operator/blob/17c6aeaddd8d/internal/controller/resourceset_controller.go';

export const HEALTH_CHECK_FAILED = messagePattern(
  /health check failed|(timeout waiting for|failed early due to stalled resources):/,
  `${CONTROLLER}#L732`,
  "reconciliation failed: timeout waiting for: [Deployment/shop/web status: 'InProgress']",
  "reconciliation failed: failed early due to stalled resources: [Job/shop/migrate status: 'Failed']",
  'reconciliation failed: step "db" health check failed: context deadline exceeded',
);

export const APPLY_FAILED = messagePattern(
  /(\w+)\/(?:([^/\s]+)\/)?(\S+) (?:dry-run|apply) failed[^:]*: (.*)/s,
  `${CONTROLLER}#L587`,
  'reconciliation failed: Job/shop/migrate dry-run failed (Invalid): spec.template: field is immutable',
);

/** The group leaves out the apiVersion. */
export const UNMET_DEPENDENCY = messagePattern(
  /dependency \S*?\/([A-Z]\S+) not (?:found|ready)/,
  `${CONTROLLER}#L327-L379`,
  'dependency v1/Namespace/shop not found: namespaces "shop" not found',
  'dependency kustomize.toolkit.fluxcd.io/v1/Kustomization/shop/db not ready: status InProgress',
);

# monitoring-crds is a chart made only of hooks: it is Synced and Healthy, and has never run.
# ops-console fails for want of the CRD that those hooks should install.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: monitoring-crds
  namespace: argocd
  creationTimestamp: "2026-12-15T12:30:00Z"
  labels: {service: ops-console}
  annotations:
    gitops-health.dev/owners: group:default/platform
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: platform
  source:
    repoURL: https://code.example.com/acme/charts.git
    path: monitoring-crds
    targetRevision: main
  destination: {server: https://kubernetes.default.svc, namespace: monitoring}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Helm
  reconciledAt: "2026-12-15T14:29:30Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-15T12:30:00Z"}
  sync:
    status: Synced
    revision: d14b2382e12b8b8493fe42e7b5ae0ff0ea8881fe
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/charts.git
        path: monitoring-crds
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: monitoring}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: ops-console
  namespace: argocd
  creationTimestamp: "2026-12-15T12:30:00Z"
  labels: {service: ops-console}
  annotations:
    gitops-health.dev/owners: group:default/platform
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: platform
  source:
    repoURL: https://code.example.com/acme/ops-console.git
    path: chart
    targetRevision: main
  destination: {server: https://kubernetes.default.svc, namespace: ops-console}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Helm
  reconciledAt: "2026-12-15T14:29:15Z"
  health: {status: Missing, lastTransitionTime: "2026-12-15T12:30:00Z"}
  sync:
    status: OutOfSync
    revision: 3cc3ac8e38f5f9ebbe98be6e5baf961f6ce619c7
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/ops-console.git
        path: chart
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: ops-console}
  resources:
    - {version: v1, kind: Service, namespace: ops-console, name: ops-console, status: OutOfSync}
    - group: apps
      version: v1
      kind: Deployment
      namespace: ops-console
      name: ops-console
      status: OutOfSync
    - group: monitoring.coreos.com
      version: v1
      kind: ServiceMonitor
      namespace: ops-console
      name: ops-console
      status: OutOfSync
  operationState:
    phase: Failed
    message: one or more synchronization tasks are not valid (retried 5 times).
    retryCount: 5
    startedAt: "2026-12-15T12:30:00Z"
    finishedAt: "2026-12-15T12:35:15Z"
    operation:
      initiatedBy: {automated: true}
      retry: {limit: 5}
      sync: {prune: true, revision: 3cc3ac8e38f5f9ebbe98be6e5baf961f6ce619c7}
    syncResult:
      revision: 3cc3ac8e38f5f9ebbe98be6e5baf961f6ce619c7
      resources:
        - group: monitoring.coreos.com
          version: v1
          kind: ServiceMonitor
          namespace: ops-console
          name: ops-console
          status: SyncFailed
          syncPhase: Sync
          message: The Kubernetes API could not find monitoring.coreos.com/ServiceMonitor for requested resource ops-console/ops-console. Make sure the "ServiceMonitor" CRD is installed on the destination cluster.
  conditions:
    - type: SyncError
      message: "Failed last sync attempt to [3cc3ac8e38f5f9ebbe98be6e5baf961f6ce619c7]: one or more synchronization tasks are not valid (retried 5 times)."
      lastTransitionTime: "2026-12-15T12:35:15Z"

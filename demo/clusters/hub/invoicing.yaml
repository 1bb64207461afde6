# An app of apps whose first wave fails in production, so its later waves have not been created.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: invoicing
  namespace: argocd
  creationTimestamp: "2026-12-15T13:49:00Z"
  annotations:
    gitops-health.dev/owners: group:default/payments
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: shop
  source: {repoURL: https://code.example.com/acme/invoicing.git, path: apps, targetRevision: main}
  destination: {server: https://kubernetes.default.svc, namespace: argocd}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Directory
  reconciledAt: "2026-12-15T14:29:50Z"
  health: {status: Progressing, lastTransitionTime: "2026-12-15T13:49:00Z"}
  sync:
    status: OutOfSync
    revision: a3a994d00e85e81fd5b482dff7767c7873639ba7
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/invoicing.git
        path: apps
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: argocd}
  resources:
    - group: argoproj.io
      version: v1alpha1
      kind: Application
      namespace: argocd
      name: invoicing-db
      status: Synced
      syncWave: -1
    - group: argoproj.io
      version: v1alpha1
      kind: Application
      namespace: argocd
      name: invoicing-api
      status: OutOfSync
    - group: argoproj.io
      version: v1alpha1
      kind: Application
      namespace: argocd
      name: invoicing-web
      status: OutOfSync
      syncWave: 1
  operationState:
    phase: Running
    message: waiting for healthy state of argoproj.io/Application/invoicing-db
    startedAt: "2026-12-15T13:49:00Z"
    operation:
      initiatedBy: {automated: true}
      retry: {limit: 5}
      sync: {prune: true, revision: a3a994d00e85e81fd5b482dff7767c7873639ba7}
    syncResult:
      revision: a3a994d00e85e81fd5b482dff7767c7873639ba7
      resources:
        - group: argoproj.io
          version: v1alpha1
          kind: Application
          namespace: argocd
          name: invoicing-db
          status: Synced
          hookPhase: Running
          syncPhase: Sync
          message: application.argoproj.io/invoicing-db created
operation:
  initiatedBy: {automated: true}
  retry: {limit: 5}
  sync: {prune: true, revision: a3a994d00e85e81fd5b482dff7767c7873639ba7}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: invoicing-db
  namespace: argocd
  creationTimestamp: "2026-12-15T13:49:01Z"
  annotations:
    gitops-health.dev/owners: group:default/payments
    argocd.argoproj.io/sync-wave: "-1"
    argocd.argoproj.io/tracking-id: invoicing:argoproj.io/Application:argocd/invoicing-db
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: shop
  source: {repoURL: https://code.example.com/acme/invoicing.git, path: db, targetRevision: main}
  destination: {name: production, namespace: invoicing}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:29:30Z"
  health: {status: Progressing, lastTransitionTime: "2026-12-15T13:49:02Z"}
  sync:
    status: Synced
    revision: a3a994d00e85e81fd5b482dff7767c7873639ba7
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/invoicing.git
        path: db
        targetRevision: main
      destination: {name: production, namespace: invoicing}
  summary: {images: [registry.example.com/acme/postgres:17.4]}
  resources:
    - {version: v1, kind: Service, namespace: invoicing, name: invoicing-db, status: Synced}
    - group: apps
      version: v1
      kind: StatefulSet
      namespace: invoicing
      name: invoicing-db
      status: Synced
  history:
    - id: 0
      revision: a3a994d00e85e81fd5b482dff7767c7873639ba7
      deployStartedAt: "2026-12-15T13:49:01Z"
      deployedAt: "2026-12-15T13:49:02Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/invoicing.git
        path: db
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-15T13:49:01Z"
    finishedAt: "2026-12-15T13:49:02Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: a3a994d00e85e81fd5b482dff7767c7873639ba7}
    syncResult: {revision: a3a994d00e85e81fd5b482dff7767c7873639ba7}

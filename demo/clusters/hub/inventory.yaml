# Unknown: Argo CD calls both Healthy, but the cluster "warehouse" is not watched, so its workloads are unseen.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: inventory-production
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: inventory
  source:
    repoURL: https://code.example.com/acme/inventory.git
    path: deploy/production
    targetRevision: main
  destination: {name: production, namespace: inventory}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:29:20Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-12T14:30:15Z"}
  sync:
    status: Synced
    revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/production
        targetRevision: main
      destination: {name: production, namespace: inventory}
  summary: {images: [registry.example.com/acme/inventory:6.2.0]}
  resources:
    - {version: v1, kind: Service, namespace: inventory, name: inventory, status: Synced}
    - group: apps
      version: v1
      kind: Deployment
      namespace: inventory
      name: inventory
      status: Synced
  history:
    - id: 0
      revision: eec0310629106a7a7e910c4f396ec98ffb491693
      deployStartedAt: "2026-12-05T14:29:59Z"
      deployedAt: "2026-12-05T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/production
        targetRevision: main
    - id: 1
      revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a
      deployStartedAt: "2026-12-12T14:29:59Z"
      deployedAt: "2026-12-12T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/production
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-12T14:29:59Z"
    finishedAt: "2026-12-12T14:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a}
    syncResult: {revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: inventory-warehouse
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: inventory
  source:
    repoURL: https://code.example.com/acme/inventory.git
    path: deploy/warehouse
    targetRevision: main
  destination: {name: warehouse, namespace: inventory}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:28:40Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-12T14:30:15Z"}
  sync:
    status: Synced
    revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/warehouse
        targetRevision: main
      destination: {name: warehouse, namespace: inventory}
  summary: {images: [registry.example.com/acme/inventory:6.2.0]}
  resources:
    - {version: v1, kind: Service, namespace: inventory, name: inventory, status: Synced}
    - group: apps
      version: v1
      kind: Deployment
      namespace: inventory
      name: inventory
      status: Synced
  history:
    - id: 0
      revision: eec0310629106a7a7e910c4f396ec98ffb491693
      deployStartedAt: "2026-12-05T14:29:59Z"
      deployedAt: "2026-12-05T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/warehouse
        targetRevision: main
    - id: 1
      revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a
      deployStartedAt: "2026-12-12T14:29:59Z"
      deployedAt: "2026-12-12T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/inventory.git
        path: deploy/warehouse
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-12T14:29:59Z"
    finishedAt: "2026-12-12T14:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a}
    syncResult: {revision: d5376bef0c30e3d288a7727e1df44334d6c28a5a}

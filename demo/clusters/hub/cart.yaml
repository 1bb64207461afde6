# Two Applications that deploy into other clusters. The one for production is rolling out.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: cart-staging
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels: {service: cart}
  annotations:
    gitops-health.dev/owners: group:default/storefront
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: shop
  source:
    repoURL: https://code.example.com/acme/cart.git
    path: deploy/staging
    targetRevision: main
  destination: {name: staging, namespace: cart}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:29:55Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-15T12:30:15Z"}
  sync:
    status: Synced
    revision: bd9926f5670ad03f75e71667745c90ed853aebac
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/staging
        targetRevision: main
      destination: {name: staging, namespace: cart}
  summary: {images: [registry.example.com/acme/cart:1.31.0]}
  resources:
    - {version: v1, kind: Service, namespace: cart, name: cart, status: Synced}
    - {group: apps, version: v1, kind: Deployment, namespace: cart, name: cart, status: Synced}
  history:
    - id: 0
      revision: c4f39ab85784e5ce9a83cacfbf2918580e60ab3d
      deployStartedAt: "2026-12-10T14:29:59Z"
      deployedAt: "2026-12-10T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/staging
        targetRevision: main
    - id: 1
      revision: 0835802a1f6bccc8f002b449f78a38a7d1f15f49
      deployStartedAt: "2026-12-15T12:29:59Z"
      deployedAt: "2026-12-15T12:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/staging
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-15T12:29:59Z"
    finishedAt: "2026-12-15T12:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: 0835802a1f6bccc8f002b449f78a38a7d1f15f49}
    syncResult: {revision: 0835802a1f6bccc8f002b449f78a38a7d1f15f49}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: cart-production
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels: {service: cart}
  annotations:
    gitops-health.dev/owners: group:default/storefront
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: shop
  source:
    repoURL: https://code.example.com/acme/cart.git
    path: deploy/production
    targetRevision: main
  destination: {name: production, namespace: cart}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:30:00Z"
  health: {status: Progressing, lastTransitionTime: "2026-12-15T14:29:36Z"}
  sync:
    status: Synced
    revision: bd9926f5670ad03f75e71667745c90ed853aebac
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/production
        targetRevision: main
      destination: {name: production, namespace: cart}
  summary:
    images: [registry.example.com/acme/cart:1.30.2, registry.example.com/acme/cart:1.31.0]
  resources:
    - {version: v1, kind: Service, namespace: cart, name: cart, status: Synced}
    - {group: apps, version: v1, kind: Deployment, namespace: cart, name: cart, status: Synced}
  history:
    - id: 0
      revision: be06c6593b791612e10418be51f881c517016963
      deployStartedAt: "2026-12-03T14:29:59Z"
      deployedAt: "2026-12-03T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/production
        targetRevision: main
    - id: 1
      revision: c4f39ab85784e5ce9a83cacfbf2918580e60ab3d
      deployStartedAt: "2026-12-11T14:29:59Z"
      deployedAt: "2026-12-11T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/production
        targetRevision: main
    - id: 2
      revision: bd9926f5670ad03f75e71667745c90ed853aebac
      deployStartedAt: "2026-12-15T14:29:35Z"
      deployedAt: "2026-12-15T14:29:36Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/cart.git
        path: deploy/production
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-15T14:29:35Z"
    finishedAt: "2026-12-15T14:29:36Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: bd9926f5670ad03f75e71667745c90ed853aebac}
    syncResult: {revision: bd9926f5670ad03f75e71667745c90ed853aebac}

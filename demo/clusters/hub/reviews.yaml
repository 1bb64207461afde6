# Outdated: Git has a new image, the Application is synced by hand, and nobody has synced it.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: reviews
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/storefront
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: shop
  source: {repoURL: https://code.example.com/acme/reviews.git, path: deploy, targetRevision: main}
  destination: {name: production, namespace: reviews}
  syncPolicy: {syncOptions: [CreateNamespace=true]}
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Kustomize
  reconciledAt: "2026-12-15T14:29:30Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-06T14:30:15Z"}
  sync:
    status: OutOfSync
    revision: 6069e0c9472018d99d1f4796c9340d02ccbba335
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/reviews.git
        path: deploy
        targetRevision: main
      destination: {name: production, namespace: reviews}
  summary: {images: [registry.example.com/acme/reviews:2.4.0]}
  resources:
    - {version: v1, kind: Service, namespace: reviews, name: reviews, status: Synced}
    - group: apps
      version: v1
      kind: Deployment
      namespace: reviews
      name: reviews
      status: OutOfSync
  history:
    - id: 0
      revision: a6d1d4ea8e5a4fa08e8438c91ab01e2055faf19e
      deployStartedAt: "2026-11-21T14:29:59Z"
      deployedAt: "2026-11-21T14:30:00Z"
      initiatedBy: {username: release-pipeline}
      source:
        repoURL: https://code.example.com/acme/reviews.git
        path: deploy
        targetRevision: main
    - id: 1
      revision: c64a4543ce76fcbcade5797b53bedc08e6d81e9e
      deployStartedAt: "2026-12-06T14:29:59Z"
      deployedAt: "2026-12-06T14:30:00Z"
      initiatedBy: {username: release-pipeline}
      source:
        repoURL: https://code.example.com/acme/reviews.git
        path: deploy
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-06T14:29:59Z"
    finishedAt: "2026-12-06T14:30:00Z"
    operation:
      initiatedBy: {username: release-pipeline}
      sync: {revision: c64a4543ce76fcbcade5797b53bedc08e6d81e9e}
    syncResult: {revision: c64a4543ce76fcbcade5797b53bedc08e6d81e9e}

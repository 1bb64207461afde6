# Blocked: it depends on order-db, and the name is orders-db.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: returns
  namespace: flux-system
  creationTimestamp: "2026-12-15T09:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: returns
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
spec:
  interval: 10m
  path: ./returns/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: order-db}]
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: "dependency 'flux-system/order-db' not found: kustomizations.kustomize.toolkit.fluxcd.io \"order-db\" not found"
      lastTransitionTime: "2026-12-15T09:30:01Z"
      observedGeneration: 1

# Blocked: two new Kustomizations wait for each other.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: loyalty-api
  namespace: flux-system
  creationTimestamp: "2026-12-15T11:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: loyalty
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./loyalty-api/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: loyalty-ledger}]
  wait: true
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/loyalty-ledger' is not ready
      lastTransitionTime: "2026-12-15T11:30:01Z"
      observedGeneration: 1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: loyalty-ledger
  namespace: flux-system
  creationTimestamp: "2026-12-15T11:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: loyalty
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./loyalty-ledger/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: loyalty-api}]
  wait: true
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/loyalty-api' is not ready
      lastTransitionTime: "2026-12-15T11:30:01Z"
      observedGeneration: 1

# The root Kustomization, with the shared sources and namespaces that it applies.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: flux-system
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/platform
spec:
  interval: 10m
  path: ./clusters/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  lastAttemptedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990"
      lastTransitionTime: "2026-12-15T14:30:00Z"
      observedGeneration: 1
  history:
    - digest: sha256:5bc58a557b90f07de20f93895e218aafbffc0f824b9340440e4b6a685b985e70
      firstReconciled: "2026-12-15T11:30:00Z"
      lastReconciled: "2026-12-15T14:30:00Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 19
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
  inventory:
    entries:
      - {id: _flux-system__Namespace, v: v1}
      - {id: _gateway__Namespace, v: v1}
      - {id: _shop__Namespace, v: v1}
      - {id: _pricing__Namespace, v: v1}
      - {id: _shipping__Namespace, v: v1}
      - {id: flux-system_flux-system_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_infrastructure_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_orders-db_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_checkout_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_storefront_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_apps_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_pricing_source.toolkit.fluxcd.io_GitRepository, v: v1}
      - {id: flux-system_pricing_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_promotions_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_loyalty-api_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_loyalty-ledger_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_returns_kustomize.toolkit.fluxcd.io_Kustomization, v: v1}
      - {id: flux-system_flux-system_source.toolkit.fluxcd.io_GitRepository, v: v1}
      - {id: flux-system_acme_source.toolkit.fluxcd.io_HelmRepository, v: v1}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: flux-system
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 1m
  url: https://git.example.com/acme/fleet
  ref: {branch: main}
status:
  observedGeneration: 1
  artifact:
    revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
    lastUpdateTime: "2026-12-15T14:07:00Z"
  conditions:
    - type: Ready
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:fec8632e7a84f17e26847f42be97c88d29036990'
      lastTransitionTime: "2026-12-15T14:07:00Z"
      observedGeneration: 1
    - type: ArtifactInStorage
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:fec8632e7a84f17e26847f42be97c88d29036990'
      lastTransitionTime: "2026-12-15T14:07:00Z"
      observedGeneration: 1
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: acme
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 10m
  url: https://charts.example.com
status:
  observedGeneration: 1
  artifact:
    revision: sha256:1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6
    lastUpdateTime: "2026-12-15T14:21:00Z"
  conditions:
    - type: Ready
      status: "True"
      reason: Succeeded
      message: "stored artifact: revision 'sha256:1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6'"
      lastTransitionTime: "2026-12-15T14:21:00Z"
      observedGeneration: 1
    - type: ArtifactInStorage
      status: "True"
      reason: Succeeded
      message: "stored artifact: revision 'sha256:1bc04b5291c26a46d918139138b992d2de976d6851d0893b0476b85bfbdfc6e6'"
      lastTransitionTime: "2026-12-15T14:21:00Z"
      observedGeneration: 1
---
apiVersion: v1
kind: Namespace
metadata:
  name: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  name: gateway
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/platform
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  name: pricing
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/payments
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  name: shipping
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
status:
  phase: Active

# Blocked: storefront waits for checkout.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: storefront
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: storefront
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/storefront
spec:
  interval: 10m
  path: ./storefront/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: checkout}]
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:7a4c511f4ea489d41d98ba6e58ad1851e0c491dd
  lastAttemptedRevision: main@sha1:7a4c511f4ea489d41d98ba6e58ad1851e0c491dd
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/checkout' is not ready
      lastTransitionTime: "2026-12-15T13:38:02Z"
      observedGeneration: 1
  history:
    - digest: sha256:f59b007ce6284568c5e9d7851bf915d6f016ef873d849d9375cc87867194fc06
      firstReconciled: "2026-12-14T14:30:00Z"
      lastReconciled: "2026-12-15T13:35:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 139
      metadata: {revision: main@sha1:7a4c511f4ea489d41d98ba6e58ad1851e0c491dd}
  inventory:
    entries:
      - {id: shop_storefront__Service, v: v1}
      - {id: shop_storefront_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: storefront
    kustomize.toolkit.fluxcd.io/name: storefront
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: storefront}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: storefront
    backstage.io/kubernetes-id: storefront
    kustomize.toolkit.fluxcd.io/name: storefront
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: storefront}}
  template:
    metadata:
      labels: {app: storefront, backstage.io/kubernetes-id: storefront}
    spec:
      containers:
        - name: storefront
          image: registry.example.com/acme/storefront:5.4.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 7
  replicas: 1
  updatedReplicas: 1
  readyReplicas: 1
  availableReplicas: 1
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-14T14:30:12Z"
      lastUpdateTime: "2026-12-14T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "storefront-9965fb4895" has successfully progressed.
      lastTransitionTime: "2026-12-14T14:30:12Z"
      lastUpdateTime: "2026-12-14T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: storefront-9965fb4895
  namespace: shop
  creationTimestamp: "2026-12-14T14:30:00Z"
  generation: 1
  labels: {app: storefront, backstage.io/kubernetes-id: storefront, pod-template-hash: 9965fb4895}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: storefront, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: storefront, pod-template-hash: 9965fb4895}
  template:
    metadata:
      labels:
        app: storefront
        backstage.io/kubernetes-id: storefront
        pod-template-hash: 9965fb4895
    spec:
      containers:
        - name: storefront
          image: registry.example.com/acme/storefront:5.4.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
  readyReplicas: 1
  availableReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: storefront-9965fb4895-9xnx2
  namespace: shop
  creationTimestamp: "2026-12-14T14:30:00Z"
  labels: {app: storefront, backstage.io/kubernetes-id: storefront, pod-template-hash: 9965fb4895}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: storefront-9965fb4895, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: storefront
      image: registry.example.com/acme/storefront:5.4.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-14T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-14T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-14T14:30:12Z"}
  containerStatuses:
    - name: storefront
      image: registry.example.com/acme/storefront:5.4.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-14T14:30:04Z"}}

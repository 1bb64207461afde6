# Failing and down: checkout 2.15.0-rc.1 wants a migration that has not run, and its old Pod is gone.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: checkout
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: checkout
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./checkout/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: orders-db}]
  wait: true
  timeout: 5m
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:7a4c511f4ea489d41d98ba6e58ad1851e0c491dd
  lastAttemptedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  conditions:
    - type: Reconciling
      status: "True"
      reason: ProgressingWithRetry
      message: Running health checks for revision main@sha1:fec8632e7a84f17e26847f42be97c88d29036990 with a timeout of 5m0s
      lastTransitionTime: "2026-12-15T14:27:00Z"
      observedGeneration: 1
    - type: Ready
      status: "False"
      reason: HealthCheckFailed
      message: "health check failed after 28.9ms: failed early due to stalled resources: [Deployment/shop/checkout status: 'Failed']"
      lastTransitionTime: "2026-12-15T14:27:00Z"
      observedGeneration: 1
    - type: Healthy
      status: "False"
      reason: HealthCheckFailed
      message: "failed early due to stalled resources: [Deployment/shop/checkout status: 'Failed']"
      lastTransitionTime: "2026-12-15T14:27:00Z"
      observedGeneration: 1
  history:
    - digest: sha256:096ce2f6c943f0e2ccd45081edc9d495db2f6b8e21309f71391f996b40d8a254
      firstReconciled: "2026-12-15T13:43:08Z"
      lastReconciled: "2026-12-15T14:27:00Z"
      lastReconciledStatus: HealthCheckFailed
      totalReconciliations: 5
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
    - digest: sha256:06503df5c004bde84d2f5a2b39332ce7fe5b709f47f1ccc8c367977eaafdce3c
      firstReconciled: "2026-12-13T14:30:00Z"
      lastReconciled: "2026-12-15T13:34:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 283
      metadata: {revision: main@sha1:7a4c511f4ea489d41d98ba6e58ad1851e0c491dd}
  inventory:
    entries:
      - {id: shop_checkout__Service, v: v1}
      - {id: shop_checkout_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Event
metadata:
  name: checkout.8df32b65f9eb0d15
  namespace: flux-system
  creationTimestamp: "2026-12-15T13:48:08Z"
type: Warning
reason: HealthCheckFailed
message: "health check failed after 28.9ms: failed early due to stalled resources: [Deployment/shop/checkout status: 'Failed']"
count: 5
firstTimestamp: "2026-12-15T13:48:08Z"
lastTimestamp: "2026-12-15T14:27:00Z"
involvedObject:
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  namespace: flux-system
  name: checkout
source:
  component: kustomize-controller
---
apiVersion: v1
kind: Service
metadata:
  name: checkout
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: checkout
    kustomize.toolkit.fluxcd.io/name: checkout
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: checkout}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 59
  labels:
    app: checkout
    backstage.io/kubernetes-id: checkout
    kustomize.toolkit.fluxcd.io/name: checkout
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "59"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  strategy: {type: Recreate}
  selector: {matchLabels: {app: checkout}}
  template:
    metadata:
      labels: {app: checkout, backstage.io/kubernetes-id: checkout}
    spec:
      containers:
        - name: checkout
          image: registry.example.com/acme/checkout:2.15.0-rc.1
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 59
  replicas: 1
  updatedReplicas: 1
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "False"
      reason: MinimumReplicasUnavailable
      message: Deployment does not have minimum availability.
      lastTransitionTime: "2026-12-15T13:38:08Z"
      lastUpdateTime: "2026-12-15T13:38:08Z"
    - type: Progressing
      status: "False"
      reason: ProgressDeadlineExceeded
      message: ReplicaSet "checkout-f85c8d555f" has timed out progressing.
      lastTransitionTime: "2026-12-15T13:48:09Z"
      lastUpdateTime: "2026-12-15T13:48:09Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-88f4cd99c9
  namespace: shop
  creationTimestamp: "2026-12-13T14:30:00Z"
  generation: 1
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 88f4cd99c9}
  annotations:
    deployment.kubernetes.io/revision: "58"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: checkout, controller: true}
spec:
  replicas: 0
  selector:
    matchLabels: {app: checkout, pod-template-hash: 88f4cd99c9}
  template:
    metadata:
      labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 88f4cd99c9}
    spec:
      containers:
        - name: checkout
          image: registry.example.com/acme/checkout:2.14.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-f85c8d555f
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:08Z"
  generation: 1
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: f85c8d555f}
  annotations:
    deployment.kubernetes.io/revision: "59"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: checkout, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: checkout, pod-template-hash: f85c8d555f}
  template:
    metadata:
      labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: f85c8d555f}
    spec:
      containers:
        - name: checkout
          image: registry.example.com/acme/checkout:2.15.0-rc.1
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-f85c8d555f-2lkt6
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:08Z"
  uid: 39165f3b-6e12-458f-a02b-4f6449e245a9
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: f85c8d555f}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-f85c8d555f, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: checkout
      image: registry.example.com/acme/checkout:2.15.0-rc.1
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T13:38:08Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T13:38:08Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T13:38:08Z"
  containerStatuses:
    - name: checkout
      image: registry.example.com/acme/checkout:2.15.0-rc.1
      ready: false
      restartCount: 14
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=checkout pod=checkout-f85c8d555f-2lkt6_shop(39165f3b-6e12-458f-a02b-4f6449e245a9)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          startedAt: "2026-12-15T14:29:04Z"
          finishedAt: "2026-12-15T14:29:07Z"
---
apiVersion: v1
kind: Event
metadata:
  name: checkout-f85c8d555f-2lkt6.f9ea76404ceb07f9
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:19Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container checkout in pod checkout-f85c8d555f-2lkt6_shop(39165f3b-6e12-458f-a02b-4f6449e245a9)
count: 239
firstTimestamp: "2026-12-15T13:38:19Z"
lastTimestamp: "2026-12-15T14:30:00Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shop
  name: checkout-f85c8d555f-2lkt6
  uid: 39165f3b-6e12-458f-a02b-4f6449e245a9
  fieldPath: spec.containers{checkout}
source:
  component: kubelet

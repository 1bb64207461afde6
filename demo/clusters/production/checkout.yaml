# Failing: checkout 2.14.0 wants a setting that production lacks. Two of its three old Pods still serve.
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
  path: ./checkout/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: orders-db}]
  wait: true
  timeout: 5m
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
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
    - digest: sha256:8c517f1452fb386819bf017a5d40e7291aee1ca1d2c791b520324a9b8362ec01
      firstReconciled: "2026-12-15T14:12:08Z"
      lastReconciled: "2026-12-15T14:27:00Z"
      lastReconciledStatus: HealthCheckFailed
      totalReconciliations: 2
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
    - digest: sha256:194d5a79d25efca8f0e72f0dbb8681626082983083ba7089becd3c535f347220
      firstReconciled: "2026-12-09T14:30:00Z"
      lastReconciled: "2026-12-15T14:03:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 862
      metadata: {revision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad}
  inventory:
    entries:
      - {id: shop_checkout__Service, v: v1}
      - {id: shop_checkout_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Event
metadata:
  name: checkout.de229a8d0f129968
  namespace: flux-system
  creationTimestamp: "2026-12-15T14:17:08Z"
type: Warning
reason: HealthCheckFailed
message: "health check failed after 28.9ms: failed early due to stalled resources: [Deployment/shop/checkout status: 'Failed']"
count: 2
firstTimestamp: "2026-12-15T14:17:08Z"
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
  generation: 32
  labels:
    app: checkout
    backstage.io/kubernetes-id: checkout
    kustomize.toolkit.fluxcd.io/name: checkout
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "32"
spec:
  replicas: 3
  progressDeadlineSeconds: 600
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
  selector: {matchLabels: {app: checkout}}
  template:
    metadata:
      labels: {app: checkout, backstage.io/kubernetes-id: checkout}
    spec:
      containers:
        - name: checkout
          image: registry.example.com/acme/checkout:2.14.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 32
  replicas: 4
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  unavailableReplicas: 2
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-09T14:30:12Z"
      lastUpdateTime: "2026-12-09T14:30:12Z"
    - type: Progressing
      status: "False"
      reason: ProgressDeadlineExceeded
      message: ReplicaSet "checkout-88f4cd99c9" has timed out progressing.
      lastTransitionTime: "2026-12-15T14:17:09Z"
      lastUpdateTime: "2026-12-15T14:17:09Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-8d79874c8d
  namespace: shop
  creationTimestamp: "2026-12-09T14:30:00Z"
  generation: 1
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 8d79874c8d}
  annotations:
    deployment.kubernetes.io/revision: "31"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: checkout, controller: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app: checkout, pod-template-hash: 8d79874c8d}
  template:
    metadata:
      labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 8d79874c8d}
    spec:
      containers:
        - name: checkout
          image: registry.example.com/acme/checkout:2.13.2
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 2
  readyReplicas: 2
  availableReplicas: 2
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-8d79874c8d-7jjvg
  namespace: shop
  creationTimestamp: "2026-12-09T14:30:00Z"
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 8d79874c8d}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-8d79874c8d, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: checkout
      image: registry.example.com/acme/checkout:2.13.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-09T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-09T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-09T14:30:12Z"}
  containerStatuses:
    - name: checkout
      image: registry.example.com/acme/checkout:2.13.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-09T14:30:04Z"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-8d79874c8d-drgwq
  namespace: shop
  creationTimestamp: "2026-12-09T14:30:00Z"
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 8d79874c8d}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-8d79874c8d, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: checkout
      image: registry.example.com/acme/checkout:2.13.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-09T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-09T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-09T14:30:12Z"}
  containerStatuses:
    - name: checkout
      image: registry.example.com/acme/checkout:2.13.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-09T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-88f4cd99c9
  namespace: shop
  creationTimestamp: "2026-12-15T14:07:08Z"
  generation: 1
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 88f4cd99c9}
  annotations:
    deployment.kubernetes.io/revision: "32"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: checkout, controller: true}
spec:
  replicas: 2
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
  replicas: 2
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-88f4cd99c9-8qjtj
  namespace: shop
  creationTimestamp: "2026-12-15T14:07:08Z"
  uid: 3618fe60-f1b0-44d1-a226-5a92e8c7683d
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 88f4cd99c9}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-88f4cd99c9, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: checkout
      image: registry.example.com/acme/checkout:2.14.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T14:07:08Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:07:08Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:07:08Z"
  containerStatuses:
    - name: checkout
      image: registry.example.com/acme/checkout:2.14.0
      ready: false
      restartCount: 8
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=checkout pod=checkout-88f4cd99c9-8qjtj_shop(3618fe60-f1b0-44d1-a226-5a92e8c7683d)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          startedAt: "2026-12-15T14:27:46Z"
          finishedAt: "2026-12-15T14:27:49Z"
---
apiVersion: v1
kind: Event
metadata:
  name: checkout-88f4cd99c9-8qjtj.95fee4c678699e1b
  namespace: shop
  creationTimestamp: "2026-12-15T14:07:19Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container checkout in pod checkout-88f4cd99c9-8qjtj_shop(3618fe60-f1b0-44d1-a226-5a92e8c7683d)
count: 106
firstTimestamp: "2026-12-15T14:07:19Z"
lastTimestamp: "2026-12-15T14:30:00Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shop
  name: checkout-88f4cd99c9-8qjtj
  uid: 3618fe60-f1b0-44d1-a226-5a92e8c7683d
  fieldPath: spec.containers{checkout}
source:
  component: kubelet
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-88f4cd99c9-b9kfn
  namespace: shop
  creationTimestamp: "2026-12-15T14:07:08Z"
  uid: e6227f27-cc24-4a29-aff3-67580aba7dae
  labels: {app: checkout, backstage.io/kubernetes-id: checkout, pod-template-hash: 88f4cd99c9}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: checkout-88f4cd99c9, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: checkout
      image: registry.example.com/acme/checkout:2.14.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T14:07:08Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:07:08Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:07:08Z"
  containerStatuses:
    - name: checkout
      image: registry.example.com/acme/checkout:2.14.0
      ready: false
      restartCount: 8
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=checkout pod=checkout-88f4cd99c9-b9kfn_shop(e6227f27-cc24-4a29-aff3-67580aba7dae)
      lastState:
        terminated:
          reason: Error
          exitCode: 1
          startedAt: "2026-12-15T14:27:46Z"
          finishedAt: "2026-12-15T14:27:49Z"
---
apiVersion: v1
kind: Event
metadata:
  name: checkout-88f4cd99c9-b9kfn.af8e2752537f9349
  namespace: shop
  creationTimestamp: "2026-12-15T14:07:19Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container checkout in pod checkout-88f4cd99c9-b9kfn_shop(e6227f27-cc24-4a29-aff3-67580aba7dae)
count: 106
firstTimestamp: "2026-12-15T14:07:19Z"
lastTimestamp: "2026-12-15T14:29:57Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shop
  name: checkout-88f4cd99c9-b9kfn
  uid: e6227f27-cc24-4a29-aff3-67580aba7dae
  fieldPath: spec.containers{checkout}
source:
  component: kubelet

# Outdated: the source has not fetched for three days but keeps its artifact, so both of its
# consumers say Ready on old code.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: pricing
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 1m
  url: https://code.example.com/acme/pricing
  ref: {branch: main}
status:
  observedGeneration: 1
  artifact:
    revision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee
    lastUpdateTime: "2026-12-10T14:30:00Z"
  conditions:
    - type: Reconciling
      status: "True"
      reason: ProgressingWithRetry
      message: reconciliation in progress
      lastTransitionTime: "2026-12-12T12:30:00Z"
      observedGeneration: 1
    - type: Ready
      status: "False"
      reason: GitOperationFailed
      message: "failed to checkout and determine revision: unable to list remote for 'https://code.example.com/acme/pricing': Get \"https://code.example.com/acme/pricing/info/refs?service=git-upload-pack\": tls: failed to verify certificate: x509: certificate signed by unknown authority"
      lastTransitionTime: "2026-12-12T12:30:00Z"
      observedGeneration: 1
    - type: FetchFailed
      status: "True"
      reason: GitOperationFailed
      message: "failed to checkout and determine revision: unable to list remote for 'https://code.example.com/acme/pricing': Get \"https://code.example.com/acme/pricing/info/refs?service=git-upload-pack\": tls: failed to verify certificate: x509: certificate signed by unknown authority"
      lastTransitionTime: "2026-12-12T12:30:00Z"
      observedGeneration: 1
    - type: ArtifactInStorage
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:887da7ff677676c61a176673ccea71e0541b51ee'
      lastTransitionTime: "2026-12-10T14:30:00Z"
      observedGeneration: 1
---
apiVersion: v1
kind: Event
metadata:
  name: pricing.faa5bf0e767ad8b0
  namespace: flux-system
  creationTimestamp: "2026-12-12T12:30:00Z"
type: Warning
reason: GitOperationFailed
message: "failed to checkout and determine revision: unable to list remote for 'https://code.example.com/acme/pricing': Get \"https://code.example.com/acme/pricing/info/refs?service=git-upload-pack\": tls: failed to verify certificate: x509: certificate signed by unknown authority"
count: 304
firstTimestamp: "2026-12-12T12:30:00Z"
lastTimestamp: "2026-12-15T14:23:00Z"
involvedObject:
  apiVersion: source.toolkit.fluxcd.io/v1
  kind: GitRepository
  namespace: flux-system
  name: pricing
source:
  component: source-controller
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: pricing
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./pricing/production
  prune: true
  sourceRef: {kind: GitRepository, name: pricing}
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee
  lastAttemptedRevision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee"
      lastTransitionTime: "2026-12-15T14:28:30Z"
      observedGeneration: 1
  history:
    - digest: sha256:ea94b283c9b06c52a4507813125fc57b14814eb7576a2dfb8196ccc6933b1267
      firstReconciled: "2026-12-10T14:30:04Z"
      lastReconciled: "2026-12-15T14:28:30Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 720
      metadata: {revision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee}
  inventory:
    entries:
      - {id: pricing_pricing__Service, v: v1}
      - {id: pricing_pricing_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: pricing
  namespace: pricing
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: pricing
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: pricing}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pricing
  namespace: pricing
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: pricing
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: pricing
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: pricing}}
  template:
    metadata:
      labels: {app: pricing, app.kubernetes.io/part-of: pricing}
    spec:
      containers:
        - name: pricing
          image: registry.example.com/acme/pricing:7.1.0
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
      lastTransitionTime: "2026-12-10T14:30:17Z"
      lastUpdateTime: "2026-12-10T14:30:17Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "pricing-5cb8c8d48d" has successfully progressed.
      lastTransitionTime: "2026-12-10T14:30:17Z"
      lastUpdateTime: "2026-12-10T14:30:17Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: pricing-5cb8c8d48d
  namespace: pricing
  creationTimestamp: "2026-12-10T14:30:05Z"
  generation: 1
  labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: 5cb8c8d48d}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: pricing, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: pricing, pod-template-hash: 5cb8c8d48d}
  template:
    metadata:
      labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: 5cb8c8d48d}
    spec:
      containers:
        - name: pricing
          image: registry.example.com/acme/pricing:7.1.0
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
  name: pricing-5cb8c8d48d-2trgp
  namespace: pricing
  creationTimestamp: "2026-12-10T14:30:05Z"
  labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: 5cb8c8d48d}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: pricing-5cb8c8d48d, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: pricing
      image: registry.example.com/acme/pricing:7.1.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-10T14:30:05Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-10T14:30:05Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-10T14:30:17Z"}
  containerStatuses:
    - name: pricing
      image: registry.example.com/acme/pricing:7.1.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-10T14:30:09Z"}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: promotions
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./promotions/production
  prune: true
  sourceRef: {kind: GitRepository, name: pricing}
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee
  lastAttemptedRevision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee"
      lastTransitionTime: "2026-12-15T14:28:34Z"
      observedGeneration: 1
  history:
    - digest: sha256:121838b123e8721c2d6528680e7cd9280316d7824bc70eb23c02df0df4f4e3d9
      firstReconciled: "2026-12-10T14:30:04Z"
      lastReconciled: "2026-12-15T14:28:34Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 720
      metadata: {revision: main@sha1:887da7ff677676c61a176673ccea71e0541b51ee}
  inventory:
    entries:
      - {id: pricing_promotions__Service, v: v1}
      - {id: pricing_promotions_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: promotions
  namespace: pricing
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: promotions
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: promotions}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: promotions
  namespace: pricing
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: promotions
    app.kubernetes.io/part-of: pricing
    kustomize.toolkit.fluxcd.io/name: promotions
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: promotions}}
  template:
    metadata:
      labels: {app: promotions, app.kubernetes.io/part-of: pricing}
    spec:
      containers:
        - name: promotions
          image: registry.example.com/acme/promotions:7.1.0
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
      lastTransitionTime: "2026-12-10T14:30:17Z"
      lastUpdateTime: "2026-12-10T14:30:17Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "promotions-9cd6df9f96" has successfully progressed.
      lastTransitionTime: "2026-12-10T14:30:17Z"
      lastUpdateTime: "2026-12-10T14:30:17Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: promotions-9cd6df9f96
  namespace: pricing
  creationTimestamp: "2026-12-10T14:30:05Z"
  generation: 1
  labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 9cd6df9f96}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: promotions, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: promotions, pod-template-hash: 9cd6df9f96}
  template:
    metadata:
      labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 9cd6df9f96}
    spec:
      containers:
        - name: promotions
          image: registry.example.com/acme/promotions:7.1.0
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
  name: promotions-9cd6df9f96-9mfk2
  namespace: pricing
  creationTimestamp: "2026-12-10T14:30:05Z"
  labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 9cd6df9f96}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: promotions-9cd6df9f96, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: promotions
      image: registry.example.com/acme/promotions:7.1.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-10T14:30:05Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-10T14:30:05Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-10T14:30:17Z"}
  containerStatuses:
    - name: promotions
      image: registry.example.com/acme/promotions:7.1.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-10T14:30:09Z"}}

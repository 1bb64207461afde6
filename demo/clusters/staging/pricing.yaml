# Healthy: pricing at the commit that production cannot fetch.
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
    revision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2
    lastUpdateTime: "2026-12-15T09:30:00Z"
  conditions:
    - type: Ready
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2'
      lastTransitionTime: "2026-12-15T09:30:00Z"
      observedGeneration: 1
    - type: ArtifactInStorage
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2'
      lastTransitionTime: "2026-12-15T09:30:00Z"
      observedGeneration: 1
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
  path: ./pricing/staging
  prune: true
  sourceRef: {kind: GitRepository, name: pricing}
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2
  lastAttemptedRevision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2"
      lastTransitionTime: "2026-12-15T14:28:30Z"
      observedGeneration: 1
  history:
    - digest: sha256:7ed25ce9189eeeec6d72ee965df5b16673e407db13a72b50414382f8ecef5d0f
      firstReconciled: "2026-12-15T09:30:04Z"
      lastReconciled: "2026-12-15T14:28:30Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 30
      metadata: {revision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2}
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
          image: registry.example.com/acme/pricing:7.3.0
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
      lastTransitionTime: "2026-12-15T09:30:17Z"
      lastUpdateTime: "2026-12-15T09:30:17Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "pricing-f8d7f457b4" has successfully progressed.
      lastTransitionTime: "2026-12-15T09:30:17Z"
      lastUpdateTime: "2026-12-15T09:30:17Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: pricing-f8d7f457b4
  namespace: pricing
  creationTimestamp: "2026-12-15T09:30:05Z"
  generation: 1
  labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: f8d7f457b4}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: pricing, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: pricing, pod-template-hash: f8d7f457b4}
  template:
    metadata:
      labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: f8d7f457b4}
    spec:
      containers:
        - name: pricing
          image: registry.example.com/acme/pricing:7.3.0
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
  name: pricing-f8d7f457b4-22llr
  namespace: pricing
  creationTimestamp: "2026-12-15T09:30:05Z"
  labels: {app: pricing, app.kubernetes.io/part-of: pricing, pod-template-hash: f8d7f457b4}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: pricing-f8d7f457b4, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: pricing
      image: registry.example.com/acme/pricing:7.3.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T09:30:05Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T09:30:05Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-15T09:30:17Z"}
  containerStatuses:
    - name: pricing
      image: registry.example.com/acme/pricing:7.3.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-15T09:30:09Z"}}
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
  path: ./promotions/staging
  prune: true
  sourceRef: {kind: GitRepository, name: pricing}
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2
  lastAttemptedRevision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2"
      lastTransitionTime: "2026-12-15T14:28:34Z"
      observedGeneration: 1
  history:
    - digest: sha256:eddede974a23c9fa3ed0cf1139242ebe01769b69ebfcecdf5c0a35e86d409a33
      firstReconciled: "2026-12-15T09:30:04Z"
      lastReconciled: "2026-12-15T14:28:34Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 30
      metadata: {revision: main@sha1:58556a73106af9c4dd144fe71bcc25d68bba62d2}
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
          image: registry.example.com/acme/promotions:7.3.0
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
      lastTransitionTime: "2026-12-15T09:30:17Z"
      lastUpdateTime: "2026-12-15T09:30:17Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "promotions-77c5b8585c" has successfully progressed.
      lastTransitionTime: "2026-12-15T09:30:17Z"
      lastUpdateTime: "2026-12-15T09:30:17Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: promotions-77c5b8585c
  namespace: pricing
  creationTimestamp: "2026-12-15T09:30:05Z"
  generation: 1
  labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 77c5b8585c}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: promotions, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: promotions, pod-template-hash: 77c5b8585c}
  template:
    metadata:
      labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 77c5b8585c}
    spec:
      containers:
        - name: promotions
          image: registry.example.com/acme/promotions:7.3.0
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
  name: promotions-77c5b8585c-hxdpp
  namespace: pricing
  creationTimestamp: "2026-12-15T09:30:05Z"
  labels: {app: promotions, app.kubernetes.io/part-of: pricing, pod-template-hash: 77c5b8585c}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: promotions-77c5b8585c, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: promotions
      image: registry.example.com/acme/promotions:7.3.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T09:30:05Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T09:30:05Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-15T09:30:17Z"}
  containerStatuses:
    - name: promotions
      image: registry.example.com/acme/promotions:7.3.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-15T09:30:09Z"}}

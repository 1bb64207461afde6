# Suspended: somebody paused it for the holiday campaign, and what it runs is well.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: newsletter
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 2
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: newsletter
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/storefront
spec:
  interval: 10m
  path: ./newsletter/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  suspend: true
status:
  observedGeneration: 2
  lastAppliedRevision: main@sha1:6f2d722ec2135c43f72e2db7d0c05a2dcb2d9405
  lastAttemptedRevision: main@sha1:6f2d722ec2135c43f72e2db7d0c05a2dcb2d9405
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:6f2d722ec2135c43f72e2db7d0c05a2dcb2d9405"
      lastTransitionTime: "2026-12-11T14:30:00Z"
      observedGeneration: 1
  history:
    - digest: sha256:3861a07d1c8724377b19ded9fc57138023c26f7e40a969e8595ccf08718ad7cf
      firstReconciled: "2026-11-29T14:30:00Z"
      lastReconciled: "2026-12-11T14:30:00Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 1729
      metadata: {revision: main@sha1:6f2d722ec2135c43f72e2db7d0c05a2dcb2d9405}
  inventory:
    entries:
      - {id: shop_newsletter__Service, v: v1}
      - {id: shop_newsletter_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: newsletter
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: newsletter
    kustomize.toolkit.fluxcd.io/name: newsletter
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: newsletter}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: newsletter
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: newsletter
    backstage.io/kubernetes-id: newsletter
    kustomize.toolkit.fluxcd.io/name: newsletter
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: newsletter}}
  template:
    metadata:
      labels: {app: newsletter, backstage.io/kubernetes-id: newsletter}
    spec:
      containers:
        - name: newsletter
          image: registry.example.com/acme/newsletter:3.0.2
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
      lastTransitionTime: "2026-11-29T14:30:12Z"
      lastUpdateTime: "2026-11-29T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "newsletter-54566c6d88" has successfully progressed.
      lastTransitionTime: "2026-11-29T14:30:12Z"
      lastUpdateTime: "2026-11-29T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: newsletter-54566c6d88
  namespace: shop
  creationTimestamp: "2026-11-29T14:30:00Z"
  generation: 1
  labels: {app: newsletter, backstage.io/kubernetes-id: newsletter, pod-template-hash: 54566c6d88}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: newsletter, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: newsletter, pod-template-hash: 54566c6d88}
  template:
    metadata:
      labels:
        app: newsletter
        backstage.io/kubernetes-id: newsletter
        pod-template-hash: 54566c6d88
    spec:
      containers:
        - name: newsletter
          image: registry.example.com/acme/newsletter:3.0.2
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
  name: newsletter-54566c6d88-qqn6r
  namespace: shop
  creationTimestamp: "2026-11-29T14:30:00Z"
  labels: {app: newsletter, backstage.io/kubernetes-id: newsletter, pod-template-hash: 54566c6d88}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: newsletter-54566c6d88, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: newsletter
      image: registry.example.com/acme/newsletter:3.0.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-11-29T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-11-29T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-11-29T14:30:12Z"}
  containerStatuses:
    - name: newsletter
      image: registry.example.com/acme/newsletter:3.0.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-11-29T14:30:04Z"}}

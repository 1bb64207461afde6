# Healthy: one Kustomization applies the Deployments of several teams.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: apps
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 10m
  path: ./apps/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: infrastructure}]
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  lastAttemptedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990"
      lastTransitionTime: "2026-12-15T14:25:27Z"
      observedGeneration: 1
  history:
    - digest: sha256:180a8ccae98acf030b76c744d823c2d818aaaf9ec32ed12b5da393725ea7d47f
      firstReconciled: "2026-12-14T14:30:00Z"
      lastReconciled: "2026-12-15T14:25:27Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 144
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
  inventory:
    entries:
      - {id: shop_wishlist__Service, v: v1}
      - {id: shop_wishlist_apps_Deployment, v: v1}
      - {id: shop_ratings__Service, v: v1}
      - {id: shop_ratings_apps_Deployment, v: v1}
      - {id: shop_recommendations__Service, v: v1}
      - {id: shop_recommendations_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: wishlist
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: wishlist
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: wishlist}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wishlist
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: wishlist
    backstage.io/kubernetes-id: wishlist
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: wishlist}}
  template:
    metadata:
      labels: {app: wishlist, backstage.io/kubernetes-id: wishlist}
    spec:
      containers:
        - name: wishlist
          image: registry.example.com/acme/wishlist:1.8.0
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
      lastTransitionTime: "2026-12-06T14:30:12Z"
      lastUpdateTime: "2026-12-06T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "wishlist-6c945c7c87" has successfully progressed.
      lastTransitionTime: "2026-12-06T14:30:12Z"
      lastUpdateTime: "2026-12-06T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: wishlist-6c945c7c87
  namespace: shop
  creationTimestamp: "2026-12-06T14:30:00Z"
  generation: 1
  labels: {app: wishlist, backstage.io/kubernetes-id: wishlist, pod-template-hash: 6c945c7c87}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: wishlist, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: wishlist, pod-template-hash: 6c945c7c87}
  template:
    metadata:
      labels: {app: wishlist, backstage.io/kubernetes-id: wishlist, pod-template-hash: 6c945c7c87}
    spec:
      containers:
        - name: wishlist
          image: registry.example.com/acme/wishlist:1.8.0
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
  name: wishlist-6c945c7c87-v2c5w
  namespace: shop
  creationTimestamp: "2026-12-06T14:30:00Z"
  labels: {app: wishlist, backstage.io/kubernetes-id: wishlist, pod-template-hash: 6c945c7c87}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: wishlist-6c945c7c87, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: wishlist
      image: registry.example.com/acme/wishlist:1.8.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-06T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-06T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-06T14:30:12Z"}
  containerStatuses:
    - name: wishlist
      image: registry.example.com/acme/wishlist:1.8.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-06T14:30:04Z"}}
---
apiVersion: v1
kind: Service
metadata:
  name: ratings
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    app.kubernetes.io/name: ratings
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: ratings}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ratings
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: ratings
    app.kubernetes.io/name: ratings
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: ratings}}
  template:
    metadata: {labels: {app: ratings, app.kubernetes.io/name: ratings}}
    spec:
      containers:
        - name: ratings
          image: registry.example.com/acme/ratings:2.2.5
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
      lastTransitionTime: "2026-11-30T14:30:12Z"
      lastUpdateTime: "2026-11-30T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "ratings-fcf54bb9b8" has successfully progressed.
      lastTransitionTime: "2026-11-30T14:30:12Z"
      lastUpdateTime: "2026-11-30T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: ratings-fcf54bb9b8
  namespace: shop
  creationTimestamp: "2026-11-30T14:30:00Z"
  generation: 1
  labels: {app: ratings, app.kubernetes.io/name: ratings, pod-template-hash: fcf54bb9b8}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: ratings, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: ratings, pod-template-hash: fcf54bb9b8}
  template:
    metadata:
      labels: {app: ratings, app.kubernetes.io/name: ratings, pod-template-hash: fcf54bb9b8}
    spec:
      containers:
        - name: ratings
          image: registry.example.com/acme/ratings:2.2.5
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
  name: ratings-fcf54bb9b8-n84nh
  namespace: shop
  creationTimestamp: "2026-11-30T14:30:00Z"
  labels: {app: ratings, app.kubernetes.io/name: ratings, pod-template-hash: fcf54bb9b8}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: ratings-fcf54bb9b8, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: ratings
      image: registry.example.com/acme/ratings:2.2.5
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-11-30T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-11-30T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-11-30T14:30:12Z"}
  containerStatuses:
    - name: ratings
      image: registry.example.com/acme/ratings:2.2.5
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-11-30T14:30:04Z"}}
---
apiVersion: v1
kind: Service
metadata:
  name: recommendations
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: recommendations
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: recommendations}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: recommendations
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/storefront
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: recommendations}}
  template:
    metadata:
      labels: {app: recommendations, backstage.io/kubernetes-id: recommendations}
    spec:
      containers:
        - name: recommendations
          image: registry.example.com/acme/recommendations:4.0.0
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
      message: ReplicaSet "recommendations-c9dcf97cb6" has successfully progressed.
      lastTransitionTime: "2026-12-14T14:30:12Z"
      lastUpdateTime: "2026-12-14T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: recommendations-c9dcf97cb6
  namespace: shop
  creationTimestamp: "2026-12-14T14:30:00Z"
  generation: 1
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: c9dcf97cb6
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: recommendations, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: recommendations, pod-template-hash: c9dcf97cb6}
  template:
    metadata:
      labels:
        app: recommendations
        backstage.io/kubernetes-id: recommendations
        pod-template-hash: c9dcf97cb6
    spec:
      containers:
        - name: recommendations
          image: registry.example.com/acme/recommendations:4.0.0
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
  name: recommendations-c9dcf97cb6-v8gs5
  namespace: shop
  creationTimestamp: "2026-12-14T14:30:00Z"
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: c9dcf97cb6
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: recommendations-c9dcf97cb6, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: recommendations
      image: registry.example.com/acme/recommendations:4.0.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-14T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-14T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-14T14:30:12Z"}
  containerStatuses:
    - name: recommendations
      image: registry.example.com/acme/recommendations:4.0.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-14T14:30:04Z"}}

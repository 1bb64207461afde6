# One Kustomization applies the Deployments of several teams, and each entity holds its own slice.
# recommendations runs out of memory, which does not turn wishlist or ratings red.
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
  path: ./apps/production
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
    - digest: sha256:082aa2fb271ed451677640ef3e78b6b55568312c58cc9c6760e92b4104b966e9
      firstReconciled: "2026-12-15T13:38:08Z"
      lastReconciled: "2026-12-15T14:25:27Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 5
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
  name: wishlist-6c945c7c87-t2rgz
  namespace: shop
  creationTimestamp: "2026-12-06T14:30:00Z"
  labels: {app: wishlist, backstage.io/kubernetes-id: wishlist, pod-template-hash: 6c945c7c87}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: wishlist-6c945c7c87, controller: true}
spec:
  nodeName: node-4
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
  name: ratings-fcf54bb9b8-6nklg
  namespace: shop
  creationTimestamp: "2026-11-30T14:30:00Z"
  labels: {app: ratings, app.kubernetes.io/name: ratings, pod-template-hash: fcf54bb9b8}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: ratings-fcf54bb9b8, controller: true}
spec:
  nodeName: node-2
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
  generation: 8
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    kustomize.toolkit.fluxcd.io/name: apps
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/storefront
    deployment.kubernetes.io/revision: "8"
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
          resources: {limits: {memory: 512Mi}}
status:
  observedGeneration: 8
  replicas: 2
  updatedReplicas: 1
  readyReplicas: 1
  availableReplicas: 1
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-04T14:30:12Z"
      lastUpdateTime: "2026-12-04T14:30:12Z"
    - type: Progressing
      status: "False"
      reason: ProgressDeadlineExceeded
      message: ReplicaSet "recommendations-c9dcf97cb6" has timed out progressing.
      lastTransitionTime: "2026-12-15T13:48:10Z"
      lastUpdateTime: "2026-12-15T13:48:10Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: recommendations-b799bb86b7
  namespace: shop
  creationTimestamp: "2026-12-04T14:30:00Z"
  generation: 1
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: b799bb86b7
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: recommendations, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: recommendations, pod-template-hash: b799bb86b7}
  template:
    metadata:
      labels:
        app: recommendations
        backstage.io/kubernetes-id: recommendations
        pod-template-hash: b799bb86b7
    spec:
      containers:
        - name: recommendations
          image: registry.example.com/acme/recommendations:3.9.2
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
          resources: {limits: {memory: 512Mi}}
status:
  observedGeneration: 1
  replicas: 1
  readyReplicas: 1
  availableReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: recommendations-b799bb86b7-mmklz
  namespace: shop
  creationTimestamp: "2026-12-04T14:30:00Z"
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: b799bb86b7
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: recommendations-b799bb86b7, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: recommendations
      image: registry.example.com/acme/recommendations:3.9.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
      resources: {limits: {memory: 512Mi}}
status:
  phase: Running
  startTime: "2026-12-04T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-04T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-04T14:30:12Z"}
  containerStatuses:
    - name: recommendations
      image: registry.example.com/acme/recommendations:3.9.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-04T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: recommendations-c9dcf97cb6
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:09Z"
  generation: 1
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: c9dcf97cb6
  annotations:
    deployment.kubernetes.io/revision: "8"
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
          resources: {limits: {memory: 512Mi}}
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: recommendations-c9dcf97cb6-k8qvc
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:09Z"
  uid: b85a8b85-5ad7-41ad-ab04-cf5c47d15483
  labels:
    app: recommendations
    backstage.io/kubernetes-id: recommendations
    pod-template-hash: c9dcf97cb6
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: recommendations-c9dcf97cb6, controller: true}
spec:
  nodeName: node-5
  containers:
    - name: recommendations
      image: registry.example.com/acme/recommendations:4.0.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
      resources: {limits: {memory: 512Mi}}
status:
  phase: Running
  startTime: "2026-12-15T13:38:09Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T13:38:09Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T13:38:09Z"
  containerStatuses:
    - name: recommendations
      image: registry.example.com/acme/recommendations:4.0.0
      ready: false
      restartCount: 12
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=recommendations pod=recommendations-c9dcf97cb6-k8qvc_shop(b85a8b85-5ad7-41ad-ab04-cf5c47d15483)
      lastState:
        terminated:
          reason: OOMKilled
          exitCode: 137
          startedAt: "2026-12-15T14:26:35Z"
          finishedAt: "2026-12-15T14:27:16Z"
---
apiVersion: v1
kind: Event
metadata:
  name: recommendations-c9dcf97cb6-k8qvc.465020464389e653
  namespace: shop
  creationTimestamp: "2026-12-15T13:38:58Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container recommendations in pod recommendations-c9dcf97cb6-k8qvc_shop(b85a8b85-5ad7-41ad-ab04-cf5c47d15483)
count: 239
firstTimestamp: "2026-12-15T13:38:58Z"
lastTimestamp: "2026-12-15T14:30:00Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shop
  name: recommendations-c9dcf97cb6-k8qvc
  uid: b85a8b85-5ad7-41ad-ab04-cf5c47d15483
  fieldPath: spec.containers{recommendations}
source:
  component: kubelet

# Blocked: storefront and receipts wait for checkout, and order-tracking waits for storefront.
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
  path: ./storefront/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: checkout}]
  wait: true
  timeout: 5m
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  lastAttemptedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/checkout' is not ready
      lastTransitionTime: "2026-12-15T14:07:02Z"
      observedGeneration: 1
    - type: Healthy
      status: "True"
      reason: Succeeded
      message: Health check passed in 31.4ms
      lastTransitionTime: "2026-12-15T14:04:08Z"
      observedGeneration: 1
  history:
    - digest: sha256:b9b57748b279a78b56b590633153bfd97456377ecd1ccc2ea9011038a4eca54b
      firstReconciled: "2026-12-10T14:30:00Z"
      lastReconciled: "2026-12-15T14:04:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 718
      metadata: {revision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad}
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
  replicas: 2
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: storefront}}
  template:
    metadata:
      labels: {app: storefront, backstage.io/kubernetes-id: storefront}
    spec:
      containers:
        - name: storefront
          image: registry.example.com/acme/storefront:5.3.1
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 7
  replicas: 2
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-10T14:30:12Z"
      lastUpdateTime: "2026-12-10T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "storefront-75b697b65c" has successfully progressed.
      lastTransitionTime: "2026-12-10T14:30:12Z"
      lastUpdateTime: "2026-12-10T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: storefront-75b697b65c
  namespace: shop
  creationTimestamp: "2026-12-10T14:30:00Z"
  generation: 1
  labels: {app: storefront, backstage.io/kubernetes-id: storefront, pod-template-hash: 75b697b65c}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: storefront, controller: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app: storefront, pod-template-hash: 75b697b65c}
  template:
    metadata:
      labels:
        app: storefront
        backstage.io/kubernetes-id: storefront
        pod-template-hash: 75b697b65c
    spec:
      containers:
        - name: storefront
          image: registry.example.com/acme/storefront:5.3.1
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
  name: storefront-75b697b65c-m8qpf
  namespace: shop
  creationTimestamp: "2026-12-10T14:30:00Z"
  labels: {app: storefront, backstage.io/kubernetes-id: storefront, pod-template-hash: 75b697b65c}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: storefront-75b697b65c, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: storefront
      image: registry.example.com/acme/storefront:5.3.1
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-10T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-10T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-10T14:30:12Z"}
  containerStatuses:
    - name: storefront
      image: registry.example.com/acme/storefront:5.3.1
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-10T14:30:04Z"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: storefront-75b697b65c-8xcwl
  namespace: shop
  creationTimestamp: "2026-12-10T14:30:00Z"
  labels: {app: storefront, backstage.io/kubernetes-id: storefront, pod-template-hash: 75b697b65c}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: storefront-75b697b65c, controller: true}
spec:
  nodeName: node-5
  containers:
    - name: storefront
      image: registry.example.com/acme/storefront:5.3.1
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-10T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-10T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-10T14:30:12Z"}
  containerStatuses:
    - name: storefront
      image: registry.example.com/acme/storefront:5.3.1
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-10T14:30:04Z"}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: receipts
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: receipts
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./receipts/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: checkout}]
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  lastAttemptedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/checkout' is not ready
      lastTransitionTime: "2026-12-15T14:07:02Z"
      observedGeneration: 1
  history:
    - digest: sha256:cb9b08a97d3746c32f09031c9028a26d2ce26a9b4c2805d91d03cc4b8d28f6b5
      firstReconciled: "2026-12-03T14:30:00Z"
      lastReconciled: "2026-12-15T14:04:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 1726
      metadata: {revision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad}
  inventory:
    entries:
      - {id: shop_receipts__Service, v: v1}
      - {id: shop_receipts_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: receipts
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: receipts
    kustomize.toolkit.fluxcd.io/name: receipts
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: receipts}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: receipts
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: receipts
    backstage.io/kubernetes-id: receipts
    kustomize.toolkit.fluxcd.io/name: receipts
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: receipts}}
  template:
    metadata:
      labels: {app: receipts, backstage.io/kubernetes-id: receipts}
    spec:
      containers:
        - name: receipts
          image: registry.example.com/acme/receipts:1.6.0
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
      lastTransitionTime: "2026-12-03T14:30:12Z"
      lastUpdateTime: "2026-12-03T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "receipts-5cb9c747c6" has successfully progressed.
      lastTransitionTime: "2026-12-03T14:30:12Z"
      lastUpdateTime: "2026-12-03T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: receipts-5cb9c747c6
  namespace: shop
  creationTimestamp: "2026-12-03T14:30:00Z"
  generation: 1
  labels: {app: receipts, backstage.io/kubernetes-id: receipts, pod-template-hash: 5cb9c747c6}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: receipts, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: receipts, pod-template-hash: 5cb9c747c6}
  template:
    metadata:
      labels: {app: receipts, backstage.io/kubernetes-id: receipts, pod-template-hash: 5cb9c747c6}
    spec:
      containers:
        - name: receipts
          image: registry.example.com/acme/receipts:1.6.0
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
  name: receipts-5cb9c747c6-gvfmr
  namespace: shop
  creationTimestamp: "2026-12-03T14:30:00Z"
  labels: {app: receipts, backstage.io/kubernetes-id: receipts, pod-template-hash: 5cb9c747c6}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: receipts-5cb9c747c6, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: receipts
      image: registry.example.com/acme/receipts:1.6.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-03T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-03T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-03T14:30:12Z"}
  containerStatuses:
    - name: receipts
      image: registry.example.com/acme/receipts:1.6.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-03T14:30:04Z"}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: order-tracking
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: order-tracking
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
spec:
  interval: 10m
  path: ./order-tracking/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: storefront}]
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  lastAttemptedRevision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: dependency 'flux-system/storefront' is not ready
      lastTransitionTime: "2026-12-15T14:07:02Z"
      observedGeneration: 1
  history:
    - digest: sha256:6bb7d102b9be11b31236a82eaf7609500eb3117a44bb29a778b442afa0078609
      firstReconciled: "2026-12-07T14:30:00Z"
      lastReconciled: "2026-12-15T14:04:08Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 1150
      metadata: {revision: main@sha1:1332fc8960c2cc8a2993969d9df810968a9261ad}
  inventory:
    entries:
      - {id: shop_order-tracking__Service, v: v1}
      - {id: shop_order-tracking_apps_Deployment, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: order-tracking
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: order-tracking
    kustomize.toolkit.fluxcd.io/name: order-tracking
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: order-tracking}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: order-tracking
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: order-tracking
    backstage.io/kubernetes-id: order-tracking
    kustomize.toolkit.fluxcd.io/name: order-tracking
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    deployment.kubernetes.io/revision: "7"
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: order-tracking}}
  template:
    metadata:
      labels: {app: order-tracking, backstage.io/kubernetes-id: order-tracking}
    spec:
      containers:
        - name: order-tracking
          image: registry.example.com/acme/order-tracking:0.9.4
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
      lastTransitionTime: "2026-12-07T14:30:12Z"
      lastUpdateTime: "2026-12-07T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "order-tracking-476cbff9b4" has successfully progressed.
      lastTransitionTime: "2026-12-07T14:30:12Z"
      lastUpdateTime: "2026-12-07T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: order-tracking-476cbff9b4
  namespace: shop
  creationTimestamp: "2026-12-07T14:30:00Z"
  generation: 1
  labels:
    app: order-tracking
    backstage.io/kubernetes-id: order-tracking
    pod-template-hash: 476cbff9b4
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: order-tracking, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: order-tracking, pod-template-hash: 476cbff9b4}
  template:
    metadata:
      labels:
        app: order-tracking
        backstage.io/kubernetes-id: order-tracking
        pod-template-hash: 476cbff9b4
    spec:
      containers:
        - name: order-tracking
          image: registry.example.com/acme/order-tracking:0.9.4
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
  name: order-tracking-476cbff9b4-wg8tj
  namespace: shop
  creationTimestamp: "2026-12-07T14:30:00Z"
  labels:
    app: order-tracking
    backstage.io/kubernetes-id: order-tracking
    pod-template-hash: 476cbff9b4
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: order-tracking-476cbff9b4, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: order-tracking
      image: registry.example.com/acme/order-tracking:0.9.4
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-07T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-07T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-07T14:30:12Z"}
  containerStatuses:
    - name: order-tracking
      image: registry.example.com/acme/order-tracking:0.9.4
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-07T14:30:04Z"}}

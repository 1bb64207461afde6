# Healthy: deployed by the Application cart-staging on the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: cart
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/storefront
status:
  phase: Active
---
apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: cart
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: cart-staging:/Service:cart/cart
spec:
  selector: {app: cart}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
  namespace: cart
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels: {app: cart}
  annotations:
    deployment.kubernetes.io/revision: "7"
    argocd.argoproj.io/tracking-id: cart-staging:apps/Deployment:cart/cart
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: cart}}
  template:
    metadata: {labels: {app: cart}}
    spec:
      containers:
        - name: cart
          image: registry.example.com/acme/cart:1.31.0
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
      lastTransitionTime: "2026-12-15T12:30:12Z"
      lastUpdateTime: "2026-12-15T12:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "cart-8f497c4554" has successfully progressed.
      lastTransitionTime: "2026-12-15T12:30:12Z"
      lastUpdateTime: "2026-12-15T12:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-8f497c4554
  namespace: cart
  creationTimestamp: "2026-12-15T12:30:00Z"
  generation: 1
  labels: {app: cart, pod-template-hash: 8f497c4554}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: cart, controller: true}
spec:
  replicas: 1
  selector: {matchLabels: {app: cart, pod-template-hash: 8f497c4554}}
  template:
    metadata: {labels: {app: cart, pod-template-hash: 8f497c4554}}
    spec:
      containers:
        - name: cart
          image: registry.example.com/acme/cart:1.31.0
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
  name: cart-8f497c4554-sqdvr
  namespace: cart
  creationTimestamp: "2026-12-15T12:30:00Z"
  labels: {app: cart, pod-template-hash: 8f497c4554}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-8f497c4554, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: cart
      image: registry.example.com/acme/cart:1.31.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T12:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T12:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-15T12:30:12Z"}
  containerStatuses:
    - name: cart
      image: registry.example.com/acme/cart:1.31.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-15T12:30:04Z"}}

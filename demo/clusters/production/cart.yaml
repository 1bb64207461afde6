# Progressing: an ordinary rollout, deployed by the Application cart-production on the hub.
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
    argocd.argoproj.io/tracking-id: cart-production:/Service:cart/cart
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
  generation: 8
  labels: {app: cart}
  annotations:
    deployment.kubernetes.io/revision: "8"
    argocd.argoproj.io/tracking-id: cart-production:apps/Deployment:cart/cart
spec:
  replicas: 2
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
  observedGeneration: 8
  replicas: 3
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-11T14:30:12Z"
      lastUpdateTime: "2026-12-11T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: ReplicaSetUpdated
      message: ReplicaSet "cart-8f497c4554" is progressing.
      lastTransitionTime: "2026-12-15T14:29:51Z"
      lastUpdateTime: "2026-12-15T14:29:51Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-6bc695b79f
  namespace: cart
  creationTimestamp: "2026-12-11T14:30:00Z"
  generation: 1
  labels: {app: cart, pod-template-hash: 6bc695b79f}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: cart, controller: true}
spec:
  replicas: 1
  selector: {matchLabels: {app: cart, pod-template-hash: 6bc695b79f}}
  template:
    metadata: {labels: {app: cart, pod-template-hash: 6bc695b79f}}
    spec:
      containers:
        - name: cart
          image: registry.example.com/acme/cart:1.30.2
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
  name: cart-6bc695b79f-cqbpg
  namespace: cart
  creationTimestamp: "2026-12-11T14:30:00Z"
  labels: {app: cart, pod-template-hash: 6bc695b79f}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-6bc695b79f, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: cart
      image: registry.example.com/acme/cart:1.30.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-11T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-11T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-11T14:30:12Z"}
  containerStatuses:
    - name: cart
      image: registry.example.com/acme/cart:1.30.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-11T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: cart-8f497c4554
  namespace: cart
  creationTimestamp: "2026-12-15T14:29:36Z"
  generation: 1
  labels: {app: cart, pod-template-hash: 8f497c4554}
  annotations:
    deployment.kubernetes.io/revision: "8"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: cart, controller: true}
spec:
  replicas: 2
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
  replicas: 2
  readyReplicas: 1
  availableReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-8f497c4554-b7z5z
  namespace: cart
  creationTimestamp: "2026-12-15T14:29:36Z"
  labels: {app: cart, pod-template-hash: 8f497c4554}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: cart-8f497c4554, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: cart
      image: registry.example.com/acme/cart:1.31.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T14:29:36Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:29:36Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-15T14:29:48Z"}
  containerStatuses:
    - name: cart
      image: registry.example.com/acme/cart:1.31.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-15T14:29:40Z"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: cart-8f497c4554-wtmmn
  namespace: cart
  creationTimestamp: "2026-12-15T14:29:51Z"
  uid: 77818034-74d8-4a3e-a4a7-d9b26f164d31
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
  startTime: "2026-12-15T14:29:51Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:29:51Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:29:51Z"
  containerStatuses:
    - name: cart
      image: registry.example.com/acme/cart:1.31.0
      ready: false
      restartCount: 0
      state: {running: {startedAt: "2026-12-15T14:29:55Z"}}

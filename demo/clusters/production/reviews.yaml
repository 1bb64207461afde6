# Deployed by the Application reviews on the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: reviews
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/storefront
status:
  phase: Active
---
apiVersion: v1
kind: Service
metadata:
  name: reviews
  namespace: reviews
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: reviews:/Service:reviews/reviews
spec:
  selector: {app: reviews}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reviews
  namespace: reviews
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels: {app: reviews}
  annotations:
    deployment.kubernetes.io/revision: "7"
    argocd.argoproj.io/tracking-id: reviews:apps/Deployment:reviews/reviews
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: reviews}}
  template:
    metadata: {labels: {app: reviews}}
    spec:
      containers:
        - name: reviews
          image: registry.example.com/acme/reviews:2.4.0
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
      message: ReplicaSet "reviews-874fb8f97b" has successfully progressed.
      lastTransitionTime: "2026-12-06T14:30:12Z"
      lastUpdateTime: "2026-12-06T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: reviews-874fb8f97b
  namespace: reviews
  creationTimestamp: "2026-12-06T14:30:00Z"
  generation: 1
  labels: {app: reviews, pod-template-hash: 874fb8f97b}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: reviews, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: reviews, pod-template-hash: 874fb8f97b}
  template:
    metadata: {labels: {app: reviews, pod-template-hash: 874fb8f97b}}
    spec:
      containers:
        - name: reviews
          image: registry.example.com/acme/reviews:2.4.0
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
  name: reviews-874fb8f97b-8prwj
  namespace: reviews
  creationTimestamp: "2026-12-06T14:30:00Z"
  labels: {app: reviews, pod-template-hash: 874fb8f97b}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: reviews-874fb8f97b, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: reviews
      image: registry.example.com/acme/reviews:2.4.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-06T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-06T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-06T14:30:12Z"}
  containerStatuses:
    - name: reviews
      image: registry.example.com/acme/reviews:2.4.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-06T14:30:04Z"}}

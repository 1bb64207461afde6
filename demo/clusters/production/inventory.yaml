# Healthy: deployed by the Application inventory-production on the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: inventory
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/fulfilment
status:
  phase: Active
---
apiVersion: v1
kind: Service
metadata:
  name: inventory
  namespace: inventory
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: inventory-production:/Service:inventory/inventory
spec:
  selector: {app: inventory}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: inventory
  namespace: inventory
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels: {app: inventory}
  annotations:
    deployment.kubernetes.io/revision: "7"
    argocd.argoproj.io/tracking-id: inventory-production:apps/Deployment:inventory/inventory
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: inventory}}
  template:
    metadata: {labels: {app: inventory}}
    spec:
      containers:
        - name: inventory
          image: registry.example.com/acme/inventory:6.2.0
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
      lastTransitionTime: "2026-12-12T14:30:12Z"
      lastUpdateTime: "2026-12-12T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "inventory-b476cc87b9" has successfully progressed.
      lastTransitionTime: "2026-12-12T14:30:12Z"
      lastUpdateTime: "2026-12-12T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: inventory-b476cc87b9
  namespace: inventory
  creationTimestamp: "2026-12-12T14:30:00Z"
  generation: 1
  labels: {app: inventory, pod-template-hash: b476cc87b9}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: inventory, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: inventory, pod-template-hash: b476cc87b9}
  template:
    metadata: {labels: {app: inventory, pod-template-hash: b476cc87b9}}
    spec:
      containers:
        - name: inventory
          image: registry.example.com/acme/inventory:6.2.0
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
  name: inventory-b476cc87b9-7crkk
  namespace: inventory
  creationTimestamp: "2026-12-12T14:30:00Z"
  labels: {app: inventory, pod-template-hash: b476cc87b9}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: inventory-b476cc87b9, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: inventory
      image: registry.example.com/acme/inventory:6.2.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-12T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-12T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-12T14:30:12Z"}
  containerStatuses:
    - name: inventory
      image: registry.example.com/acme/inventory:6.2.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-12T14:30:04Z"}}

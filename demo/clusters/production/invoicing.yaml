# Failing: the database asks for more memory than any node has. Deployed by the Application invoicing-db on the hub.
apiVersion: v1
kind: Namespace
metadata:
  name: invoicing
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/payments
status:
  phase: Active
---
apiVersion: v1
kind: Service
metadata:
  name: invoicing-db
  namespace: invoicing
  creationTimestamp: "2026-12-15T13:49:02Z"
  annotations:
    argocd.argoproj.io/tracking-id: invoicing-db:/Service:invoicing/invoicing-db
spec:
  selector: {app: invoicing-db}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: invoicing-db
  namespace: invoicing
  creationTimestamp: "2026-12-15T13:49:02Z"
  generation: 1
  labels: {app: invoicing-db}
  annotations:
    argocd.argoproj.io/tracking-id: invoicing-db:apps/StatefulSet:invoicing/invoicing-db
spec:
  replicas: 1
  serviceName: invoicing-db
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: invoicing-db}}
  template:
    metadata: {labels: {app: invoicing-db}}
    spec:
      containers:
        - name: invoicing-db
          image: registry.example.com/acme/postgres:17.4
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
          resources: {requests: {memory: 64Gi}}
status:
  observedGeneration: 1
  replicas: 1
  availableReplicas: 0
  currentReplicas: 1
  updatedReplicas: 1
  currentRevision: invoicing-db-d766d54975
  updateRevision: invoicing-db-d766d54975
---
apiVersion: v1
kind: Pod
metadata:
  name: invoicing-db-0
  namespace: invoicing
  creationTimestamp: "2026-12-15T13:49:02Z"
  uid: 2ca7c261-1e46-4105-a00f-1d670b4683be
  labels: {app: invoicing-db, controller-revision-hash: invoicing-db-d766d54975}
  ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: invoicing-db, controller: true}
spec:
  containers:
    - name: invoicing-db
      image: registry.example.com/acme/postgres:17.4
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
      resources: {requests: {memory: 64Gi}}
status:
  phase: Pending
  conditions:
    - type: PodScheduled
      status: "False"
      reason: Unschedulable
      lastTransitionTime: "2026-12-15T13:49:02Z"
      message: "0/6 nodes are available: 6 Insufficient memory. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling."
---
apiVersion: v1
kind: Event
metadata:
  name: invoicing-db-0.9f993d153ce99f94
  namespace: invoicing
  creationTimestamp: "2026-12-15T13:49:02Z"
type: Warning
reason: FailedScheduling
message: "0/6 nodes are available: 6 Insufficient memory. preemption: 0/6 nodes are available: 6 Preemption is not helpful for scheduling."
count: 9
firstTimestamp: "2026-12-15T13:49:02Z"
lastTimestamp: "2026-12-15T14:29:10Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: invoicing
  name: invoicing-db-0
  uid: 2ca7c261-1e46-4105-a00f-1d670b4683be
source:
  component: default-scheduler

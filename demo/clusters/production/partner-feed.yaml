# Failing and unclaimed: a plain Helm release that no entity of the catalog names. It lacks a Secret.
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.partner-feed.v2
  namespace: partners
  creationTimestamp: "2026-09-16T14:30:00Z"
  labels: {owner: helm, name: partner-feed, status: superseded, version: "2"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTIyUHpXckRNQkNFWDBWTXIxSml1MmtnT3ZjTituTW9ockpZNjFiVWtvVzBDWVRnZHk5MmFYNGd0MlYybUpudmhFaUJZWkVvUytSc2VtWUh2YWdsVVhmMUt0QTRjQzUrakxDTmhvLzlDSHRDNzNPUlQ4ZHBHSS9zWU5GVXpkWlVUNmJldmRZYisxalpxdnFBeGtEM2JEdFRiMjlzUlVqMkJSWmxuemdYZHNzZXg2WExQc2xTanJmMGxjbXg2c2FRQmhiR3BORjlVNVo1VDJBaFIwTHpmUi91VElGcXRWblYwS0NVM3UrSS9pSWVHa3lUUnFEb2V5NENDMk5NR3gvVXk3alBIVnQxM2JFV0Rta2c0YkwrQXc0Y1pYV2tNTFR4a21vVnBWVFdoN3FOUHo0NnE1N1AzamIrVTlnMktqVmozRGEwRWRNdmY4SWgvcndCQUFBPQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.partner-feed.v3
  namespace: partners
  creationTimestamp: "2026-12-14T12:29:59Z"
  labels: {owner: helm, name: partner-feed, status: deployed, version: "3"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTIyUFFXckRNQkJGcjJKK3QxSWlPMGtocys0Tm1uWlJER1d3eHEySUpRdEpDWVRndXhlbk5Fa2h1K0hQWS82OE13SjdBU0Z5S2tHUzdrVXMxQ1hOa2J1N1ZZYkNVVkoyWXdDdEZGem9SOUFadlV1NWZGcUp3M2dTQzBKam1tZHROcnJlN3VvMXJRd1o4d0dGZ1I5Z2RhUHI5YTV1cU5uU1pqdGp1WEE1WkJDdXFJS1YzQ1VYeTZVYWIvRXJzWldxRzMwY3BBZ21oZTZiVTVtLzhWTFljdUY1ZnF4MmRZQlpiQllHQ2h6ais0UFEzY0pqZzJsUzhCeGNMN21Bb0xWdXcxUDFPaDVTSjFUZGR5eUwrRGh3a2J6OGRmQVN5dUxFZm1qRDdTcFZIR05lSHVzMjdGMndWTDFjMlRiOFdWQWJxbXJXK04vUUJrdy9wbm9XNWJvQkFBQT0=
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: partner-feed
  namespace: partners
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 3
  labels: {app: partner-feed, app.kubernetes.io/managed-by: Helm}
  annotations:
    deployment.kubernetes.io/revision: "3"
    meta.helm.sh/release-name: partner-feed
    meta.helm.sh/release-namespace: partners
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: partner-feed}}
  template:
    metadata: {labels: {app: partner-feed}}
    spec:
      containers:
        - name: partner-feed
          image: registry.example.com/acme/partner-feed:0.5.0
          envFrom: [{secretRef: {name: partner-sftp}}]
status:
  observedGeneration: 3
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
      lastTransitionTime: "2026-09-16T14:30:12Z"
      lastUpdateTime: "2026-09-16T14:30:12Z"
    - type: Progressing
      status: "False"
      reason: ProgressDeadlineExceeded
      message: ReplicaSet "partner-feed-8489ccdf4c" has timed out progressing.
      lastTransitionTime: "2026-12-14T12:40:01Z"
      lastUpdateTime: "2026-12-14T12:40:01Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: partner-feed-647f5ff94f
  namespace: partners
  creationTimestamp: "2026-09-16T14:30:00Z"
  generation: 1
  labels: {app: partner-feed, pod-template-hash: 647f5ff94f}
  annotations:
    deployment.kubernetes.io/revision: "2"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: partner-feed, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: partner-feed, pod-template-hash: 647f5ff94f}
  template:
    metadata:
      labels: {app: partner-feed, pod-template-hash: 647f5ff94f}
    spec:
      containers:
        - name: partner-feed
          image: registry.example.com/acme/partner-feed:0.4.1
          envFrom: [{secretRef: {name: partner-sftp}}]
status:
  observedGeneration: 1
  replicas: 1
  readyReplicas: 1
  availableReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: partner-feed-647f5ff94f-d22cs
  namespace: partners
  creationTimestamp: "2026-09-16T14:30:00Z"
  labels: {app: partner-feed, pod-template-hash: 647f5ff94f}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: partner-feed-647f5ff94f, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: partner-feed
      image: registry.example.com/acme/partner-feed:0.4.1
      envFrom: [{secretRef: {name: partner-sftp}}]
status:
  phase: Running
  startTime: "2026-09-16T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-09-16T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-09-16T14:30:12Z"}
  containerStatuses:
    - name: partner-feed
      image: registry.example.com/acme/partner-feed:0.4.1
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-09-16T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: partner-feed-8489ccdf4c
  namespace: partners
  creationTimestamp: "2026-12-14T12:30:00Z"
  generation: 1
  labels: {app: partner-feed, pod-template-hash: 8489ccdf4c}
  annotations:
    deployment.kubernetes.io/revision: "3"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: partner-feed, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: partner-feed, pod-template-hash: 8489ccdf4c}
  template:
    metadata:
      labels: {app: partner-feed, pod-template-hash: 8489ccdf4c}
    spec:
      containers:
        - name: partner-feed
          image: registry.example.com/acme/partner-feed:0.5.0
          envFrom: [{secretRef: {name: partner-sftp}}]
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: partner-feed-8489ccdf4c-hrqn9
  namespace: partners
  creationTimestamp: "2026-12-14T12:30:00Z"
  uid: 6d1f0371-789d-4eeb-a8e7-5e3c7c0bd2b7
  labels: {app: partner-feed, pod-template-hash: 8489ccdf4c}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: partner-feed-8489ccdf4c, controller: true}
spec:
  nodeName: node-2
  containers:
    - name: partner-feed
      image: registry.example.com/acme/partner-feed:0.5.0
      envFrom: [{secretRef: {name: partner-sftp}}]
status:
  phase: Pending
  startTime: "2026-12-14T12:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-14T12:30:00Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-14T12:30:00Z"
  containerStatuses:
    - name: partner-feed
      image: registry.example.com/acme/partner-feed:0.5.0
      ready: false
      restartCount: 0
      state:
        waiting: {reason: CreateContainerConfigError, message: secret "partner-sftp" not found}
---
apiVersion: v1
kind: Event
metadata:
  name: partner-feed-8489ccdf4c-hrqn9.baa267e24fae0e31
  namespace: partners
  creationTimestamp: "2026-12-14T12:30:02Z"
type: Warning
reason: Failed
message: 'Error: secret "partner-sftp" not found'
count: 7200
firstTimestamp: "2026-12-14T12:30:02Z"
lastTimestamp: "2026-12-15T14:29:49Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: partners
  name: partner-feed-8489ccdf4c-hrqn9
  uid: 6d1f0371-789d-4eeb-a8e7-5e3c7c0bd2b7
  fieldPath: spec.containers{partner-feed}
source:
  component: kubelet

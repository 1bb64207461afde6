# Plain Helm, upgraded without --wait: Helm says `deployed` while the new Pod crashes.
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.shipping-rates.v17
  namespace: shipping
  creationTimestamp: "2026-12-02T14:30:00Z"
  labels: {owner: helm, name: shipping-rates, status: superseded, version: "17"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTQyUXpXckRNQkNFWDBWTXIxSWlPLzJoT3ZjTjB2WlFER1d4Tm9tb0pRdEpNWVRnZHk5T2FOS1VGSEpiWm9mNWRuYVBRSjVoa0RjdVJoZldLbEhoREhuUWM2VDI5eElTQTZmcytnQlRQVW00c09waDlsaTVsTXVuNWRqMU83WXdxSFg5cVBTRHFwNWZxM3V6MEVickQwaDBkTVZXMVVyWEY3WmNxR3p6eE4xR1Rwa3RXMGhZem0xeXNSem9lSXZyUkpaRjIvdlljV0dNRXUyR1VwbnU4VnpJVXFGcC9xL2ZxUWlxV2ExbkMwaFFqTy9YVkhkV2h4cmpLT0VwdUJYbkFnT2xWQlB1eExMZnBwYU51T1RNQy92WUhhYk1hWEF0ejNia3V5YWNRNDBZcWlaOHVXQ05XQjQ5VGZncFlKb2d4TlRnYjNBVGJ1VWUzKzA1bEN0b2lqSFB6L3lYay9lbUV6QitBOHJRS0FFL0FnQUE=
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.shipping-rates.v18
  namespace: shipping
  creationTimestamp: "2026-12-15T14:22:00Z"
  labels: {owner: helm, name: shipping-rates, status: deployed, version: "18"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTQyUTBVb0RNUkJGZnlWY1g1TjJFNjFvbnYyRHFnK3lJTVB1dEExdXNpRkpGMHJaZjVkdHRWV3AwTGZoNWpCbmJ2WUk1QmtXZWVOaWRHR3RFaFhPa0ljOFIycCtQa0ppNEpSZEgyRDFnNFFMcXg1Mmo1Vkx1YnkzSEx0K3h5MHNUR1h1VmJWUSt2RlozOW5ieWxiVkd5UTZ1b0Jwby9SaXdvejV3bktoc3Myd09LRVNMZWNtdVZnT2JyekVkYUtXUmRQNzJIRmhqQkxOaGxLWnJ2RmNxS1ZDMC94ZnUxTU42Sm5Sc3dvU0ZPUHJwZFNkMDhGZ0hDVThCYmZpWEdDaGxLckRqVmoyMjlTd0ZiODk4OEkrZG9jcGN4cGN3N01kK2E0TzU2VldETG9PSHk2MFZpeVBUQjIrQzlnNkNERTErTHU0RHRkNmp6L29PWlFMYW9veHo4LytweE43MVFrWVB3SEpVdWFVUFFJQUFBPT0=
---
apiVersion: v1
kind: Service
metadata:
  name: shipping-rates
  namespace: shipping
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels: {app.kubernetes.io/managed-by: Helm}
  annotations:
    meta.helm.sh/release-name: shipping-rates
    meta.helm.sh/release-namespace: shipping
spec:
  selector: {app: shipping-rates}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shipping-rates
  namespace: shipping
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 18
  labels: {app: shipping-rates, app.kubernetes.io/managed-by: Helm}
  annotations:
    deployment.kubernetes.io/revision: "18"
    meta.helm.sh/release-name: shipping-rates
    meta.helm.sh/release-namespace: shipping
spec:
  replicas: 2
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: shipping-rates}}
  template:
    metadata: {labels: {app: shipping-rates}}
    spec:
      containers:
        - name: shipping-rates
          image: registry.example.com/acme/shipping-rates:1.21.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 18
  replicas: 3
  updatedReplicas: 1
  readyReplicas: 2
  availableReplicas: 2
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "True"
      reason: MinimumReplicasAvailable
      message: Deployment has minimum availability.
      lastTransitionTime: "2026-12-02T14:30:12Z"
      lastUpdateTime: "2026-12-02T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: ReplicaSetUpdated
      message: ReplicaSet "shipping-rates-f996c8cdb8" is progressing.
      lastTransitionTime: "2026-12-15T14:22:01Z"
      lastUpdateTime: "2026-12-15T14:22:01Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shipping-rates-4d5b847cfb
  namespace: shipping
  creationTimestamp: "2026-12-02T14:30:00Z"
  generation: 1
  labels: {app: shipping-rates, pod-template-hash: 4d5b847cfb}
  annotations:
    deployment.kubernetes.io/revision: "17"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: shipping-rates, controller: true}
spec:
  replicas: 2
  selector:
    matchLabels: {app: shipping-rates, pod-template-hash: 4d5b847cfb}
  template:
    metadata:
      labels: {app: shipping-rates, pod-template-hash: 4d5b847cfb}
    spec:
      containers:
        - name: shipping-rates
          image: registry.example.com/acme/shipping-rates:1.20.3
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
  name: shipping-rates-4d5b847cfb-8xmb4
  namespace: shipping
  creationTimestamp: "2026-12-02T14:30:00Z"
  labels: {app: shipping-rates, pod-template-hash: 4d5b847cfb}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shipping-rates-4d5b847cfb, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.20.3
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-02T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-02T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-02T14:30:12Z"}
  containerStatuses:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.20.3
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-02T14:30:04Z"}}
---
apiVersion: v1
kind: Pod
metadata:
  name: shipping-rates-4d5b847cfb-7c7fs
  namespace: shipping
  creationTimestamp: "2026-12-02T14:30:00Z"
  labels: {app: shipping-rates, pod-template-hash: 4d5b847cfb}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shipping-rates-4d5b847cfb, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.20.3
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-02T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-02T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-02T14:30:12Z"}
  containerStatuses:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.20.3
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-02T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shipping-rates-f996c8cdb8
  namespace: shipping
  creationTimestamp: "2026-12-15T14:22:01Z"
  generation: 1
  labels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
  annotations:
    deployment.kubernetes.io/revision: "18"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: shipping-rates, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
  template:
    metadata:
      labels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
    spec:
      containers:
        - name: shipping-rates
          image: registry.example.com/acme/shipping-rates:1.21.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: shipping-rates-f996c8cdb8-fpp64
  namespace: shipping
  creationTimestamp: "2026-12-15T14:22:01Z"
  uid: eda8fd23-9e14-42b6-a70e-c134d9685b5e
  labels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shipping-rates-f996c8cdb8, controller: true}
spec:
  nodeName: node-4
  containers:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.21.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T14:22:01Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:22:01Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:22:01Z"
  containerStatuses:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.21.0
      ready: false
      restartCount: 5
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 5m0s restarting failed container=shipping-rates pod=shipping-rates-f996c8cdb8-fpp64_shipping(eda8fd23-9e14-42b6-a70e-c134d9685b5e)
      lastState:
        terminated:
          reason: Error
          exitCode: 2
          startedAt: "2026-12-15T14:27:30Z"
          finishedAt: "2026-12-15T14:27:33Z"
---
apiVersion: v1
kind: Event
metadata:
  name: shipping-rates-f996c8cdb8-fpp64.a9299499df5c76f8
  namespace: shipping
  creationTimestamp: "2026-12-15T14:22:12Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container shipping-rates in pod shipping-rates-f996c8cdb8-fpp64_shipping(eda8fd23-9e14-42b6-a70e-c134d9685b5e)
count: 37
firstTimestamp: "2026-12-15T14:22:12Z"
lastTimestamp: "2026-12-15T14:30:00Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shipping
  name: shipping-rates-f996c8cdb8-fpp64
  uid: eda8fd23-9e14-42b6-a70e-c134d9685b5e
  fieldPath: spec.containers{shipping-rates}
source:
  component: kubelet

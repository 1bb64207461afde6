# Plain Helm, upgraded with --wait: Helm is still waiting while the new Pod crashes.
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.shipping-rates.v40
  namespace: shipping
  creationTimestamp: "2026-12-12T14:30:00Z"
  labels: {owner: helm, name: shipping-rates, status: deployed, version: "40"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTQyUTBXb0NNUkJGZnlYY3ZpYWFiRzJoZWU0ZjJQYWhMSlJoZDlUZ0podVN1Q0N5LzE1VXV0Wml3YmZoNWpCbmJnNEk1QmtXZWVOaWRHR3RFaFhPa0tjOFIycCtQMEppNEpSZEgyQVhXc0tGVlE5N3dNcWxYTDVhamwyLzV4WVdsYTZlbFg1UzV1WE5MT3lqdGxwL1FxS2pHNWlwbEttdXNGeW83RElzSmxTaTVkd2tGOHZKamZlNFR0U3lhSG9mT3k2TVVhTFpVQ3JIYXp3WGFxblFjZjZ2M1ZRRFpsYVptWVlFeGZoeEszV1hkS2d3amhLZWdsdHhMckJRU3RYaFFTejdYV3JZaW12UHZMQ1AzV25LbkFiWDhHeFB2cXZEWmFrVmc2bkQxb1hXaXVXWnFjTlBBVnNISVk0Ti9pNnV3NzNlOHc5NkR1V0dtbUxNODR2L2RXTHZPZ0hqTjF4NUFyUTlBZ0FB
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.shipping-rates.v41
  namespace: shipping
  creationTimestamp: "2026-12-15T14:28:20Z"
  labels: {owner: helm, name: shipping-rates, status: pending-upgrade, version: "41"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTQyUVVXdkNRQkNFLzBxWXZsNDBkOVZTNzdrL29HRHBRd21VSlZuMWFMSTU3czZBU1A1N1NVUnRpd1hmbHRtUG5aazlRcWhsV01TZDg5N0pOZytVT0VKTmV2UlUvVnhDb2VjUVhTZXdDNjNnWk5QQkhyRnhJYWJQbW4zVEhiaUdoU25NVTE0c2M3MTYwd3Y3V05paStJQkNRemN3YlhLOUhESHpiTTJFeFVScEgySGhXZW94MDk1dkE5VU1oWnBqRlp4UFV3UzhCdllVbkd5ek16RW9WRHNLYVV6VmNxS2FFbzN6ZnkwdmRhQm54c3dLS0pEMzc3ZFVkMVY3ZzJGUWFFbmNobU9DUlo3bnBUeGs2MjRmS3JiWmI1OTU0dFkzMHhRNTlLN2kyWUhhcHBUclVadjF1cFF2SjdYTjFpZW1sSE1CVzBxV2pRMytIaTdsWHQvVDAxdVdkTU9hdkkvenEvL0xoYjByQW9adjRtaHVTRVVDQUFBPQ==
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
  generation: 41
  labels: {app: shipping-rates, app.kubernetes.io/managed-by: Helm}
  annotations:
    deployment.kubernetes.io/revision: "41"
    meta.helm.sh/release-name: shipping-rates
    meta.helm.sh/release-namespace: shipping
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: shipping-rates}}
  template:
    metadata: {labels: {app: shipping-rates}}
    spec:
      containers:
        - name: shipping-rates
          image: registry.example.com/acme/shipping-rates:1.22.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 41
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
      lastTransitionTime: "2026-12-12T14:30:12Z"
      lastUpdateTime: "2026-12-12T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: ReplicaSetUpdated
      message: ReplicaSet "shipping-rates-9476589f46" is progressing.
      lastTransitionTime: "2026-12-15T14:28:21Z"
      lastUpdateTime: "2026-12-15T14:28:21Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shipping-rates-f996c8cdb8
  namespace: shipping
  creationTimestamp: "2026-12-12T14:30:00Z"
  generation: 1
  labels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
  annotations:
    deployment.kubernetes.io/revision: "40"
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
  readyReplicas: 1
  availableReplicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: shipping-rates-f996c8cdb8-2vzhx
  namespace: shipping
  creationTimestamp: "2026-12-12T14:30:00Z"
  labels: {app: shipping-rates, pod-template-hash: f996c8cdb8}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shipping-rates-f996c8cdb8, controller: true}
spec:
  nodeName: node-6
  containers:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.21.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-12T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-12T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-12T14:30:12Z"}
  containerStatuses:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.21.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-12T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shipping-rates-9476589f46
  namespace: shipping
  creationTimestamp: "2026-12-15T14:28:21Z"
  generation: 1
  labels: {app: shipping-rates, pod-template-hash: 9476589f46}
  annotations:
    deployment.kubernetes.io/revision: "41"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: shipping-rates, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: shipping-rates, pod-template-hash: 9476589f46}
  template:
    metadata:
      labels: {app: shipping-rates, pod-template-hash: 9476589f46}
    spec:
      containers:
        - name: shipping-rates
          image: registry.example.com/acme/shipping-rates:1.22.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: shipping-rates-9476589f46-ljpkh
  namespace: shipping
  creationTimestamp: "2026-12-15T14:28:21Z"
  uid: f2612772-190a-409c-a10d-1b9b1af714fa
  labels: {app: shipping-rates, pod-template-hash: 9476589f46}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: shipping-rates-9476589f46, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.22.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-15T14:28:21Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:28:21Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:28:21Z"
  containerStatuses:
    - name: shipping-rates
      image: registry.example.com/acme/shipping-rates:1.22.0
      ready: false
      restartCount: 3
      state:
        waiting:
          reason: CrashLoopBackOff
          message: back-off 1m20s restarting failed container=shipping-rates pod=shipping-rates-9476589f46-ljpkh_shipping(f2612772-190a-409c-a10d-1b9b1af714fa)
      lastState:
        terminated:
          reason: Error
          exitCode: 2
          startedAt: "2026-12-15T14:29:44Z"
          finishedAt: "2026-12-15T14:29:47Z"
---
apiVersion: v1
kind: Event
metadata:
  name: shipping-rates-9476589f46-ljpkh.9a3e12d88499eab6
  namespace: shipping
  creationTimestamp: "2026-12-15T14:28:32Z"
type: Warning
reason: BackOff
message: Back-off restarting failed container shipping-rates in pod shipping-rates-9476589f46-ljpkh_shipping(f2612772-190a-409c-a10d-1b9b1af714fa)
count: 8
firstTimestamp: "2026-12-15T14:28:32Z"
lastTimestamp: "2026-12-15T14:30:00Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: shipping
  name: shipping-rates-9476589f46-ljpkh
  uid: f2612772-190a-409c-a10d-1b9b1af714fa
  fieldPath: spec.containers{shipping-rates}
source:
  component: kubelet

# Healthy: the gateway and the orders database, which come up before the shop.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: infrastructure
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/platform
spec:
  interval: 10m
  path: ./infrastructure/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  wait: true
  timeout: 5m
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  lastAttemptedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990"
      lastTransitionTime: "2026-12-15T14:26:21Z"
      observedGeneration: 1
    - type: Healthy
      status: "True"
      reason: Succeeded
      message: Health check passed in 31.4ms
      lastTransitionTime: "2026-12-15T14:26:21Z"
      observedGeneration: 1
  history:
    - digest: sha256:6c7128542ebe21180d4d41fe706190316af52fd2ca6cb10f061fa7187a5288cf
      firstReconciled: "2026-11-26T14:30:00Z"
      lastReconciled: "2026-12-15T14:26:21Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 2736
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
  inventory:
    entries:
      - {id: gateway_gateway_helm.toolkit.fluxcd.io_HelmRelease, v: v2}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: gateway
  namespace: gateway
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 4
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: infrastructure
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 10m
  timeout: 15m
  chart:
    spec:
      chart: gateway
      version: 1.12.3
      sourceRef: {kind: HelmRepository, name: acme, namespace: flux-system}
status:
  observedGeneration: 4
  helmChart: flux-system/gateway-gateway
  storageNamespace: gateway
  lastAttemptedGeneration: 4
  lastAttemptedReleaseAction: upgrade
  lastAttemptedRevision: 1.12.3
  conditions:
    - type: Ready
      status: "True"
      reason: UpgradeSucceeded
      message: Helm upgrade succeeded for release gateway/gateway.v4 with chart gateway@1.12.3
      lastTransitionTime: "2026-11-26T14:30:20Z"
      observedGeneration: 4
    - type: Released
      status: "True"
      reason: UpgradeSucceeded
      message: Helm upgrade succeeded for release gateway/gateway.v4 with chart gateway@1.12.3
      lastTransitionTime: "2026-11-26T14:30:20Z"
      observedGeneration: 4
  history:
    - name: gateway
      namespace: gateway
      version: 4
      status: deployed
      chartName: gateway
      chartVersion: 1.12.3
      appVersion: 1.12.3
      firstDeployed: "2026-05-19T14:30:00Z"
      lastDeployed: "2026-11-26T14:30:00Z"
  inventory:
    entries:
      - {id: gateway_gateway__Service, v: v1}
      - {id: gateway_gateway_apps_Deployment, v: v1}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  name: gateway-gateway
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 4
spec:
  chart: gateway
  version: 1.12.3
  interval: 10m
  sourceRef: {kind: HelmRepository, name: acme}
status:
  observedGeneration: 4
  artifact: {revision: 1.12.3, lastUpdateTime: "2026-11-26T14:29:58Z"}
  conditions:
    - type: Ready
      status: "True"
      reason: ChartPullSucceeded
      message: pulled 'gateway' chart with version '1.12.3'
      lastTransitionTime: "2026-11-26T14:29:58Z"
      observedGeneration: 4
    - type: ArtifactInStorage
      status: "True"
      reason: ChartPullSucceeded
      message: pulled 'gateway' chart with version '1.12.3'
      lastTransitionTime: "2026-11-26T14:29:58Z"
      observedGeneration: 4
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.gateway.v4
  namespace: gateway
  creationTimestamp: "2026-11-26T14:30:00Z"
  labels: {owner: helm, name: gateway, status: deployed, version: "4"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTRXUTBVckRRQkJGZjJXNXZtN2FiRm9MN3JOL1VQVkJBaklrMDdxWTNTeTcwMGdwK1hkcHF5bkZvbS9ENVREbnpod1F5RE1zdGlUOFNYdm9VNUFqTmRmcHdDbTdQc0F1TlZ6WTlMQUhiRnpLOHRaeTdQbzl0N0NveW1wVmxQZUZlWGd5Uzdzb2JWbStRcU9qRzVneFJiVzZ3cktRN0RJc0psU2o1ZHdrRitXa3huUGNKbXBaTmIyUEhRdGoxR2plS2NteGpXZWhsb1NPODYranB2b3dNMVBORnRDZ0dGOXVwZTZTRGhYR1VjTlRjQnZPQW91aUtPcHdwOWI5TGpWczFiZGdMdXhqUjhKNW5qa05ydUhabm54WGg4czJxd1pUaHc4WFdxdldaNllPUDVWdEhaUTZkcDQyMXVGZjAvbExub1Bja0ZHTWVYNHhQazdzMzFLTVgwZThqamdSQWdBQQ==
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  namespace: gateway
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    app.kubernetes.io/managed-by: Helm
    helm.toolkit.fluxcd.io/name: gateway
    helm.toolkit.fluxcd.io/namespace: gateway
  annotations:
    meta.helm.sh/release-name: gateway
    meta.helm.sh/release-namespace: gateway
spec:
  selector: {app: gateway}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  namespace: gateway
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels:
    app: gateway
    app.kubernetes.io/managed-by: Helm
    helm.toolkit.fluxcd.io/name: gateway
    helm.toolkit.fluxcd.io/namespace: gateway
  annotations:
    deployment.kubernetes.io/revision: "7"
    meta.helm.sh/release-name: gateway
    meta.helm.sh/release-namespace: gateway
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: gateway}}
  template:
    metadata: {labels: {app: gateway}}
    spec:
      containers:
        - name: gateway
          image: registry.example.com/acme/gateway:1.12.3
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
      lastTransitionTime: "2026-11-26T14:30:12Z"
      lastUpdateTime: "2026-11-26T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "gateway-b5c5644b6d" has successfully progressed.
      lastTransitionTime: "2026-11-26T14:30:12Z"
      lastUpdateTime: "2026-11-26T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: gateway-b5c5644b6d
  namespace: gateway
  creationTimestamp: "2026-11-26T14:30:00Z"
  generation: 1
  labels: {app: gateway, pod-template-hash: b5c5644b6d}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: gateway, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: gateway, pod-template-hash: b5c5644b6d}
  template:
    metadata: {labels: {app: gateway, pod-template-hash: b5c5644b6d}}
    spec:
      containers:
        - name: gateway
          image: registry.example.com/acme/gateway:1.12.3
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
  name: gateway-b5c5644b6d-tl6w2
  namespace: gateway
  creationTimestamp: "2026-11-26T14:30:00Z"
  labels: {app: gateway, pod-template-hash: b5c5644b6d}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: gateway-b5c5644b6d, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: gateway
      image: registry.example.com/acme/gateway:1.12.3
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-11-26T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-11-26T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-11-26T14:30:12Z"}
  containerStatuses:
    - name: gateway
      image: registry.example.com/acme/gateway:1.12.3
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-11-26T14:30:04Z"}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: orders-db
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    backstage.io/kubernetes-id: orders-db
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/payments
spec:
  interval: 10m
  path: ./orders-db/staging
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: infrastructure}]
  wait: true
  timeout: 5m
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  lastAttemptedRevision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990
  conditions:
    - type: Ready
      status: "True"
      reason: ReconciliationSucceeded
      message: "Applied revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990"
      lastTransitionTime: "2026-12-15T14:28:18Z"
      observedGeneration: 1
    - type: Healthy
      status: "True"
      reason: Succeeded
      message: Health check passed in 31.4ms
      lastTransitionTime: "2026-12-15T14:28:18Z"
      observedGeneration: 1
  history:
    - digest: sha256:cddf00d0feb4d572ba11c5b7e1288d5b88aea6d50769ed36d69d2dd290d66da1
      firstReconciled: "2026-11-12T14:30:00Z"
      lastReconciled: "2026-12-15T14:28:18Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 4752
      metadata: {revision: main@sha1:fec8632e7a84f17e26847f42be97c88d29036990}
  inventory:
    entries:
      - {id: shop_orders-db__Service, v: v1}
      - {id: shop_orders-db_apps_StatefulSet, v: v1}
---
apiVersion: v1
kind: Service
metadata:
  name: orders-db
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    backstage.io/kubernetes-id: orders-db
    kustomize.toolkit.fluxcd.io/name: orders-db
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  selector: {app: orders-db}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-db
  namespace: shop
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  labels:
    app: orders-db
    backstage.io/kubernetes-id: orders-db
    kustomize.toolkit.fluxcd.io/name: orders-db
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  replicas: 1
  serviceName: orders-db
  updateStrategy: {type: RollingUpdate}
  selector: {matchLabels: {app: orders-db}}
  template:
    metadata:
      labels: {app: orders-db, backstage.io/kubernetes-id: orders-db}
    spec:
      containers:
        - name: orders-db
          image: registry.example.com/acme/postgres:17.4
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
  readyReplicas: 1
  availableReplicas: 1
  currentReplicas: 1
  updatedReplicas: 1
  currentRevision: orders-db-469f468658
  updateRevision: orders-db-469f468658
---
apiVersion: v1
kind: Pod
metadata:
  name: orders-db-0
  namespace: shop
  creationTimestamp: "2026-11-12T14:30:00Z"
  labels:
    app: orders-db
    backstage.io/kubernetes-id: orders-db
    controller-revision-hash: orders-db-469f468658
  ownerReferences:
    - {apiVersion: apps/v1, kind: StatefulSet, name: orders-db, controller: true}
spec:
  nodeName: node-1
  containers:
    - name: orders-db
      image: registry.example.com/acme/postgres:17.4
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-11-12T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-11-12T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-11-12T14:30:12Z"}
  containerStatuses:
    - name: orders-db
      image: registry.example.com/acme/postgres:17.4
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-11-12T14:30:04Z"}}

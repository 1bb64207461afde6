# A commit named an image that was never pushed. The fix is in Git, but `wait: true` keeps the
# Kustomization in the health check of the broken HelmRelease.
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata:
  name: search
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 1m
  url: https://code.example.com/acme/search
  ref: {branch: main}
status:
  observedGeneration: 1
  artifact:
    revision: main@sha1:5f6934ee42b9a31b1a8bf4eb6babcb7e7d86f14c
    lastUpdateTime: "2026-12-15T14:27:30Z"
  conditions:
    - type: Ready
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:5f6934ee42b9a31b1a8bf4eb6babcb7e7d86f14c'
      lastTransitionTime: "2026-12-15T14:27:30Z"
      observedGeneration: 1
    - type: ArtifactInStorage
      status: "True"
      reason: Succeeded
      message: stored artifact for revision 'main@sha1:5f6934ee42b9a31b1a8bf4eb6babcb7e7d86f14c'
      lastTransitionTime: "2026-12-15T14:27:30Z"
      observedGeneration: 1
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: search
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: flux-system
    kustomize.toolkit.fluxcd.io/namespace: flux-system
  annotations:
    gitops-health.dev/owners: group:default/storefront
spec:
  interval: 30m
  path: ./deploy/production
  prune: true
  sourceRef: {kind: GitRepository, name: search}
  wait: true
status:
  observedGeneration: 1
  lastAppliedRevision: main@sha1:de72244d92630c600936ccbbe66a12a9691072ee
  lastAttemptedRevision: main@sha1:3d312b2ae85c05c6dbcbee8bf630724849f69344
  conditions:
    - type: Reconciling
      status: "True"
      reason: Progressing
      message: Running health checks for revision main@sha1:3d312b2ae85c05c6dbcbee8bf630724849f69344 with a timeout of 29m30s
      lastTransitionTime: "2026-12-15T14:23:56Z"
      observedGeneration: 1
    - type: Ready
      status: Unknown
      reason: Progressing
      message: Reconciliation in progress
      lastTransitionTime: "2026-12-15T14:23:55Z"
      observedGeneration: 1
    - type: Healthy
      status: Unknown
      reason: Progressing
      message: Running health checks for revision main@sha1:3d312b2ae85c05c6dbcbee8bf630724849f69344 with a timeout of 29m30s
      lastTransitionTime: "2026-12-15T14:23:56Z"
      observedGeneration: 1
  history:
    - digest: sha256:aeac66e10b40f8cc71d5e8e26be1a485c84b396c9f71bb34cb4bfdaeb220f60e
      firstReconciled: "2026-12-08T14:30:00Z"
      lastReconciled: "2026-12-15T14:20:40Z"
      lastReconciledStatus: ReconciliationSucceeded
      totalReconciliations: 1008
      metadata: {revision: main@sha1:de72244d92630c600936ccbbe66a12a9691072ee}
  inventory:
    entries:
      - {id: search_search_helm.toolkit.fluxcd.io_HelmRelease, v: v2}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: search
  namespace: search
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 12
  finalizers: [finalizers.fluxcd.io]
  labels:
    kustomize.toolkit.fluxcd.io/name: search
    kustomize.toolkit.fluxcd.io/namespace: flux-system
spec:
  interval: 10m
  timeout: 15m
  chart:
    spec:
      chart: search
      version: 3.8.0
      sourceRef: {kind: HelmRepository, name: acme, namespace: flux-system}
status:
  observedGeneration: 11
  helmChart: flux-system/search-search
  storageNamespace: search
  lastAttemptedGeneration: 12
  lastAttemptedReleaseAction: upgrade
  lastAttemptedRevision: 3.8.0
  conditions:
    - type: Reconciling
      status: "True"
      reason: Progressing
      message: Running 'upgrade' action with timeout of 15m0s
      lastTransitionTime: "2026-12-15T14:24:00Z"
      observedGeneration: 12
    - type: Ready
      status: Unknown
      reason: Progressing
      message: Running 'upgrade' action with timeout of 15m0s
      lastTransitionTime: "2026-12-15T14:24:00Z"
      observedGeneration: 12
    - type: Released
      status: "True"
      reason: UpgradeSucceeded
      message: Helm upgrade succeeded for release search/search.v11 with chart search@3.7.2
      lastTransitionTime: "2026-12-08T14:30:20Z"
      observedGeneration: 11
  history:
    - name: search
      namespace: search
      version: 11
      status: deployed
      chartName: search
      chartVersion: 3.7.2
      appVersion: 3.7.2
      firstDeployed: "2026-05-19T14:30:00Z"
      lastDeployed: "2026-12-08T14:30:00Z"
  inventory:
    entries:
      - {id: search_search__Service, v: v1}
      - {id: search_search_apps_Deployment, v: v1}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata:
  name: search-search
  namespace: flux-system
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 12
spec:
  chart: search
  version: 3.8.0
  interval: 10m
  sourceRef: {kind: HelmRepository, name: acme}
status:
  observedGeneration: 12
  artifact: {revision: 3.8.0, lastUpdateTime: "2026-12-15T14:23:58Z"}
  conditions:
    - type: Ready
      status: "True"
      reason: ChartPullSucceeded
      message: pulled 'search' chart with version '3.8.0'
      lastTransitionTime: "2026-12-15T14:23:58Z"
      observedGeneration: 12
    - type: ArtifactInStorage
      status: "True"
      reason: ChartPullSucceeded
      message: pulled 'search' chart with version '3.8.0'
      lastTransitionTime: "2026-12-15T14:23:58Z"
      observedGeneration: 12
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.search.v11
  namespace: search
  creationTimestamp: "2026-12-08T14:30:00Z"
  labels: {owner: helm, name: search, status: deployed, version: "11"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTRXUXkyckRNQlJFZjBWTXQ3SmpPMzFxM1Q5STIwVXhsSXQ4azRoYXNwQVVRd2orOStLWTJLU0VkaWNOaHpram5lRElNaFFpVTlCN3lQTTlldEpYWWM4aG1zNUJsYVdFY2RzTzZvU3RDVEY5TmV6YjdzZ05GS3FpZXN5S2g2eDhlU3Z2MWJwUVJmRUppWlp1WUdXVkZjOVhXRXlVRGhFS015clJjTlRCK0hSMjQ5M3ZBalVzZEdkOXk0a3hTT2c5aFRTdXNaeW9vVVRqK2ZlYjV2bFk1MDk1QlFueS91TkdhSmF3cnpBTUVwYWMyWEpNVU1peXJIWjNZdE1kZ21ZbHB2WlZZdXRiU2h4WGtVTnZOT2RIc20zdGxqSWwrckoyMzhZMVNtd21wbmFYdWFwMlFveDdMNFcxKzg4ei9ZOWxsMjZveVB1NFdueXZNL3VuRXNNUEhkeGxIUWtDQUFBPQ==
---
apiVersion: v1
kind: Secret
metadata:
  name: sh.helm.release.v1.search.v12
  namespace: search
  creationTimestamp: "2026-12-15T14:24:00Z"
  labels: {owner: helm, name: search, status: pending-upgrade, version: "12"}
type: helm.sh/release.v1
data:
  release: SDRzSUFBQUFBQUFBQTRXUXdXckRNQkJFZjBWTXIxSmlPMGxwZGU0SEZGSjZLSWF5V0p0RTFGNExTVEdFNEg4dlRwcUdsdERlZG9mSHpPd2VJZFF4TEJKVGJIYlFwejBGYW42SUE4ZmtlNEV0S3cwdm14NzJpSTJQS2I4N0RtMS9ZQWVMcXFqdVRiRXk1ZU5MdWJTTHdoYkZHelJhdW9HVmxTbFhFMVl0djdDVUtlOFRMQUtMODdJMSs3Q041QmdhamxNVGZjaW5DbmlPSENoNjJhb0xNV28wTzRwNWF0VnhKa2VacHZuM2JkOW5ZREY3bUJYUW9CQmViNGorS2c0VnhsR2pJL0ViVGhrV3hwaGE3dFM2MzhlR3JUcTd6ek4zb2FYTWFaNDREcjdoMllHNnRwYXJtVlZEV2N1SEYyZlYrc3pVY3FscmExRnE2bnN4ck9XL25QTkxPNVo4STRwQ1NQTnIzdE0zKzJja3hrL3E5bG40RVFJQUFBPT0=
---
apiVersion: v1
kind: Service
metadata:
  name: search
  namespace: search
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels:
    app.kubernetes.io/managed-by: Helm
    helm.toolkit.fluxcd.io/name: search
    helm.toolkit.fluxcd.io/namespace: search
  annotations:
    meta.helm.sh/release-name: search
    meta.helm.sh/release-namespace: search
spec:
  selector: {app: search}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
  namespace: search
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 8
  labels:
    app: search
    app.kubernetes.io/managed-by: Helm
    helm.toolkit.fluxcd.io/name: search
    helm.toolkit.fluxcd.io/namespace: search
  annotations:
    deployment.kubernetes.io/revision: "8"
    meta.helm.sh/release-name: search
    meta.helm.sh/release-namespace: search
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: search}}
  template:
    metadata: {labels: {app: search}}
    spec:
      containers:
        - name: search
          image: registry.example.com/acme/search:3.8.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 8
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
      lastTransitionTime: "2026-12-08T14:30:12Z"
      lastUpdateTime: "2026-12-08T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: ReplicaSetUpdated
      message: ReplicaSet "search-db7b65f894" is progressing.
      lastTransitionTime: "2026-12-15T14:24:01Z"
      lastUpdateTime: "2026-12-15T14:24:01Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: search-88c7c87b76
  namespace: search
  creationTimestamp: "2026-12-08T14:30:00Z"
  generation: 1
  labels: {app: search, pod-template-hash: 88c7c87b76}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: search, controller: true}
spec:
  replicas: 1
  selector: {matchLabels: {app: search, pod-template-hash: 88c7c87b76}}
  template:
    metadata: {labels: {app: search, pod-template-hash: 88c7c87b76}}
    spec:
      containers:
        - name: search
          image: registry.example.com/acme/search:3.7.2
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
  name: search-88c7c87b76-79dtk
  namespace: search
  creationTimestamp: "2026-12-08T14:30:00Z"
  labels: {app: search, pod-template-hash: 88c7c87b76}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: search-88c7c87b76, controller: true}
spec:
  nodeName: node-5
  containers:
    - name: search
      image: registry.example.com/acme/search:3.7.2
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-08T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-08T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-08T14:30:12Z"}
  containerStatuses:
    - name: search
      image: registry.example.com/acme/search:3.7.2
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-08T14:30:04Z"}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: search-db7b65f894
  namespace: search
  creationTimestamp: "2026-12-15T14:24:01Z"
  generation: 1
  labels: {app: search, pod-template-hash: db7b65f894}
  annotations:
    deployment.kubernetes.io/revision: "8"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: search, controller: true}
spec:
  replicas: 1
  selector: {matchLabels: {app: search, pod-template-hash: db7b65f894}}
  template:
    metadata: {labels: {app: search, pod-template-hash: db7b65f894}}
    spec:
      containers:
        - name: search
          image: registry.example.com/acme/search:3.8.0
          readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  observedGeneration: 1
  replicas: 1
---
apiVersion: v1
kind: Pod
metadata:
  name: search-db7b65f894-cj9wg
  namespace: search
  creationTimestamp: "2026-12-15T14:24:01Z"
  uid: 02d0009f-06ff-4bb2-a91e-d84bec54c8e5
  labels: {app: search, pod-template-hash: db7b65f894}
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: search-db7b65f894, controller: true}
spec:
  nodeName: node-3
  containers:
    - name: search
      image: registry.example.com/acme/search:3.8.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Pending
  startTime: "2026-12-15T14:24:01Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-15T14:24:01Z"}
    - type: Ready
      status: "False"
      reason: ContainersNotReady
      lastTransitionTime: "2026-12-15T14:24:01Z"
  containerStatuses:
    - name: search
      image: registry.example.com/acme/search:3.8.0
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: ImagePullBackOff
          message: 'Back-off pulling image "registry.example.com/acme/search:3.8.0": ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image "registry.example.com/acme/search:3.8.0": failed to resolve reference "registry.example.com/acme/search:3.8.0": registry.example.com/acme/search:3.8.0: not found'
---
apiVersion: v1
kind: Event
metadata:
  name: search-db7b65f894-cj9wg.9cfa180c8667d4fa
  namespace: search
  creationTimestamp: "2026-12-15T14:24:03Z"
type: Warning
reason: Failed
message: 'Failed to pull image "registry.example.com/acme/search:3.8.0": rpc error: code = NotFound desc = failed to pull and unpack image "registry.example.com/acme/search:3.8.0": failed to resolve reference "registry.example.com/acme/search:3.8.0": registry.example.com/acme/search:3.8.0: not found'
count: 5
firstTimestamp: "2026-12-15T14:24:03Z"
lastTimestamp: "2026-12-15T14:27:10Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: search
  name: search-db7b65f894-cj9wg
  uid: 02d0009f-06ff-4bb2-a91e-d84bec54c8e5
  fieldPath: spec.containers{search}
source:
  component: kubelet
---
apiVersion: v1
kind: Event
metadata:
  name: search-db7b65f894-cj9wg.0c9c49284a08960b
  namespace: search
  creationTimestamp: "2026-12-15T14:24:04Z"
type: Warning
reason: Failed
message: "Error: ImagePullBackOff"
count: 25
firstTimestamp: "2026-12-15T14:24:04Z"
lastTimestamp: "2026-12-15T14:29:51Z"
involvedObject:
  apiVersion: v1
  kind: Pod
  namespace: search
  name: search-db7b65f894-cj9wg
  uid: 02d0009f-06ff-4bb2-a91e-d84bec54c8e5
  fieldPath: spec.containers{search}
source:
  component: kubelet

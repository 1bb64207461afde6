apiVersion: v1
items:
- apiVersion: v1
  data:
    resource.customizations.health.argoproj.io_Application: |
      local child = obj.status or {}
      if child.health == nil or child.sync == nil then
        return { status = "Progressing", message = "The child has not reported yet" }
      end
      if child.health.status == "Healthy" and child.sync.status ~= "Synced" then
        return { status = "Progressing", message = "The child is not synced yet" }
      end
      return { status = child.health.status, message = "" }
  kind: ConfigMap
  metadata:
    creationTimestamp: '2026-12-25T08:23:40Z'
    labels:
      app.kubernetes.io/part-of: argocd
    name: argocd-cm
    namespace: argocd
    resourceVersion: '65'
    uid: 80e31e9b-0483-4225-87f8-5f13bf4b3da5
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T08:31:12Z'
  involvedObject:
    kind: Application
    name: shipping
    namespace: argocd
    uid: e7aef173-67bc-40bd-b5be-408bc628b739
  kind: Event
  lastTimestamp: '2026-12-25T08:31:12Z'
  message: 'Sync operation to cd634979f8f3c00a26e43ae4fd3cd0af6788c97f failed: one or more synchronization tasks completed unsuccessfully'
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-25T08:31:12Z'
    name: shipping.18f471fab0874490
    namespace: argocd
    resourceVersion: '118'
  reason: OperationCompleted
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-06-10T11:58:03Z'
  involvedObject:
    kind: Kustomization
    name: infra
    namespace: flux-system
    uid: 4ccc6bc5-517b-4fa5-a028-545ddc406553
  kind: Event
  lastTimestamp: '2026-06-10T11:58:03Z'
  message: 'health check failed after 28.9ms: failed early due to stalled resources: [Deployment/infra/gateway status: ''Failed'']'
  metadata:
    annotations: {}
    creationTimestamp: '2026-06-10T11:58:03Z'
    name: infra.18b7b65c058f50cb
    namespace: flux-system
    resourceVersion: '147'
  reason: HealthCheckFailed
  type: Warning
- apiVersion: v1
  count: 5
  firstTimestamp: '2026-06-10T11:33:04Z'
  involvedObject:
    kind: Pod
    name: gateway-9bf6b4497b-xxtdv
    namespace: infra
    uid: ac7bc967-b988-4deb-8fe6-04e9984ae111
  kind: Event
  lastTimestamp: '2026-06-10T11:36:02Z'
  message: 'Error: ErrImagePull'
  metadata:
    creationTimestamp: '2026-06-10T11:33:04Z'
    name: gateway-9bf6b4497b-xxtdv.18b7b4fef5a9e045
    namespace: infra
    resourceVersion: '149'
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 5
  firstTimestamp: '2026-06-10T11:33:04Z'
  involvedObject:
    kind: Pod
    name: gateway-9bf6b4497b-xxtdv
    namespace: infra
    uid: ac7bc967-b988-4deb-8fe6-04e9984ae111
  kind: Event
  lastTimestamp: '2026-06-10T11:36:02Z'
  message: 'Failed to pull image "registry.example.com/acme/gateway:2.0.1": rpc error: code = NotFound desc = failed to pull and unpack image "registry.example.com/acme/gateway:2.0.1": failed to resolve reference "registry.example.com/acme/gateway:2.0.1": registry.example.com/acme/gateway:2.0.1: not found'
  metadata:
    creationTimestamp: '2026-06-10T11:33:04Z'
    name: gateway-9bf6b4497b-xxtdv.18b7b4fefb253aef
    namespace: infra
    resourceVersion: '150'
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 115
  firstTimestamp: '2026-06-10T11:33:05Z'
  involvedObject:
    kind: Pod
    name: gateway-9bf6b4497b-xxtdv
    namespace: infra
    uid: ac7bc967-b988-4deb-8fe6-04e9984ae111
  kind: Event
  lastTimestamp: '2026-06-10T11:59:51Z'
  message: 'Error: ImagePullBackOff'
  metadata:
    creationTimestamp: '2026-06-10T11:33:05Z'
    name: gateway-9bf6b4497b-xxtdv.18b7b4ff185bc4da
    namespace: infra
    resourceVersion: '151'
  reason: Failed
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T08:30:41Z'
  involvedObject:
    kind: Job
    name: shipping-migrate
    namespace: shipping
    uid: a5780a63-3173-4b20-b45f-ff44f6f8905d
  kind: Event
  lastTimestamp: '2026-12-25T08:30:41Z'
  message: Job completed
  metadata:
    creationTimestamp: '2026-12-25T08:30:41Z'
    name: shipping-migrate.18f471f35be0c7c5
    namespace: shipping
    resourceVersion: '103'
  reason: Completed
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-12-25T08:31:12Z'
  involvedObject:
    kind: Job
    name: shipping-migrate
    namespace: shipping
    uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
  kind: Event
  lastTimestamp: '2026-12-25T08:31:12Z'
  message: Job has reached the specified backoff limit
  metadata:
    creationTimestamp: '2026-12-25T08:31:12Z'
    name: shipping-migrate.18f471fa972985c7
    namespace: shipping
    resourceVersion: '106'
  reason: BackoffLimitExceeded
  type: Warning
- apiVersion: v1
  count: 22
  firstTimestamp: '2026-12-25T08:23:13Z'
  involvedObject:
    kind: Pod
    name: web-68f8d599ff-75q9c
    namespace: shop
    uid: 02e6937d-5cef-428f-a9de-3bed8233d0fe
  kind: Event
  lastTimestamp: '2026-12-25T08:28:00Z'
  message: Back-off restarting failed container web in pod web-68f8d599ff-75q9c_shop(02e6937d-5cef-428f-a9de-3bed8233d0fe)
  metadata:
    creationTimestamp: '2026-12-25T08:23:13Z'
    name: web-68f8d599ff-75q9c.18f4718b1d9bad32
    namespace: shop
    resourceVersion: '19'
  reason: BackOff
  type: Warning
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2025-11-22T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: flux-system
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: flux-system
    resourceVersion: '119'
    uid: 98d89f9d-2deb-4ac9-b95e-1d9c6f09a968
  spec: {}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2025-11-22T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: infra
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: infra
    resourceVersion: '120'
    uid: f595e2d8-2407-4246-995e-be31d7d99044
  spec: {}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2025-11-22T12:00:00Z'
    labels:
      kubernetes.io/metadata.name: market
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: market
    resourceVersion: '121'
    uid: e5abe038-b273-4aec-8285-231e0e059279
  spec: {}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-25T08:26:00Z'
    labels:
      kubernetes.io/metadata.name: reviews
    name: reviews
    resourceVersion: '37'
    uid: 46a04fcf-9900-4616-918a-7f7a0d609efb
  spec: {}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-25T08:30:36Z'
    labels:
      kubernetes.io/metadata.name: shipping
    name: shipping
    resourceVersion: '66'
    uid: fcc2a794-4289-404f-a864-c41da6e983e6
  spec: {}
  status: {}
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: '2026-12-25T08:23:03Z'
    labels:
      kubernetes.io/metadata.name: shop
    name: shop
    resourceVersion: '2'
    uid: 924eda09-0645-4882-bd1e-45c10f4c7e4e
  spec: {}
  status: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-06-01T12:00:00Z'
    labels:
      app.kubernetes.io/name: gateway
      pod-template-hash: 487c9b9598
    name: gateway-487c9b9598-pvlgw
    namespace: infra
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: gateway-487c9b9598
    resourceVersion: '137'
    uid: 3a4215d2-6383-4ca3-b962-070a8af87c2f
  spec:
    containers:
      - image: registry.example.com/acme/gateway:1.4.0
        name: gateway
        readinessProbe: {}
        resources:
          limits:
            memory: 128Mi
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - type: Initialized
      - lastTransitionTime: '2026-06-01T12:00:12Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-06-01T12:00:00Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: gateway
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-06-01T12:00:04Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-06-10T11:33:02Z'
    labels:
      app.kubernetes.io/name: gateway
      pod-template-hash: 9bf6b4497b
    name: gateway-9bf6b4497b-xxtdv
    namespace: infra
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: gateway-9bf6b4497b
    resourceVersion: '138'
    uid: ac7bc967-b988-4deb-8fe6-04e9984ae111
  spec:
    containers:
      - image: registry.example.com/acme/gateway:2.0.1
        name: gateway
        readinessProbe: {}
        resources:
          limits:
            memory: 128Mi
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - type: Initialized
      - lastTransitionTime: '2026-06-10T11:33:02Z'
        message: 'containers with unready status: [gateway]'
        reason: ContainersNotReady
        status: 'False'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-06-10T11:33:02Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: gateway
        ready: false
        restartCount: 0
        state:
          waiting:
            message: 'Back-off pulling image "registry.example.com/acme/gateway:2.0.1": ErrImagePull: rpc error: code = NotFound desc = failed to pull and unpack image "registry.example.com/acme/gateway:2.0.1": failed to resolve reference "registry.example.com/acme/gateway:2.0.1": registry.example.com/acme/gateway:2.0.1: not found'
            reason: ImagePullBackOff
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-06-01T12:00:00Z'
    labels:
      app.kubernetes.io/name: api
      pod-template-hash: fdfb8f6788
    name: api-fdfb8f6788-8n576
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: api-fdfb8f6788
    resourceVersion: '139'
    uid: 17aa82ba-caa0-4622-8b31-c7e6816c31e3
  spec:
    containers:
      - image: registry.example.com/acme/api:1.4.0
        name: api
        readinessProbe: {}
        resources:
          limits:
            memory: 128Mi
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - type: Initialized
      - lastTransitionTime: '2026-06-01T12:00:12Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-06-01T12:00:00Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: api
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-06-01T12:00:04Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-06-01T12:00:00Z'
    labels:
      app.kubernetes.io/name: db
      pod-template-hash: c787fcd897
    name: db-c787fcd897-gsg4j
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: db-c787fcd897
    resourceVersion: '140'
    uid: 4ea822c7-e685-4866-952b-c9384506d218
  spec:
    containers:
      - image: registry.example.com/acme/db:1.4.0
        name: db
        readinessProbe: {}
        resources:
          limits:
            memory: 128Mi
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - type: Initialized
      - lastTransitionTime: '2026-06-01T12:00:12Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-06-01T12:00:00Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: db
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-06-01T12:00:04Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-06-01T12:00:00Z'
    labels:
      app.kubernetes.io/name: web
      pod-template-hash: 55d7cd99bd
    name: web-55d7cd99bd-n6c9f
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: web-55d7cd99bd
    resourceVersion: '141'
    uid: 8d7391a8-ae4e-4fb1-862c-59013d3fdd1b
  spec:
    containers:
      - image: registry.example.com/acme/web:1.4.0
        name: web
        readinessProbe: {}
        resources:
          limits:
            memory: 128Mi
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - type: Initialized
      - lastTransitionTime: '2026-06-01T12:00:12Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-06-01T12:00:00Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: web
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-06-01T12:00:04Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:26:02Z'
    generation: 1
    labels:
      app.kubernetes.io/name: reviews
      pod-template-hash: 847d984c58
    name: reviews-847d984c58-2x2mq
    namespace: reviews
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: reviews-847d984c58
    resourceVersion: '41'
    uid: 705b5b85-d685-419b-b52a-fb84a97e2ff7
  spec:
    containers:
      - image: registry.example.com/shop/reviews:1.0.0
        name: reviews
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:26:03Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:26:06Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:26:02Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: reviews
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:26:05Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:26:02Z'
    generation: 1
    labels:
      app.kubernetes.io/name: reviews
      pod-template-hash: 847d984c58
    name: reviews-847d984c58-hmg8x
    namespace: reviews
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: reviews-847d984c58
    resourceVersion: '42'
    uid: e07a1783-b75e-459d-8881-932678f1e320
  spec:
    containers:
      - image: registry.example.com/shop/reviews:1.0.0
        name: reviews
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:26:03Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:26:06Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:26:02Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: reviews
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:26:05Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:30:43Z'
    generation: 1
    labels:
      app.kubernetes.io/name: shipping
      pod-template-hash: 66cd6d7ff6
    name: shipping-66cd6d7ff6-5wwx4
    namespace: shipping
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: shipping-66cd6d7ff6
    resourceVersion: '71'
    uid: c255332b-1845-4f84-82a2-a026e8dbb131
  spec:
    containers:
      - image: registry.example.com/shop/shipping:4.0.0
        name: shipping
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:30:45Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:30:48Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:30:43Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: shipping
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:30:46Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:30:43Z'
    generation: 1
    labels:
      app.kubernetes.io/name: shipping
      pod-template-hash: 66cd6d7ff6
    name: shipping-66cd6d7ff6-9v69d
    namespace: shipping
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: shipping-66cd6d7ff6
    resourceVersion: '72'
    uid: 7e5c1335-955f-4c2a-ad9c-1b676028625a
  spec:
    containers:
      - image: registry.example.com/shop/shipping:4.0.0
        name: shipping
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:30:45Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:30:48Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:30:43Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: shipping
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:30:47Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:31:07Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      batch.kubernetes.io/job-name: shipping-migrate
      controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      job-name: shipping-migrate
    name: shipping-migrate-4mrbr
    namespace: shipping
    ownerReferences:
      - apiVersion: batch/v1
        controller: true
        kind: Job
        name: shipping-migrate
    resourceVersion: '73'
    uid: 8669ef75-0c9b-4835-9033-1c41e17400d3
  spec:
    containers:
      - image: registry.example.com/shop/orders-migrate:5.0.0
        name: migrate
        resources: {}
    nodeName: node-1
    restartPolicy: Never
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:31:07Z'
        status: 'False'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:31:11Z'
        reason: PodFailed
        status: 'False'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:31:07Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: migrate
        ready: false
        restartCount: 0
        state:
          terminated:
            exitCode: 1
            finishedAt: '2026-12-25T08:31:11Z'
            reason: Error
            startedAt: '2026-12-25T08:31:08Z'
    phase: Failed
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:30:52Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      batch.kubernetes.io/job-name: shipping-migrate
      controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      job-name: shipping-migrate
    name: shipping-migrate-krdqf
    namespace: shipping
    ownerReferences:
      - apiVersion: batch/v1
        controller: true
        kind: Job
        name: shipping-migrate
    resourceVersion: '74'
    uid: ab04892f-cd32-4f15-8bd2-274d988cb890
  spec:
    containers:
      - image: registry.example.com/shop/orders-migrate:5.0.0
        name: migrate
        resources: {}
    nodeName: node-1
    restartPolicy: Never
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:30:53Z'
        status: 'False'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:30:57Z'
        reason: PodFailed
        status: 'False'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:30:52Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: migrate
        ready: false
        restartCount: 0
        state:
          terminated:
            exitCode: 1
            finishedAt: '2026-12-25T08:30:57Z'
            reason: Error
            startedAt: '2026-12-25T08:30:54Z'
    phase: Failed
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:23:06Z'
    generation: 1
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
      pod-template-hash: 68f8d599ff
    name: web-68f8d599ff-75q9c
    namespace: shop
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: web-68f8d599ff
    resourceVersion: '10'
    uid: 02e6937d-5cef-428f-a9de-3bed8233d0fe
  spec:
    containers:
      - image: registry.example.com/shop/web:1.5.0
        name: web
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:23:07Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:23:07Z'
        message: 'containers with unready status: [web]'
        reason: ContainersNotReady
        status: 'False'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:23:06Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState:
          terminated:
            exitCode: 1
            finishedAt: '2026-12-25T08:25:54Z'
            reason: Error
            startedAt: '2026-12-25T08:25:53Z'
        name: web
        ready: false
        restartCount: 5
        state:
          waiting:
            message: back-off 2m40s restarting failed container=web pod=web-68f8d599ff-75q9c_shop(02e6937d-5cef-428f-a9de-3bed8233d0fe)
            reason: CrashLoopBackOff
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:23:03Z'
    generation: 1
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
      pod-template-hash: 7b6dcffb94
    name: web-7b6dcffb94-mhxhn
    namespace: shop
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: web-7b6dcffb94
    resourceVersion: '11'
    uid: 5245d176-9b3e-4977-84cf-23420070d216
  spec:
    containers:
      - image: registry.example.com/shop/web:1.4.0
        name: web
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:23:04Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:23:06Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:23:03Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: web
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:23:05Z'
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2026-12-25T08:23:03Z'
    generation: 1
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
      pod-template-hash: 7b6dcffb94
    name: web-7b6dcffb94-w54gk
    namespace: shop
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: ReplicaSet
        name: web-7b6dcffb94
    resourceVersion: '12'
    uid: 5003d1bb-bc63-44b0-9c90-2e622706cfc5
  spec:
    containers:
      - image: registry.example.com/shop/web:1.4.0
        name: web
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 10
        resources: {}
    nodeName: node-1
    restartPolicy: Always
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:23:04Z'
        status: 'True'
        type: PodReadyToStartContainers
      - type: Initialized
      - lastTransitionTime: '2026-12-25T08:23:06Z'
        status: 'True'
        type: Ready
      - type: ContainersReady
      - lastTransitionTime: '2026-12-25T08:23:03Z'
        status: 'True'
        type: PodScheduled
    containerStatuses:
      - lastState: {}
        name: web
        ready: true
        restartCount: 0
        state:
          running:
            startedAt: '2026-12-25T08:23:05Z'
    phase: Running
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFBQTNYUU1VL0RNQkFGNEw5aXZUa09xU01RM0ZvV0JpWVFBd1FoTjdtMFZwT3pGWjlhb1NyL0hZVUtzYlRiRGU5OVQ3b1RndlFSZEVMSHVaMUMwaEFGaENmSjZvZkJ0SEZNQXl1andPQ3pmbldjaHZqTkhRaXVjbmQyNWF5N2ZhM3V5ZFZVMWFWN3FOOHhGMmgzZnRKRkhWbDk1OVV2dC9pUlFUanlCZ1VPUE9YelZGWFdaWVY1TGpCNkNUMW5CY0duOEhaT2tEbXNHdGtINmNpc28vUmgrK3hUSTM4d05XTE1JcE01OHNabVZnMnl6WTFZYXh1NXpMendkQWd0WDBNdWRIMUsrZVlmZVB6OXdzaWkxdzBVMk1XNHo2Q1B6L2tIS2Q3SDFtY0JBQUE9
  kind: Secret
  metadata:
    creationTimestamp: '2026-12-25T08:23:03Z'
    labels:
      modifiedAt: '1798186986'
      name: web
      owner: helm
      status: deployed
      version: '1'
    name: sh.helm.release.v1.web.v1
    namespace: shop
    resourceVersion: '4'
    uid: 5bf12745-ee67-4d2c-974b-72f8f067789a
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFBQTNYUVRVc0RRUXdHNEw4U2N0N3ZZcEc1NnNXRElHZzk2SWlrTzludDBOM01NRFA5b3V4L2w3VklML1dXUS9LOHZEbWpsYzZoT3FQaDJBYnJrM1dDQ2xlK0QyUVlOQjU0clJFNnNnTWJCWUdqMjRXVzRaSDk0RTRqU3lyanh2bnl3R3NRbHlBd21WTUJNVkhhUlFWUDhoSmNIempHREVhT2tYcFdzUEtHMHF6VlphT2xkWkw0bU1Bd21jRUtBeDliWnNNR014d29wbS96RzhVR0ZUWlZzOHpySm0vdTNxcDcxU3hVdFN5V2RmT0JVNGJ0aGtLYW00eWN5RkNpZVJZYUdkVmNBalBjYzRpWGVsV3hLQ3FjcGd4SEV0dHhUS2lRdkgyL2JDalkxMXEyVm95Q0J5ZWQ3Wi9KYS9tRGxSYUFXVlp3NEhVZU9TVXJmZFNTNTdtVzI4d3JoNzF0K1Qva3hpMTVIOHNyY0gzNC93Wm11SEZ1RzFGOWZrMC8ydlhZSHRzQkFBQT0=
  kind: Secret
  metadata:
    creationTimestamp: '2026-12-25T08:23:06Z'
    labels:
      modifiedAt: '1798186986'
      name: web
      owner: helm
      status: failed
      version: '2'
    name: sh.helm.release.v1.web.v2
    namespace: shop
    resourceVersion: '5'
    uid: 23bdd642-ca61-4932-a7d7-b2d89b49f7a5
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: reviews:/Service:reviews/reviews
    creationTimestamp: '2026-12-25T08:26:02Z'
    name: reviews
    namespace: reviews
    resourceVersion: '38'
    uid: 2bd12678-b390-4b6d-affa-adc80d57f4c3
  spec:
    selector:
      app.kubernetes.io/name: reviews
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: shipping:/Service:shipping/shipping
    creationTimestamp: '2026-12-25T08:30:42Z'
    name: shipping
    namespace: shipping
    resourceVersion: '67'
    uid: d2548d63-7695-4275-8473-03091a8211b0
  spec:
    selector:
      app.kubernetes.io/name: shipping
    type: ClusterIP
  status: {}
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      meta.helm.sh/release-name: web
      meta.helm.sh/release-namespace: shop
    creationTimestamp: '2026-12-25T08:23:03Z'
    labels:
      app.kubernetes.io/managed-by: Helm
    name: web
    namespace: shop
    resourceVersion: '6'
    uid: 1acc039a-00d3-4483-bb99-581faa865ea1
  spec:
    selector:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
    type: ClusterIP
  status: {}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '4'
    creationTimestamp: '2026-02-10T12:00:00Z'
    generation: 4
    labels:
      app.kubernetes.io/name: gateway
      kustomize.toolkit.fluxcd.io/name: infra
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: gateway
    namespace: infra
    resourceVersion: '128'
    uid: 4ef670a8-e83c-4bd5-9190-22cd4105d6c0
  spec:
    replicas: 1
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: gateway
      spec:
        containers:
          - image: registry.example.com/acme/gateway:2.0.1
  status:
    availableReplicas: 1
    conditions:
      - lastTransitionTime: '2026-02-10T12:00:20Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-06-10T11:43:03Z'
        lastUpdateTime: '2026-06-10T11:43:03Z'
        message: ReplicaSet "gateway-9bf6b4497b" has timed out progressing.
        reason: ProgressDeadlineExceeded
        status: 'False'
        type: Progressing
    observedGeneration: 4
    replicas: 2
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-02-10T12:00:00Z'
    generation: 3
    labels:
      app.kubernetes.io/name: api
      kustomize.toolkit.fluxcd.io/name: backend
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: api
    namespace: market
    resourceVersion: '129'
    uid: a0e79edd-a994-428b-abdc-173455622a32
  spec:
    replicas: 1
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: api
      spec:
        containers:
          - image: registry.example.com/acme/api:1.4.0
  status:
    availableReplicas: 1
    conditions:
      - lastTransitionTime: '2026-02-10T12:00:20Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-02-10T12:00:00Z'
        lastUpdateTime: '2026-06-01T12:00:15Z'
        message: ReplicaSet "api-fdfb8f6788" has successfully progressed.
        reason: NewReplicaSetAvailable
        status: 'True'
        type: Progressing
    observedGeneration: 3
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-02-10T12:00:00Z'
    generation: 3
    labels:
      app.kubernetes.io/name: db
      kustomize.toolkit.fluxcd.io/name: database
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: db
    namespace: market
    resourceVersion: '130'
    uid: d35e1bda-b4af-4cdf-be6e-453040611330
  spec:
    replicas: 1
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: db
      spec:
        containers:
          - image: registry.example.com/acme/db:1.4.0
  status:
    availableReplicas: 1
    conditions:
      - lastTransitionTime: '2026-02-10T12:00:20Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-02-10T12:00:00Z'
        lastUpdateTime: '2026-06-01T12:00:15Z'
        message: ReplicaSet "db-c787fcd897" has successfully progressed.
        reason: NewReplicaSetAvailable
        status: 'True'
        type: Progressing
    observedGeneration: 3
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-02-10T12:00:00Z'
    generation: 3
    labels:
      app.kubernetes.io/name: web
      kustomize.toolkit.fluxcd.io/name: market
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: web
    namespace: market
    resourceVersion: '131'
    uid: 199dc9aa-eaa0-43f5-a41e-7fc1931915cb
  spec:
    replicas: 1
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: web
      spec:
        containers:
          - image: registry.example.com/acme/web:1.4.0
  status:
    availableReplicas: 1
    conditions:
      - lastTransitionTime: '2026-02-10T12:00:20Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-02-10T12:00:00Z'
        lastUpdateTime: '2026-06-01T12:00:15Z'
        message: ReplicaSet "web-55d7cd99bd" has successfully progressed.
        reason: NewReplicaSetAvailable
        status: 'True'
        type: Progressing
    observedGeneration: 3
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: reviews:apps/Deployment:reviews/reviews
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T08:26:02Z'
    generation: 1
    labels:
      app.kubernetes.io/name: reviews
    name: reviews
    namespace: reviews
    resourceVersion: '39'
    uid: f0fd6e70-5005-4743-8c47-154639341962
  spec:
    replicas: 2
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: reviews
      spec:
        containers:
          - image: registry.example.com/shop/reviews:1.0.0
  status:
    availableReplicas: 2
    conditions:
      - lastTransitionTime: '2026-12-25T08:26:06Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-12-25T08:26:02Z'
        lastUpdateTime: '2026-12-25T08:26:06Z'
        message: ReplicaSet "reviews-847d984c58" has successfully progressed.
        reason: NewReplicaSetAvailable
        status: 'True'
        type: Progressing
    observedGeneration: 1
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: shipping:apps/Deployment:shipping/shipping
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T08:30:43Z'
    generation: 1
    labels:
      app.kubernetes.io/name: shipping
    name: shipping
    namespace: shipping
    resourceVersion: '68'
    uid: 5bd3e9db-d021-41aa-ae2a-251353472e7b
  spec:
    replicas: 2
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: shipping
      spec:
        containers:
          - image: registry.example.com/shop/shipping:4.0.0
  status:
    availableReplicas: 2
    conditions:
      - lastTransitionTime: '2026-12-25T08:30:48Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-12-25T08:30:43Z'
        lastUpdateTime: '2026-12-25T08:30:48Z'
        message: ReplicaSet "shipping-66cd6d7ff6" has successfully progressed.
        reason: NewReplicaSetAvailable
        status: 'True'
        type: Progressing
    observedGeneration: 1
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
      meta.helm.sh/release-name: web
      meta.helm.sh/release-namespace: shop
    creationTimestamp: '2026-12-25T08:23:03Z'
    generation: 2
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/managed-by: Helm
      app.kubernetes.io/name: web
    name: web
    namespace: shop
    resourceVersion: '7'
    uid: 74fdaf86-736f-4f29-89da-dbb1ada6dbd4
  spec:
    replicas: 2
    strategy:
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/instance: web
          app.kubernetes.io/name: web
      spec:
        containers:
          - image: registry.example.com/shop/web:1.5.0
  status:
    availableReplicas: 2
    conditions:
      - lastTransitionTime: '2026-12-25T08:23:06Z'
        message: Deployment has minimum availability.
        reason: MinimumReplicasAvailable
        status: 'True'
        type: Available
      - lastTransitionTime: '2026-12-25T08:23:03Z'
        lastUpdateTime: '2026-12-25T08:23:06Z'
        message: ReplicaSet "web-68f8d599ff" is progressing.
        reason: ReplicaSetUpdated
        status: 'True'
        type: Progressing
    observedGeneration: 2
    replicas: 3
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-06-01T12:00:00Z'
    generation: 1
    labels:
      app.kubernetes.io/name: gateway
      pod-template-hash: 487c9b9598
    name: gateway-487c9b9598
    namespace: infra
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: gateway
    resourceVersion: '132'
    uid: b8844bc3-1276-4e25-a673-43aecc6c4f09
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/acme/gateway:1.4.0
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '4'
    creationTimestamp: '2026-06-10T11:33:02Z'
    generation: 1
    labels:
      app.kubernetes.io/name: gateway
      pod-template-hash: 9bf6b4497b
    name: gateway-9bf6b4497b
    namespace: infra
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: gateway
    resourceVersion: '133'
    uid: 60b620bc-925a-45d8-81c1-1fedfa2cadcb
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/acme/gateway:2.0.1
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-06-01T12:00:00Z'
    generation: 1
    labels:
      app.kubernetes.io/name: api
      pod-template-hash: fdfb8f6788
    name: api-fdfb8f6788
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: api
    resourceVersion: '134'
    uid: e9034a7f-bc17-414c-97be-037770572c31
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/acme/api:1.4.0
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-06-01T12:00:00Z'
    generation: 1
    labels:
      app.kubernetes.io/name: db
      pod-template-hash: c787fcd897
    name: db-c787fcd897
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: db
    resourceVersion: '135'
    uid: 67d3da97-e24b-4902-b364-a15c2e58904a
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/acme/db:1.4.0
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '3'
    creationTimestamp: '2026-06-01T12:00:00Z'
    generation: 1
    labels:
      app.kubernetes.io/name: web
      pod-template-hash: 55d7cd99bd
    name: web-55d7cd99bd
    namespace: market
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: web
    resourceVersion: '136'
    uid: e0153358-dc18-4931-b417-cd69d50a9981
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/acme/web:1.4.0
  status:
    availableReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: reviews:apps/Deployment:reviews/reviews
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T08:26:02Z'
    generation: 1
    labels:
      app.kubernetes.io/name: reviews
      pod-template-hash: 847d984c58
    name: reviews-847d984c58
    namespace: reviews
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: reviews
    resourceVersion: '40'
    uid: 32440d39-a392-4c9d-94c6-dcef0fa3da29
  spec:
    replicas: 2
    template:
      spec:
        containers:
          - image: registry.example.com/shop/reviews:1.0.0
  status:
    availableReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: shipping:apps/Deployment:shipping/shipping
      deployment.kubernetes.io/revision: '1'
    creationTimestamp: '2026-12-25T08:30:43Z'
    generation: 1
    labels:
      app.kubernetes.io/name: shipping
      pod-template-hash: 66cd6d7ff6
    name: shipping-66cd6d7ff6
    namespace: shipping
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: shipping
    resourceVersion: '69'
    uid: a82d511b-beeb-4fa1-b9df-22cf57f317f7
  spec:
    replicas: 2
    template:
      spec:
        containers:
          - image: registry.example.com/shop/shipping:4.0.0
  status:
    availableReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '2'
      meta.helm.sh/release-name: web
      meta.helm.sh/release-namespace: shop
    creationTimestamp: '2026-12-25T08:23:06Z'
    generation: 1
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
      pod-template-hash: 68f8d599ff
    name: web-68f8d599ff
    namespace: shop
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: web
    resourceVersion: '8'
    uid: eae65975-60d4-4f31-94a3-dcc09e8d36b7
  spec:
    replicas: 1
    template:
      spec:
        containers:
          - image: registry.example.com/shop/web:1.5.0
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/revision: '1'
      meta.helm.sh/release-name: web
      meta.helm.sh/release-namespace: shop
    creationTimestamp: '2026-12-25T08:23:03Z'
    generation: 1
    labels:
      app.kubernetes.io/instance: web
      app.kubernetes.io/name: web
      pod-template-hash: 7b6dcffb94
    name: web-7b6dcffb94
    namespace: shop
    ownerReferences:
      - apiVersion: apps/v1
        controller: true
        kind: Deployment
        name: web
    resourceVersion: '9'
    uid: 89adb1f8-dcd8-4f54-a92f-15535387bfd0
  spec:
    replicas: 2
    template:
      spec:
        containers:
          - image: registry.example.com/shop/web:1.4.0
  status:
    availableReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-25T08:26:00Z'
    generation: 11
    name: reviews
    namespace: argocd
    resourceVersion: '35'
    uid: 500cbcc9-ce44-46bb-856e-ed2dbc63da4d
  spec:
    destination:
      namespace: reviews
      server: https://kubernetes.default.svc
    project: default
    source:
      path: deploy
      repoURL: https://git.example.com/acme/reviews.git
      targetRevision: main
    syncPolicy: {}
  status:
    controllerNamespace: argocd
    health:
      lastTransitionTime: '2026-12-25T08:26:07Z'
      status: Healthy
    history:
      - deployedAt: '2026-12-25T08:26:02Z'
        revision: 57dadb0b3c672674f966bb5e3e39f165a72cbb2a
    operationState:
      finishedAt: '2026-12-25T08:26:02Z'
      message: successfully synced (all tasks run)
      operation:
        sync: {}
      phase: Succeeded
      startedAt: '2026-12-25T08:26:02Z'
      syncResult:
        resources:
          - group: ''
            hookPhase: Running
            kind: Service
            name: reviews
            namespace: reviews
            status: Synced
          - group: apps
            hookPhase: Running
            kind: Deployment
            name: reviews
            namespace: reviews
            status: Synced
        revision: 57dadb0b3c672674f966bb5e3e39f165a72cbb2a
        source:
          path: deploy
          repoURL: https://git.example.com/acme/reviews.git
          targetRevision: main
    reconciledAt: '2026-12-25T08:26:08Z'
    resources:
      - kind: Service
        name: reviews
        namespace: reviews
        status: Synced
      - group: apps
        kind: Deployment
        name: reviews
        namespace: reviews
        status: OutOfSync
    sourceType: Directory
    sync:
      comparedTo:
        source:
          path: deploy
          repoURL: https://git.example.com/acme/reviews.git
          targetRevision: main
      revision: c5fc6d8249c86ba2c598ca10d55406b821ed3416
      status: OutOfSync
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations: {}
    creationTimestamp: '2026-12-25T08:30:35Z'
    generation: 23
    name: shipping
    namespace: argocd
    resourceVersion: '64'
    uid: e7aef173-67bc-40bd-b5be-408bc628b739
  spec:
    destination:
      namespace: shipping
      server: https://kubernetes.default.svc
    project: default
    source:
      path: deploy
      repoURL: https://git.example.com/acme/shipping.git
      targetRevision: main
    syncPolicy:
      automated:
        prune: true
        selfHeal: true
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:31:12Z'
        message: 'Failed last sync attempt to [cd634979f8f3c00a26e43ae4fd3cd0af6788c97f]: one or more synchronization tasks completed unsuccessfully'
        type: SyncError
    controllerNamespace: argocd
    health:
      lastTransitionTime: '2026-12-25T08:30:48Z'
      status: Healthy
    history:
      - deployedAt: '2026-12-25T08:30:43Z'
        revision: 73b3110c4c249271618eccbbe634c5bd0a12b2ff
    operationState:
      finishedAt: '2026-12-25T08:31:12Z'
      message: one or more synchronization tasks completed unsuccessfully
      operation:
        sync:
          prune: true
      phase: Failed
      startedAt: '2026-12-25T08:30:49Z'
      syncResult:
        resources:
          - group: batch
            hookPhase: Failed
            hookType: PreSync
            kind: Job
            message: Job has reached the specified backoff limit
            name: shipping-migrate
            namespace: shipping
            status: Synced
        revision: cd634979f8f3c00a26e43ae4fd3cd0af6788c97f
        source:
          path: deploy
          repoURL: https://git.example.com/acme/shipping.git
          targetRevision: main
    reconciledAt: '2026-12-25T08:31:12Z'
    resources:
      - kind: Service
        name: shipping
        namespace: shipping
        status: Synced
      - group: apps
        kind: Deployment
        name: shipping
        namespace: shipping
        status: OutOfSync
      - group: batch
        hook: true
        kind: Job
        name: shipping-migrate
        namespace: shipping
        requiresPruning: true
    sourceType: Directory
    sync:
      comparedTo:
        source:
          path: deploy
          repoURL: https://git.example.com/acme/shipping.git
          targetRevision: main
      revision: cd634979f8f3c00a26e43ae4fd3cd0af6788c97f
      status: OutOfSync
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: shipping:batch/Job:shipping/shipping-migrate
    creationTimestamp: '2026-12-25T08:30:52Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      batch.kubernetes.io/job-name: shipping-migrate
      controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
      job-name: shipping-migrate
    name: shipping-migrate
    namespace: shipping
    resourceVersion: '70'
    uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
  spec:
    parallelism: 1
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
          batch.kubernetes.io/job-name: shipping-migrate
          controller-uid: f0855066-e394-40b0-9b9c-ad2cf73abd44
          job-name: shipping-migrate
      spec:
        containers:
          - image: registry.example.com/shop/orders-migrate:5.0.0
  status:
    conditions:
      - lastTransitionTime: '2026-12-25T08:31:12Z'
        message: Job has reached the specified backoff limit
        reason: BackoffLimitExceeded
        status: 'True'
        type: FailureTarget
      - lastTransitionTime: '2026-12-25T08:31:12Z'
        message: Job has reached the specified backoff limit
        reason: BackoffLimitExceeded
        status: 'True'
        type: Failed
    failed: 2
    startTime: '2026-12-25T08:30:52Z'
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    creationTimestamp: '2026-02-10T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: backend
    namespace: flux-system
    resourceVersion: '123'
    uid: 6a04b62d-b644-46a4-afe9-67fcb55d35b5
  spec:
    dependsOn:
      - name: database
    interval: 10m
    path: ./backend
    prune: true
    sourceRef:
      kind: GitRepository
      name: flux-system
    timeout: 5m
    wait: true
  status:
    conditions:
      - lastTransitionTime: '2026-06-10T11:33:31Z'
        message: dependency 'flux-system/database' is not ready
        observedGeneration: 1
        reason: DependencyNotReady
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-06-10T11:30:11Z'
        message: Health check passed in 31.4ms
        observedGeneration: 1
        reason: Succeeded
        status: 'True'
        type: Healthy
    history:
      - firstReconciled: '2026-06-01T12:00:00Z'
        lastReconciled: '2026-06-10T11:30:11Z'
        lastReconciledStatus: ReconciliationSucceeded
        metadata:
          revision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    inventory:
      entries:
        - id: market_api_apps_Deployment
    lastAppliedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    lastAttemptedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    observedGeneration: 1
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    creationTimestamp: '2026-02-10T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: database
    namespace: flux-system
    resourceVersion: '124'
    uid: dbc7acc6-56e0-4d89-a418-9c14e73d3fcf
  spec:
    dependsOn:
      - name: infra
    interval: 10m
    path: ./database
    prune: true
    sourceRef:
      kind: GitRepository
      name: flux-system
    timeout: 5m
    wait: true
  status:
    conditions:
      - lastTransitionTime: '2026-06-10T11:33:31Z'
        message: dependency 'flux-system/infra' is not ready
        observedGeneration: 1
        reason: DependencyNotReady
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-06-10T11:30:11Z'
        message: Health check passed in 31.4ms
        observedGeneration: 1
        reason: Succeeded
        status: 'True'
        type: Healthy
    history:
      - firstReconciled: '2026-06-01T12:00:00Z'
        lastReconciled: '2026-06-10T11:30:11Z'
        lastReconciledStatus: ReconciliationSucceeded
        metadata:
          revision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    inventory:
      entries:
        - id: market_db_apps_Deployment
    lastAppliedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    lastAttemptedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    observedGeneration: 1
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    creationTimestamp: '2025-11-22T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: flux-system
    namespace: flux-system
    resourceVersion: '125'
    uid: 3bdf4e02-7e7f-4b11-85be-d46c595bfcea
  spec:
    interval: 10m
    path: ./clusters/prod
    prune: true
    sourceRef:
      kind: GitRepository
      name: flux-system
  status:
    conditions:
      - lastTransitionTime: '2026-06-10T11:57:21Z'
        message: 'Applied revision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196'
        observedGeneration: 1
        reason: ReconciliationSucceeded
        status: 'True'
        type: Ready
    history:
      - firstReconciled: '2026-06-01T12:00:00Z'
        lastReconciled: '2026-06-10T11:57:21Z'
        lastReconciledStatus: ReconciliationSucceeded
        metadata:
          revision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
    inventory:
      entries:
        - id: _flux-system__Namespace
        - id: _infra__Namespace
        - id: _market__Namespace
        - id: flux-system_backend_kustomize.toolkit.fluxcd.io_Kustomization
        - id: flux-system_database_kustomize.toolkit.fluxcd.io_Kustomization
        - id: flux-system_flux-system_kustomize.toolkit.fluxcd.io_Kustomization
        - id: flux-system_infra_kustomize.toolkit.fluxcd.io_Kustomization
        - id: flux-system_market_kustomize.toolkit.fluxcd.io_Kustomization
        - id: flux-system_flux-system_source.toolkit.fluxcd.io_GitRepository
    lastAppliedRevision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
    lastAttemptedRevision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
    observedGeneration: 1
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    creationTimestamp: '2026-02-10T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: infra
    namespace: flux-system
    resourceVersion: '126'
    uid: 4ccc6bc5-517b-4fa5-a028-545ddc406553
  spec:
    interval: 10m
    path: ./infra
    prune: true
    sourceRef:
      kind: GitRepository
      name: flux-system
    timeout: 5m
    wait: true
  status:
    conditions:
      - lastTransitionTime: '2026-06-10T11:58:03Z'
        message: Running health checks for revision main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196 with a timeout of 5m0s
        observedGeneration: 1
        reason: ProgressingWithRetry
        status: 'True'
        type: Reconciling
      - lastTransitionTime: '2026-06-10T11:58:03Z'
        message: 'health check failed after 28.9ms: failed early due to stalled resources: [Deployment/infra/gateway status: ''Failed'']'
        observedGeneration: 1
        reason: HealthCheckFailed
        status: 'False'
        type: Ready
      - lastTransitionTime: '2026-06-10T11:58:03Z'
        message: 'failed early due to stalled resources: [Deployment/infra/gateway status: ''Failed'']'
        observedGeneration: 1
        reason: HealthCheckFailed
        status: 'False'
        type: Healthy
    history:
      - firstReconciled: '2026-06-10T11:38:02Z'
        lastReconciled: '2026-06-10T11:58:03Z'
        lastReconciledStatus: HealthCheckFailed
        metadata:
          revision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
      - firstReconciled: '2026-06-01T12:00:00Z'
        lastReconciled: '2026-06-10T11:29:40Z'
        lastReconciledStatus: ReconciliationSucceeded
        metadata:
          revision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    inventory:
      entries:
        - id: infra_gateway_apps_Deployment
    lastAppliedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    lastAttemptedRevision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
    observedGeneration: 1
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata:
    creationTimestamp: '2026-02-10T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: market
    namespace: flux-system
    resourceVersion: '127'
    uid: ace4d5bb-29a1-4181-ae74-c42c4365f941
  spec:
    dependsOn:
      - name: backend
    interval: 10m
    path: ./market
    prune: true
    sourceRef:
      kind: GitRepository
      name: flux-system
  status:
    conditions:
      - lastTransitionTime: '2026-06-10T11:33:31Z'
        message: dependency 'flux-system/backend' is not ready
        observedGeneration: 1
        reason: DependencyNotReady
        status: 'False'
        type: Ready
    history:
      - firstReconciled: '2026-06-01T12:00:00Z'
        lastReconciled: '2026-06-10T11:30:11Z'
        lastReconciledStatus: ReconciliationSucceeded
        metadata:
          revision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    inventory:
      entries:
        - id: market_web_apps_Deployment
    lastAppliedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    lastAttemptedRevision: main@sha1:0f98b1f7eda33a4e9cfaab09506aa8094044085f
    observedGeneration: 1
- apiVersion: source.toolkit.fluxcd.io/v1
  kind: GitRepository
  metadata:
    creationTimestamp: '2025-11-22T12:00:00Z'
    finalizers:
      - finalizers.fluxcd.io
    generation: 1
    labels:
      kustomize.toolkit.fluxcd.io/name: flux-system
      kustomize.toolkit.fluxcd.io/namespace: flux-system
    name: flux-system
    namespace: flux-system
    resourceVersion: '122'
    uid: 9bd5f4a9-d167-4c52-afd1-fe3509fefbcb
  spec:
    interval: 1m
    ref:
      branch: main
    timeout: 60s
    url: https://git.example.com/acme/fleet
  status:
    artifact:
      lastUpdateTime: '2026-06-10T11:33:00Z'
      revision: main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196
    conditions:
      - lastTransitionTime: '2026-06-10T11:33:00Z'
        message: stored artifact for revision 'main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196'
        observedGeneration: 1
        reason: Succeeded
        status: 'True'
        type: Ready
      - lastTransitionTime: '2026-06-10T11:33:00Z'
        message: stored artifact for revision 'main@sha1:78b3ba12002f9cab5cbb57fac87d8c703702a196'
        observedGeneration: 1
        reason: Succeeded
        status: 'True'
        type: ArtifactInStorage
    observedGeneration: 1
kind: List

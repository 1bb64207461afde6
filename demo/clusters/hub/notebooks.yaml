# Healthy today, but deleting the parent would hang: the Workspaces carry a finalizer, and the
# controller that removes it is in the same wave.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: notebooks
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/platform
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: platform
  source: {repoURL: https://code.example.com/acme/notebooks.git, path: apps, targetRevision: main}
  destination: {server: https://kubernetes.default.svc, namespace: argocd}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Directory
  reconciledAt: "2026-12-15T14:29:55Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-01T14:30:15Z"}
  sync:
    status: Synced
    revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: apps
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: argocd}
  resources:
    - group: argoproj.io
      version: v1alpha1
      kind: Application
      namespace: argocd
      name: workspace-controller
      status: Synced
    - group: argoproj.io
      version: v1alpha1
      kind: Application
      namespace: argocd
      name: workspaces
      status: Synced
  history:
    - id: 0
      revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
      deployStartedAt: "2026-12-01T14:29:59Z"
      deployedAt: "2026-12-01T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: apps
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-01T14:29:59Z"
    finishedAt: "2026-12-01T14:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
    syncResult: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: workspace-controller
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/platform
    argocd.argoproj.io/tracking-id: notebooks:argoproj.io/Application:argocd/workspace-controller
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: platform
  source:
    repoURL: https://code.example.com/acme/notebooks.git
    path: controller
    targetRevision: main
  destination: {server: https://kubernetes.default.svc, namespace: notebooks}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Directory
  reconciledAt: "2026-12-15T14:29:15Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-01T14:30:15Z"}
  sync:
    status: Synced
    revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: controller
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: notebooks}
  summary:
    images: [registry.example.com/acme/workspace-controller:1.7.0]
  resources:
    - group: apiextensions.k8s.io
      version: v1
      kind: CustomResourceDefinition
      name: workspaces.notebooks.example.com
      status: Synced
    - version: v1
      kind: ServiceAccount
      namespace: notebooks
      name: workspace-controller
      status: Synced
    - group: rbac.authorization.k8s.io
      version: v1
      kind: ClusterRole
      name: workspace-controller
      status: Synced
    - group: rbac.authorization.k8s.io
      version: v1
      kind: ClusterRoleBinding
      name: workspace-controller
      status: Synced
    - version: v1
      kind: Service
      namespace: notebooks
      name: workspace-controller
      status: Synced
    - group: apps
      version: v1
      kind: Deployment
      namespace: notebooks
      name: workspace-controller
      status: Synced
  history:
    - id: 0
      revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
      deployStartedAt: "2026-12-01T14:29:59Z"
      deployedAt: "2026-12-01T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: controller
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-01T14:29:59Z"
    finishedAt: "2026-12-01T14:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
    syncResult: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: workspaces
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/platform
    argocd.argoproj.io/tracking-id: notebooks:argoproj.io/Application:argocd/workspaces
  finalizers: [resources-finalizer.argocd.argoproj.io]
spec:
  project: platform
  source:
    repoURL: https://code.example.com/acme/notebooks.git
    path: workspaces
    targetRevision: main
  destination: {server: https://kubernetes.default.svc, namespace: notebooks}
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    syncOptions: [CreateNamespace=true]
status:
  controllerNamespace: argocd
  resourceHealthSource: appTree
  sourceType: Directory
  reconciledAt: "2026-12-15T14:29:25Z"
  health: {status: Healthy, lastTransitionTime: "2026-12-01T14:30:15Z"}
  sync:
    status: Synced
    revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
    comparedTo:
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: workspaces
        targetRevision: main
      destination: {server: https://kubernetes.default.svc, namespace: notebooks}
  resources:
    - group: notebooks.example.com
      version: v1
      kind: Workspace
      name: forecasting
      status: Synced
    - {group: notebooks.example.com, version: v1, kind: Workspace, name: fraud, status: Synced}
  history:
    - id: 0
      revision: f686621cede3989bfcc10fde2b1e28c6c9121d91
      deployStartedAt: "2026-12-01T14:29:59Z"
      deployedAt: "2026-12-01T14:30:00Z"
      initiatedBy: {automated: true}
      source:
        repoURL: https://code.example.com/acme/notebooks.git
        path: workspaces
        targetRevision: main
  operationState:
    phase: Succeeded
    message: successfully synced (all tasks run)
    startedAt: "2026-12-01T14:29:59Z"
    finishedAt: "2026-12-01T14:30:00Z"
    operation:
      initiatedBy: {automated: true}
      sync: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
    syncResult: {revision: f686621cede3989bfcc10fde2b1e28c6c9121d91}
---
apiVersion: v1
kind: Namespace
metadata:
  name: notebooks
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    gitops-health.dev/owners: group:default/platform
status:
  phase: Active
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: workspaces.notebooks.example.com
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
spec:
  group: notebooks.example.com
  scope: Cluster
  names: {kind: Workspace, plural: workspaces}
  versions: [{name: v1, served: true, storage: true}]
status:
  conditions:
    - type: NamesAccepted
      status: "True"
      reason: NoConflicts
      message: no conflicts found
      lastTransitionTime: "2026-05-19T14:30:00Z"
    - type: Established
      status: "True"
      reason: InitialNamesAccepted
      message: the initial names have been accepted
      lastTransitionTime: "2026-05-19T14:30:00Z"
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: workspace-controller
  namespace: notebooks
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: workspace-controller:/ServiceAccount:notebooks/workspace-controller
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: workspace-controller
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: workspace-controller:rbac.authorization.k8s.io/ClusterRole:notebooks/workspace-controller
rules:
  - apiGroups: [notebooks.example.com]
    resources: [workspaces, workspaces/finalizers]
    verbs: [get, list, watch, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: workspace-controller
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: workspace-controller:rbac.authorization.k8s.io/ClusterRoleBinding:notebooks/workspace-controller
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: workspace-controller
subjects:
  - {kind: ServiceAccount, namespace: notebooks, name: workspace-controller}
---
apiVersion: v1
kind: Service
metadata:
  name: workspace-controller
  namespace: notebooks
  creationTimestamp: "2026-05-19T14:30:00Z"
  annotations:
    argocd.argoproj.io/tracking-id: workspace-controller:/Service:notebooks/workspace-controller
spec:
  selector: {app: workspace-controller}
  ports: [{port: 80, targetPort: 8080}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: workspace-controller
  namespace: notebooks
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 7
  labels: {app: workspace-controller}
  annotations:
    deployment.kubernetes.io/revision: "7"
    argocd.argoproj.io/tracking-id: workspace-controller:apps/Deployment:notebooks/workspace-controller
spec:
  replicas: 1
  progressDeadlineSeconds: 600
  selector: {matchLabels: {app: workspace-controller}}
  template:
    metadata: {labels: {app: workspace-controller}}
    spec:
      serviceAccountName: workspace-controller
      containers:
        - name: workspace-controller
          image: registry.example.com/acme/workspace-controller:1.7.0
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
      lastTransitionTime: "2026-12-01T14:30:12Z"
      lastUpdateTime: "2026-12-01T14:30:12Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: ReplicaSet "workspace-controller-5c7f4c58d5" has successfully progressed.
      lastTransitionTime: "2026-12-01T14:30:12Z"
      lastUpdateTime: "2026-12-01T14:30:12Z"
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: workspace-controller-5c7f4c58d5
  namespace: notebooks
  creationTimestamp: "2026-12-01T14:30:00Z"
  generation: 1
  labels: {app: workspace-controller, pod-template-hash: 5c7f4c58d5}
  annotations:
    deployment.kubernetes.io/revision: "7"
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: workspace-controller, controller: true}
spec:
  replicas: 1
  selector:
    matchLabels: {app: workspace-controller, pod-template-hash: 5c7f4c58d5}
  template:
    metadata:
      labels: {app: workspace-controller, pod-template-hash: 5c7f4c58d5}
    spec:
      serviceAccountName: workspace-controller
      containers:
        - name: workspace-controller
          image: registry.example.com/acme/workspace-controller:1.7.0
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
  name: workspace-controller-5c7f4c58d5-vdz6j
  namespace: notebooks
  creationTimestamp: "2026-12-01T14:30:00Z"
  labels: {app: workspace-controller, pod-template-hash: 5c7f4c58d5}
  ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: workspace-controller-5c7f4c58d5
      controller: true
spec:
  nodeName: node-1
  serviceAccountName: workspace-controller
  containers:
    - name: workspace-controller
      image: registry.example.com/acme/workspace-controller:1.7.0
      readinessProbe: {httpGet: {path: /ready, port: 8080}}
status:
  phase: Running
  startTime: "2026-12-01T14:30:00Z"
  conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-12-01T14:30:00Z"}
    - {type: Ready, status: "True", lastTransitionTime: "2026-12-01T14:30:12Z"}
  containerStatuses:
    - name: workspace-controller
      image: registry.example.com/acme/workspace-controller:1.7.0
      ready: true
      restartCount: 0
      state: {running: {startedAt: "2026-12-01T14:30:04Z"}}
---
apiVersion: notebooks.example.com/v1
kind: Workspace
metadata:
  name: forecasting
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  annotations:
    argocd.argoproj.io/tracking-id: workspaces:notebooks.example.com/Workspace:notebooks/forecasting
  finalizers: [notebooks.example.com/release-volumes]
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-05-19T14:30:00Z"}
    - {manager: workspace-controller, operation: Update, time: "2026-05-19T14:30:02Z"}
spec:
  storage: 200Gi
---
apiVersion: notebooks.example.com/v1
kind: Workspace
metadata:
  name: fraud
  creationTimestamp: "2026-05-19T14:30:00Z"
  generation: 1
  annotations:
    argocd.argoproj.io/tracking-id: workspaces:notebooks.example.com/Workspace:notebooks/fraud
  finalizers: [notebooks.example.com/release-volumes]
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-05-19T14:30:00Z"}
    - {manager: workspace-controller, operation: Update, time: "2026-05-19T14:30:02Z"}
spec:
  storage: 200Gi

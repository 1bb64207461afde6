# For "gitops wait" in a pipeline. Apply it with -n NAMESPACE, in the namespace of the release
# and in those of its source and its workloads.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: gitops-gate
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: gitops-gate
rules:
  - apiGroups: ['']
    resources:
      - events
      - persistentvolumeclaims
      - pods
      - replicationcontrollers
      - resourcequotas
      - services
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [argocd-cm]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources:
      - controllerrevisions
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
    verbs: [list, watch]
  - apiGroups: [argoproj.io]
    resources:
      - applications
      - applicationsets
      - appprojects
      - rollouts
    verbs: [list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list, watch]
  - apiGroups: [cert-manager.io]
    resources: [certificates, issuers]
    verbs: [list, watch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]
  - apiGroups: [external-secrets.io]
    resources: [externalsecrets, secretstores]
    verbs: [list, watch]
  - apiGroups: [fluxcd.controlplane.io]
    resources: [resourcesets]
    verbs: [list, watch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [list, watch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [list, watch]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources:
      - buckets
      - externalartifacts
      - gitrepositories
      - helmcharts
      - helmrepositories
      - ocirepositories
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gitops-gate
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: gitops-gate
subjects:
  - kind: ServiceAccount
    name: gitops-gate

# Adds the actions: reconcile, retry, suspend, resume, sync and terminate.
# Whoever may patch a release may change what it deploys, so consider an account of its own
# for this role, named in `writeCredential`.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gitops-health-writes
rules:
  - apiGroups: [argoproj.io]
    resources: [applications]
    verbs: [get, patch]
  - apiGroups: [fluxcd.controlplane.io]
    resources: [resourcesets]
    verbs: [get, patch]
  - apiGroups: [helm.toolkit.fluxcd.io]
    resources: [helmreleases]
    verbs: [get, patch]
  - apiGroups: [kustomize.toolkit.fluxcd.io]
    resources: [kustomizations]
    verbs: [get, patch]
  - apiGroups: [source.toolkit.fluxcd.io]
    resources:
      - buckets
      - gitrepositories
      - helmcharts
      - helmrepositories
      - ocirepositories
    verbs: [get, patch]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [argocd-cm]
    verbs: [get]
  - apiGroups: [argoproj.io]
    resources: [appprojects]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gitops-health-writes
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gitops-health-writes
subjects:
  - kind: ServiceAccount
    name: gitops-health
    namespace: backstage

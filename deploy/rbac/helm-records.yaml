# Adds Helm's records, for `helmRecords: true`: hooks, pending states and history.
# RBAC cannot select by label, so this lets the account list EVERY Secret in the cluster.
# Prefer helm-records-namespace.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gitops-health-helm-records
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gitops-health-helm-records
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: gitops-health-helm-records
subjects:
  - kind: ServiceAccount
    name: gitops-health
    namespace: backstage

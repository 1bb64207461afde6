# Adds Helm's records in one namespace, for `helmRecords: [NAMESPACE]`. Apply it with -n NAMESPACE.
# RBAC cannot select by label, so this lets the account list EVERY Secret there.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: gitops-health-helm-records
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gitops-health-helm-records
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: gitops-health-helm-records
subjects:
  - kind: ServiceAccount
    name: gitops-health
    namespace: backstage

# Adds to gate.yaml what a plain Helm release needs. Apply it with -n NAMESPACE.
# RBAC cannot select by label, so this lets the account list EVERY Secret there, as Helm itself can.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: gitops-gate-helm-records
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: gitops-gate-helm-records
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: gitops-gate-helm-records
subjects:
  - kind: ServiceAccount
    name: gitops-gate

# Argo CD's settings. With a health check for Applications, each wave of an app of apps waits for the one before.
apiVersion: v1
kind: Namespace
metadata:
  name: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
status:
  phase: Active
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  creationTimestamp: "2026-05-19T14:30:00Z"
  labels: {app.kubernetes.io/part-of: argocd}
data:
  resource.customizations.health.argoproj.io_Application: |
    local child = obj.status or {}
    if child.health == nil or child.sync == nil or child.sync.status ~= "Synced" then
      return { status = "Progressing", message = "The child is not synced yet" }
    end
    return { status = child.health.status, message = "" }

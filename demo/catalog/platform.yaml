# What the other teams build on.
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: platform
  description: Shared infrastructure and tools
spec:
  owner: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: gateway
  description: Routes requests from the internet to the services
  annotations:
    gitops-health.dev/releases: HelmRelease/gateway/gateway
spec:
  type: service
  lifecycle: production
  owner: platform
  system: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: notebooks
  description: Notebook workspaces for analysts
  annotations:
    argocd/app-name: notebooks
spec:
  type: service
  lifecycle: production
  owner: platform
  system: platform
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: ops-console
  description: Dashboards for whoever is on call
  annotations:
    argocd/app-selector: service=ops-console
spec:
  type: website
  lifecycle: production
  owner: platform
  system: platform
---
# Its annotation is misspelt, so it matches nothing.
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: workspace-operator
  description: Creates and removes notebook workspaces
  annotations:
    argocd/app-name: workspaces-controller
spec:
  type: service
  lifecycle: production
  owner: platform
  system: platform

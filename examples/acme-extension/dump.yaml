# A release with a Database whose disk is full.
# An object is checked only as part of a release: here, status.resources of the Application lists it.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: orders, namespace: argocd, creationTimestamp: '2026-09-01T12:00:00Z' }
spec:
  source: { repoURL: https://git.example.com/fleet, path: orders }
  destination: { server: https://kubernetes.default.svc, namespace: shop }
status:
  sync: { status: Synced }
  health: { status: Healthy }
  resources:
    - { group: acme.example.com, kind: Database, namespace: shop, name: orders, status: Synced }
---
apiVersion: acme.example.com/v1
kind: Database
metadata: { name: orders, namespace: shop, creationTimestamp: '2026-09-01T12:00:00Z' }
status: { freeBytes: 0 }

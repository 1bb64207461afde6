---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata:
  name: postgres
  namespace: flux-system
spec:
  interval: 1h
  url: oci://registry.example.com/charts/postgres
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: postgres
  namespace: flux-system
spec:
  interval: 1h
  chartRef:
    kind: OCIRepository
    name: postgres

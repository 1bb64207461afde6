apiVersion: backstage.io/v1alpha1
kind: Location
metadata:
  name: demo
  description: The teams and services of Acme, a made-up online shop
spec:
  targets:
    - ./catalog/org.yaml
    - ./catalog/shop.yaml
    - ./catalog/back-office.yaml
    - ./catalog/platform.yaml

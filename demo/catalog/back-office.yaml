# What happens after a customer has paid.
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: back-office
  description: Stock, shipping, returns and invoices
spec:
  owner: fulfilment
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: inventory
  description: Counts the stock, in the cloud and in the warehouse
  annotations:
    argocd/project-name: inventory
spec:
  type: service
  lifecycle: production
  owner: fulfilment
  system: back-office
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: shipping-rates
  description: Quotes the price of a delivery
  annotations:
    gitops-health.dev/releases: Helm/shipping/shipping-rates
spec:
  type: service
  lifecycle: production
  owner: fulfilment
  system: back-office
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: order-tracking
  description: Tells a customer where a parcel is
  annotations:
    backstage.io/kubernetes-id: order-tracking
spec:
  type: service
  lifecycle: production
  owner: fulfilment
  system: back-office
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: returns
  description: Takes an order back, not yet launched
  annotations:
    backstage.io/kubernetes-id: returns
spec:
  type: service
  lifecycle: experimental
  owner: fulfilment
  system: back-office
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: invoicing
  description: Invoices for business customers
  annotations:
    argocd/app-name: invoicing
spec:
  type: service
  lifecycle: production
  owner: payments
  system: back-office

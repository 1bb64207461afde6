# What a customer uses to find and buy something.
apiVersion: backstage.io/v1alpha1
kind: System
metadata:
  name: shop
  description: The online shop, from the first search to the receipt
spec:
  owner: storefront
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: checkout
  description: Turns a cart into a paid order
  annotations:
    backstage.io/kubernetes-id: checkout
spec:
  type: service
  lifecycle: production
  owner: payments
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Resource
metadata:
  name: orders-db
  description: The PostgreSQL database of orders
  annotations:
    backstage.io/kubernetes-id: orders-db
spec:
  type: database
  owner: payments
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: storefront
  description: The shop's website
  annotations:
    backstage.io/kubernetes-id: storefront
spec:
  type: website
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: receipts
  description: Sends a receipt for each order
  annotations:
    backstage.io/kubernetes-id: receipts
spec:
  type: service
  lifecycle: production
  owner: payments
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: wishlist
  description: Keeps what a customer may buy later
  annotations:
    backstage.io/kubernetes-id: wishlist
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: recommendations
  description: Suggests products
  annotations:
    backstage.io/kubernetes-id: recommendations
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: ratings
  description: Sums up the stars of each product
  annotations:
    backstage.io/kubernetes-label-selector: app.kubernetes.io/name=ratings
    backstage.io/kubernetes-namespace: shop
    backstage.io/kubernetes-cluster: production
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: search
  description: Finds products
  annotations:
    gitops-health.dev/releases: production:Kustomization/flux-system/search
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: pricing
  description: Prices and promotions
  annotations:
    backstage.io/kubernetes-label-selector: app.kubernetes.io/part-of=pricing
spec:
  type: service
  lifecycle: production
  owner: payments
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: cart
  description: Holds what a customer is about to buy
  annotations:
    argocd/app-selector: service=cart
    argocd/instance-name: hub
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: reviews
  description: What customers say about a product
  annotations:
    argocd/app-name: reviews
    argocd/app-namespace: argocd
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: newsletter
  description: Sends the weekly offers
  annotations:
    backstage.io/kubernetes-id: newsletter
spec:
  type: service
  lifecycle: production
  owner: storefront
  system: shop
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: loyalty
  description: Points for returning customers, not yet launched
  annotations:
    backstage.io/kubernetes-id: loyalty
spec:
  type: service
  lifecycle: experimental
  owner: payments
  system: shop

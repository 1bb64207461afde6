# The teams of Acme, a made-up online shop. Whoever signs in as a guest is on the payments team.
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: guest
spec:
  profile: { displayName: Guest }
  memberOf: [payments]
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: payments
  description: Prices, takes payment for and invoices an order
spec:
  type: team
  profile: { displayName: Payments }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: storefront
  description: What a customer sees before checking out
spec:
  type: team
  profile: { displayName: Storefront }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: fulfilment
  description: Gets an order to the customer, and back
spec:
  type: team
  profile: { displayName: Fulfilment }
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
  description: The clusters and the tools that run on them
spec:
  type: team
  profile: { displayName: Platform }
  children: []

# The same image and config as the portal. No Service leads here. See docs/watchers.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gitops-health-watcher
  namespace: backstage
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  # Time to read its share of the clusters before the next one is replaced.
  minReadySeconds: 60
  selector:
    matchLabels: { app.kubernetes.io/name: gitops-health-watcher }
  template:
    metadata:
      labels: { app.kubernetes.io/name: gitops-health-watcher }
    spec:
      serviceAccountName: gitops-health
      containers:
        - name: backstage
          image: backstage:1.0.0 # Your own.
          env:
            - { name: APP_CONFIG_gitopsHealth_role, value: watcher }
          envFrom:
            - secretRef: { name: backstage } # POSTGRES_HOST, and all else that your config reads.
          ports: [{ name: http, containerPort: 7007 }]
          readinessProbe:
            httpGet: { path: /.backstage/health/v1/readiness, port: http }
          livenessProbe:
            httpGet: { path: /.backstage/health/v1/liveness, port: http }
            initialDelaySeconds: 60
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { memory: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gitops-health-watcher
  namespace: backstage
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: gitops-health-watcher }

# Your portal as it is, with one more variable. It watches no cluster. See docs/watchers.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: backstage
  namespace: backstage
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/name: backstage }
  template:
    metadata:
      labels: { app.kubernetes.io/name: backstage }
    spec:
      serviceAccountName: gitops-health
      containers:
        - name: backstage
          image: backstage:1.0.0 # Your own.
          env:
            - { name: APP_CONFIG_gitopsHealth_role, value: api }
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
apiVersion: v1
kind: Service
metadata:
  name: backstage
  namespace: backstage
spec:
  selector: { app.kubernetes.io/name: backstage }
  ports: [{ name: http, port: 80, targetPort: http }]

import { tempFolder } from './lifetime';
import { READINESS_PROBE } from './manifests';
import { writeFiles } from './repository';

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {{ toJson .Values.labels }}
  annotations: {{ toJson .Values.annotations }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: { app: {{ .Release.Name }} }
  template:
    metadata:
      labels: {{ toJson (merge (dict "app" .Release.Name) .Values.labels) }}
    spec:
      containers:
        - name: app
          image: {{ quote .Values.image }}
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: {{ toJson .Values.readinessProbe }}
`;

const HOOK = `{{- if .Values.hookImage }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ .Release.Name }}-hook
  annotations:
    helm.sh/hook: {{ .Values.hookEvents }}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - { name: job, image: {{ quote .Values.hookImage }} }
{{- end }}
`;

/**
 * Writes a Helm chart and gives its folder. It holds a Deployment named after the release, and
 * with `hookImage` set, the Job `<release>-hook`, which by default runs after each install and upgrade.
 */
export function createChart({ name = 'web', version = '1.0.0' } = {}): string {
  const folder = tempFolder('chart');
  writeFiles(folder, {
    'Chart.yaml': { apiVersion: 'v2', name, version },
    'values.yaml': {
      image: 'shop/web:1',
      replicas: 1,
      readinessProbe: READINESS_PROBE,
      hookImage: '',
      hookEvents: 'post-install,post-upgrade',
      labels: {},
      annotations: {},
    },
    'templates/deployment.yaml': DEPLOYMENT,
    'templates/hook.yaml': HOOK,
  });
  return folder;
}

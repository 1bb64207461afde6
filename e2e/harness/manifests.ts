import type { KubeObject } from './KubeApi';

interface Named {
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

/** The kubelet's stand-in does not run it. Without a probe, the gate watches a Pod for 30 s. */
export const READINESS_PROBE = { tcpSocket: { port: 8080 }, periodSeconds: 1, failureThreshold: 1 };

/** `labels` go on its Pods too. */
export function deployment({
  image,
  replicas = 1,
  probed = true,
  ...metadata
}: Named & { image: string; replicas?: number; probed?: boolean }): KubeObject {
  const matchLabels = { app: metadata.name };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: {
      replicas,
      selector: { matchLabels },
      template: {
        metadata: { labels: { ...metadata.labels, ...matchLabels } },
        spec: {
          containers: [{ name: 'app', image, ...(probed && { readinessProbe: READINESS_PROBE }) }],
        },
      },
    },
  };
}

/** A Job that fails with its first Pod. */
export function job({ image, ...metadata }: Named & { image: string }): KubeObject {
  const spec = { restartPolicy: 'Never', containers: [{ name: 'job', image }] };
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata,
    spec: { backoffLimit: 0, template: { spec } },
  };
}

/** A namespaced kind with no status subresource. */
export function schemalessCrd(apiVersion: string, kind: string): KubeObject {
  const [group, version] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

export interface ApplicationOptions extends Named {
  repo: { url: string };
  path: string;
  /** Where it deploys. The Application itself is in `argocd`. */
  namespace: string;
  automated?: boolean;
  wave?: number;
  destination?: { name: string } | { server: string };
}

export function application(options: ApplicationOptions): KubeObject {
  const { name, labels, repo, path, namespace, wave, automated = true } = options;
  const { destination = { server: 'https://kubernetes.default.svc' } } = options;
  const annotations =
    wave === undefined
      ? options.annotations
      : { ...options.annotations, 'argocd.argoproj.io/sync-wave': `${wave}` };
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd', labels, annotations },
    spec: {
      project: 'default',
      source: { repoURL: repo.url, path, targetRevision: 'main' },
      destination: { ...destination, namespace },
      syncPolicy: { ...(automated && { automated: {} }), syncOptions: ['CreateNamespace=true'] },
    },
  };
}

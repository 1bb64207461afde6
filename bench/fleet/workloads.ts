import type { KubeObject } from '../../e2e/harness';
import { nodeName, pod, podEvent, podLabels, podName, podTemplate, templateHash } from './pods';
import { DEPLOYED_AT, hex, REPLICAS, type Service, SERVICES_PER_NODE, SHARED } from './services';
import { ownedBy, stored, uidOf } from './stored';

const CONTROLLER = 'kube-controller-manager';
const MANAGERS = {
  flux: 'kustomize-controller',
  shared: 'kustomize-controller',
  helmrelease: 'helm-controller',
  argocd: 'argocd-controller',
  helm: 'helm',
};

/** What a release applies, as its tool would render it. */
export function manifests(service: Service): KubeObject[] {
  const { name, namespace } = service;
  const metadata = { name, namespace, labels: podLabels(service) };
  const selector = { 'app.kubernetes.io/name': name };
  const deployment = {
    replicas: REPLICAS,
    selector: { matchLabels: selector },
    template: podTemplate(service),
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%', maxUnavailable: '25%' } },
    revisionHistoryLimit: 10,
    progressDeadlineSeconds: 600,
  };
  const ports = [{ name: 'http', port: 80, targetPort: 'http', protocol: 'TCP' }];
  return [
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec: deployment },
    // No clusterIP, since the API server would set about repairing addresses that it did not give out.
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector, ports } },
  ];
}

/** A Deployment, its ReplicaSet, three Pods, a Service, its EndpointSlice and some events. */
export function workloadObjects(service: Service): KubeObject[] {
  const [deployment, kubeService] = manifests(service).map(object => applied(service, object));
  const ready = service.fault ? 0 : REPLICAS;
  const manager = MANAGERS[service.tool];
  deployment.metadata.annotations['deployment.kubernetes.io/revision'] = '1';
  return [
    stored({ ...deployment, status: deploymentStatus(ready) }, manager, CONTROLLER),
    stored(kubeService, manager),
    endpointSlice(service),
    stored(replicaSet(service, deployment, ready), CONTROLLER, CONTROLLER),
    ...Array.from({ length: REPLICAS }, (_, serial) => pod(service, serial)),
    ...events(service),
  ];
}

function endpointSlice(service: Service): KubeObject {
  const { name, namespace } = service;
  const labels = {
    ...podLabels(service),
    'kubernetes.io/service-name': name,
    'endpointslice.kubernetes.io/managed-by': 'endpointslice-controller.k8s.io',
  };
  const ownerReferences = ownedBy('v1', 'Service', name);
  const object = {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    metadata: { name: sliceName(service), namespace, labels, ownerReferences },
    addressType: 'IPv4',
    ports: [{ name: 'http', port: 8080, protocol: 'TCP' }],
    endpoints: endpoints(service, service.fault ? 0 : REPLICAS),
  };
  return stored(object, CONTROLLER);
}

export function sliceName({ name }: Service): string {
  return `${name}-${hex(name, 5)}`;
}

export function endpoints(service: Service, ready: number): KubeObject[] {
  const { namespace, index } = service;
  return Array.from({ length: REPLICAS }, (_, serial) => {
    const name = podName(service, serial);
    return {
      addresses: [`10.${serial + 1}.${(index >> 8) % 256}.${index % 256}`],
      conditions: { ready: serial < ready, serving: serial < ready, terminating: false },
      nodeName: nodeName(Math.floor(index / SERVICES_PER_NODE)),
      targetRef: { kind: 'Pod', namespace, name, uid: uidOf('Pod', name) },
    };
  });
}

export function deploymentStatus(ready: number): KubeObject {
  const times = { lastUpdateTime: DEPLOYED_AT, lastTransitionTime: DEPLOYED_AT };
  const isUp = ready === REPLICAS;
  return {
    ...replicaCounts(ready),
    updatedReplicas: REPLICAS,
    conditions: [
      {
        type: 'Available',
        status: isUp ? 'True' : 'False',
        reason: isUp ? 'MinimumReplicasAvailable' : 'MinimumReplicasUnavailable',
        message: `Deployment ${isUp ? 'has' : 'does not have'} minimum availability.`,
        ...times,
      },
      { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable', ...times },
    ],
  };
}

function replicaCounts(ready: number): KubeObject {
  return {
    observedGeneration: 1,
    replicas: REPLICAS,
    readyReplicas: ready,
    availableReplicas: ready,
  };
}

/** Adds the marks that each tool leaves on what it applies. */
function applied({ tool, name, namespace }: Service, object: KubeObject): KubeObject {
  const group = object.kind === 'Deployment' ? 'apps' : '';
  const byFlux = (controller: string, release: string, home: string): KubeObject => ({
    [`${controller}.toolkit.fluxcd.io/name`]: release,
    [`${controller}.toolkit.fluxcd.io/namespace`]: home,
  });
  const helm = {
    labels: { 'app.kubernetes.io/managed-by': 'Helm' },
    annotations: { 'meta.helm.sh/release-name': name, 'meta.helm.sh/release-namespace': namespace },
  };
  const marks: KubeObject = {
    flux: { labels: byFlux('kustomize', name, 'flux-system') },
    shared: { labels: byFlux('kustomize', SHARED, 'flux-system') },
    helmrelease: { ...helm, labels: { ...helm.labels, ...byFlux('helm', name, namespace) } },
    argocd: {
      annotations: {
        'argocd.argoproj.io/tracking-id': `${name}:${group}/${object.kind}:${namespace}/${name}`,
        'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(object),
      },
    },
    helm,
  }[tool];
  const labels = { ...object.metadata.labels, ...marks.labels };
  return {
    ...object,
    metadata: { name, namespace, labels, annotations: { ...marks.annotations } },
  };
}

function replicaSet(service: Service, deployment: KubeObject, ready: number): KubeObject {
  const hash = { 'pod-template-hash': templateHash(service) };
  const labels = { ...podLabels(service), ...hash };
  return {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    metadata: {
      name: `${service.name}-${templateHash(service)}`,
      namespace: service.namespace,
      labels,
      annotations: {
        ...deployment.metadata.annotations,
        'kubectl.kubernetes.io/last-applied-configuration': undefined,
        'deployment.kubernetes.io/desired-replicas': String(REPLICAS),
      },
      ownerReferences: ownedBy('apps/v1', 'Deployment', service.name),
    },
    spec: {
      replicas: REPLICAS,
      selector: { matchLabels: { ...deployment.spec.selector.matchLabels, ...hash } },
      template: podTemplate(service, labels),
    },
    status: replicaCounts(ready),
  };
}

function events(service: Service): KubeObject[] {
  const { image, fault, index } = service;
  const usual = [
    podEvent(service, 0, ['Normal', 'Pulling', `Pulling image "${image}"`]),
    podEvent(service, 0, ['Normal', 'Created', 'Created container app']),
  ];
  if (fault) {
    const what = fault === 'crash-loop' ? 'restarting failed container' : 'pulling image';
    const backOff = (serial: number): KubeObject =>
      podEvent(service, serial, ['Warning', 'BackOff', `Back-off ${what}`]);
    return [...usual, ...Array.from({ length: REPLICAS }, (_, serial) => backOff(serial))];
  }
  // Healthy services have warnings too.
  const slow = 'Liveness probe failed: context deadline exceeded';
  return index % 4 === 0 ? [...usual, podEvent(service, 1, ['Warning', 'Unhealthy', slow])] : usual;
}

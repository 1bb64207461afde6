// The way of a request: a route names a Service, whose endpoints are the Pods that it selects.
import type { Fields } from '../store/Fields';
import { namespaceKey } from '../store/indexKeys';
import { internValue } from '../store/intern';
import type { KindSpec } from '../store/KindSpec';
import type { GroupKind, Labels } from '../store/record';
import { present, unique } from '../util/collections';
import { customKind, lenientList, trimCustom, type CustomData } from './custom';
import { lastApplied, lastEditAt, saveLastApplied, trimManagers } from './managers';
import { portRef, type PortRef } from './ports';

export interface ServicePort {
  port: number;
  name?: string;
  protocol: string;
  target: PortRef;
  /** The values that `targetPort` was seen to have before, the latest first. */
  formerTargets?: PortRef[];
}

export interface AddressData {
  /** It wants an address from a load balancer, and has none. */
  lacksAddress: boolean;
}

export interface ServiceData extends AddressData {
  selector: Labels;
  ports: ServicePort[];
  /** Headless or ExternalName: it is a DNS name, and clients may use any port. */
  dnsOnly: boolean;
  editedAt?: number;
}

/** The Service to which an object sends requests. */
export interface Backend {
  /** Absent for the object's own namespace. */
  namespace?: string;
  name: string;
  port?: PortRef;
}

export interface RouteData {
  backends: Backend[];
  /** Its controller also finds a Service's port by the `targetPort`. */
  takesTargetPort?: boolean;
  editedAt?: number;
}

export interface EndpointsData {
  service: string;
  anyReady: boolean;
  /** The last write to it. Kept only while no endpoint is ready. */
  writtenAt?: number;
}

const SERVICE_NAME_LABEL = 'kubernetes.io/service-name';
const MAX_FORMER_TARGETS = 3;

export function editedAt(object: Fields): number | undefined {
  return lastEditAt(trimManagers(object));
}

function hasNoAddress(object: Fields): boolean {
  return object.list('status', 'loadBalancer', 'ingress').length === 0;
}

export const SERVICE: KindSpec<ServiceData> = {
  group: '',
  kind: 'Service',
  plural: 'services',
  dropsFieldOwners: true,
  namespaced: true,
  role: 'base',
  managers: 'if-finalized',
  cost: 'A Service that is deleted, or that reaches no Pod, goes unnoticed.',
  trim(service) {
    const type = service.string('spec', 'type');
    // A patch or an edit leaves the annotation as it was.
    const applied = trimServicePorts(lastApplied(service));
    const ports = trimServicePorts(service).map(port => withFormerTargets(port, applied));
    return {
      lacksAddress: type === 'LoadBalancer' && hasNoAddress(service),
      selector: service.labels(['spec', 'selector']),
      ports: internValue(ports),
      dnsOnly: type === 'ExternalName' || service.string('spec', 'clusterIP') === 'None',
      editedAt: editedAt(service),
    };
  },
  standIn(copy, data) {
    const ports = data.ports.flatMap(({ name, port, formerTargets }) =>
      formerTargets ? { name, port, targetPort: formerTargets[0] } : [],
    );
    if (ports.length > 0) saveLastApplied(copy, { spec: { ports } });
  },
  remember: (data, before) => ({
    ...data,
    ports: internValue(data.ports.map(port => withFormerTargets(port, before.ports))),
  }),
  indexKeys: ({ cluster, namespace }) => [namespaceKey(cluster, namespace)],
};

function trimServicePorts(service: Fields | undefined): ServicePort[] {
  return (service?.list('spec', 'ports') ?? []).map(each => {
    const port = each.number('port') ?? 0;
    return {
      port,
      name: each.string('name'),
      protocol: each.string('protocol') ?? 'TCP',
      target: portRef(each, 'targetPort') || port,
    };
  });
}

function withFormerTargets(port: ServicePort, before: ServicePort[]): ServicePort {
  const old =
    before.find(each => each.name === port.name) ?? before.find(each => each.port === port.port);
  const formerTargets = unique(
    present([old?.target, ...(old?.formerTargets ?? []), ...(port.formerTargets ?? [])]),
  )
    .filter(target => target !== port.target)
    .slice(0, MAX_FORMER_TARGETS);
  return formerTargets.length > 0 ? { ...port, formerTargets } : port;
}

export function endpointsKey(cluster: string, namespace: string, service: string): string {
  return `endpoints:${cluster}/${namespace}/${service}`;
}

function endpointsData(object: Fields, service: string, anyReady: boolean): EndpointsData {
  return { service, anyReady, writtenAt: anyReady ? undefined : editedAt(object) };
}

export const ENDPOINT_SLICE: KindSpec<EndpointsData> = {
  group: 'discovery.k8s.io',
  kind: 'EndpointSlice',
  plural: 'endpointslices',
  dropsFieldOwners: true,
  namespaced: true,
  role: 'base',
  optional: true,
  dataOnly: true,
  labelSelector: SERVICE_NAME_LABEL,
  cost: 'A Service that has no endpoint, though it selects ready Pods, goes unnoticed.',
  trim(slice) {
    const service = slice.word('metadata', 'labels', SERVICE_NAME_LABEL);
    // An endpoint that does not say is ready.
    const anyReady = slice
      .list('endpoints')
      .some(endpoint => endpoint.raw('conditions', 'ready') !== false);
    return service ? endpointsData(slice, service, anyReady) : undefined;
  },
  indexKeys: ({ cluster, namespace, data }) => [endpointsKey(cluster, namespace, data.service)],
};

/** What EndpointSlices have replaced. Many dumps still have these instead. */
export const ENDPOINTS: KindSpec<EndpointsData> = {
  ...ENDPOINT_SLICE,
  group: '',
  kind: 'Endpoints',
  plural: 'endpoints',
  role: 'dumps-only',
  labelSelector: undefined,
  trim: endpoints =>
    endpointsData(
      endpoints,
      endpoints.word('metadata', 'name') ?? '',
      endpoints.list('subsets').some(subset => subset.list('addresses').length > 0),
    ),
};

/** Reads a reference to a Service whose `port` is a number. */
export function trimBackend(service: Fields): Backend | undefined {
  const name = service.string('name');
  return name
    ? { namespace: service.word('namespace'), name, port: service.number('port') }
    : undefined;
}

export const INGRESS: KindSpec<AddressData & RouteData> = {
  group: 'networking.k8s.io',
  kind: 'Ingress',
  plural: 'ingresses',
  namespaced: true,
  role: 'base',
  managers: 'if-finalized',
  cost: 'An Ingress that is deleted, or whose backend is missing, goes unnoticed.',
  trim(ingress) {
    const paths = ingress.list('spec', 'rules').flatMap(rule => rule.list('http', 'paths'));
    const backends = [
      ...paths.map(path => path.at('backend', 'service')),
      ingress.at('spec', 'defaultBackend', 'service'),
    ].map(service => {
      const name = service.string('name');
      const port = service.number('port', 'number') ?? service.word('port', 'name');
      // For the AWS Load Balancer Controller, this port makes the name that of an action.
      return name && port !== 'use-annotation' ? { name, port } : undefined;
    });
    return {
      lacksAddress: hasNoAddress(ingress),
      backends: present(backends),
      // With no class, the controller may be ingress-nginx too.
      takesTargetPort: (ingress.string('spec', 'ingressClassName') ?? 'nginx').includes('nginx'),
      editedAt: editedAt(ingress),
    };
  },
};

export function isGatewayRoute({ group, kind }: GroupKind): boolean {
  return group === 'gateway.networking.k8s.io' && kind.endsWith('Route');
}

/** Like any custom kind, it is read once a release applies one. */
export function gatewayRouteKind(kind: GroupKind): KindSpec<CustomData & RouteData> {
  const isUsedService = (ref: Fields): boolean =>
    !ref.string('group') &&
    (ref.string('kind') ?? 'Service') === 'Service' &&
    ref.number('weight') !== 0;
  return {
    ...customKind(kind),
    trim: route => ({
      ...trimCustom(route),
      backends: lenientList(route, 'spec', 'rules')
        .flatMap(rule => lenientList(rule, 'backendRefs'))
        .filter(isUsedService)
        .flatMap(ref => trimBackend(ref) ?? []),
      editedAt: editedAt(route),
    }),
  };
}

export const API_SERVICE: KindSpec<RouteData> = {
  group: 'apiregistration.k8s.io',
  kind: 'APIService',
  plural: 'apiservices',
  namespaced: false,
  role: 'base',
  optional: true,
  cost: 'An APIService is listed as not checked.',
  conditions: ['Available'],
  trim: api => ({
    backends: present([trimBackend(api.at('spec', 'service'))]),
    editedAt: editedAt(api),
  }),
};

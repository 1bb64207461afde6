import { judge, newFleet, put, REGISTRY, verdictOf } from '../../__testUtils__/judge';
import { gitRepository, kustomization } from '../../__testUtils__/releases';
import { ago, NOW } from '../../__testUtils__/time';
import {
  clusterObject,
  condition,
  deployment,
  merge,
  object,
  ownedBy,
  owner,
  pod,
  states,
} from '../../__testUtils__/workloads';
import { redact } from '../../inputs/snapshot/redact';
import { toRecord } from '../../kinds/toRecord';

const HTTP = { name: 'http', containerPort: 8080 };
const podOf = (labels, ports, more = {}) => ({
  metadata: { labels },
  spec: { containers: [{ name: 'app', image: 'web:1', ports, ...more }] },
});

/** A Deployment with its ReplicaSets and Pods. `before` are the ports of the previous revision. */
function app(name, options: any = {}) {
  const { labels = { app: name }, ports = [HTTP], before = ports, replicas = 1 } = options;
  const template = podOf(labels, ports, options.container);
  const pods = Array.from({ length: replicas }, (_, at) =>
    pod(
      `${name}-new-${at}`,
      options.state,
      merge(template, { age: options.age }, options.pod ?? {}),
    ),
  );
  return deployment(name, pods, { spec: { replicas, template }, old: options.old }).map(each =>
    each.metadata.name === `${name}-old`
      ? merge(each, { spec: { template: podOf(labels, before) } })
      : each,
  );
}

const service = (spec = {}, name = 'web') => {
  const ports = [{ name: 'http', port: 80, targetPort: 'http' }];
  return object('v1', 'Service', name, { spec: { selector: { app: 'web' }, ports, ...spec } });
};
const selecting = (selector, name?) => service({ selector }, name);
const sending = (...ports) => service({ ports: ports.map(port => ({ port: 80, ...port })) });
const edited = (raw, when) =>
  merge(raw, { metadata: { managedFields: [{ manager: 'helm', time: ago(when) }] } });

const slice = (...ready) =>
  object('discovery.k8s.io/v1', 'EndpointSlice', 'web-x', {
    metadata: { labels: { 'kubernetes.io/service-name': 'web' } },
    endpoints: ready.map(each => ({ addresses: ['10.0.0.1'], conditions: { ready: each } })),
  });

const ingress = (backends, ingressClassName = 'traefik') =>
  object('networking.k8s.io/v1', 'Ingress', 'web', {
    spec: {
      ingressClassName,
      rules: [
        {
          http: {
            paths: backends.map(([name, port]) => ({ backend: { service: { name, port } } })),
          },
        },
      ],
    },
  });
const route = (...backendRefs) =>
  object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'web', {
    spec: { rules: [{ backendRefs }] },
  });
const webhook = (name, failurePolicy = 'Fail', port = 80) =>
  clusterObject('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'policy', {
    webhooks: [
      {
        name: 'a.example.com',
        failurePolicy,
        clientConfig: { service: { namespace: 'shop', name, port } },
      },
    ],
  });
const apiService = (status, name = 'web') =>
  clusterObject('apiregistration.k8s.io/v1', 'APIService', 'v1.example.com', {
    spec: { service: { namespace: 'shop', name, port: 80 } },
    status: { conditions: [condition('Available', status, 'FailedDiscoveryCheck', 'no response')] },
  });

const isApplied = raw => !raw.metadata.ownerReferences && !/^Endpoint/.test(raw.kind);
const release = objects => [
  gitRepository(),
  kustomization('apps', objects.filter(isApplied)),
  ...objects,
];

async function judged(objects, others: any[] = []) {
  const cluster = await judge([...release(objects), ...others]);
  const findings = cluster.findings('service-mismatch').map(({ message }) => message);
  return { ...cluster, ...cluster.report('Kustomization/apps'), findings };
}

const WEB = app('web');
const WORKER = app('worker', { ports: [] });
const DATABASE = object('postgresql.cnpg.io/v1', 'Cluster', 'db');
const withRole = role => ({ metadata: { labels: { role } } });

describe('requests that cannot arrive', () => {
  it.each<[string, any[], string, string, string]>([
    [
      'a selector that is only like Pods that are reached',
      [
        ...WEB,
        ...app('worker', { ports: [{ containerPort: 9000 }] }),
        service(),
        selecting({ app: 'webb' }, 'jobs'),
      ],
      'SelectorMismatch Service/jobs',
      'down',
      'have app=worker',
    ],
    [
      'a selector that is like nothing, beside Pods that nothing reaches',
      [
        ...WEB,
        ...app('worker', { ports: [{ containerPort: 9000 }] }),
        service(),
        service({ selector: { app: 'x' }, ports: [{ port: 1 }] }, 'jobs'),
      ],
      'SelectorMismatch Service/jobs',
      'down',
      'have app=worker',
    ],
    [
      'a selector for another workload',
      [
        ...WEB,
        ...app('db', { ports: [{ containerPort: 5432 }] }),
        service({ selector: { app: 'db' }, ports: [{ port: 8080 }] }),
      ],
      'SelectorMismatch Service/web',
      'down',
      'asks for app=db, but the Pods of Deployment shop/web have app=web',
    ],
    [
      'a wrong label value',
      [...WEB, selecting({ app: 'wbe' })],
      'SelectorMismatch Service/web',
      'down',
      'asks for app=wbe, but the Pods of Deployment shop/web have app=web.',
    ],
    [
      'a wrong label key',
      [...WEB, ...WORKER, selecting({ apps: 'web' }, 'front')],
      'SelectorMismatch Service/front',
      'down',
      'asks for apps=web, but the Pods of Deployment shop/web have app=web.',
    ],
    [
      'a label too many',
      [...WEB, ...WORKER, selecting({ app: 'web', tier: 'a' })],
      'SelectorMismatch Service/web',
      'down',
      'have no label tier.',
    ],
    [
      'unlike names and no ports',
      [...WORKER, selecting({ app: 'nothing' })],
      'SelectorMismatch Service/web',
      'down',
      'have app=worker.',
    ],
    [
      'the Service of a workload that is called a canary',
      [...app('canary'), selecting({ app: 'x' }, 'canary')],
      'SelectorMismatch Service/canary',
      'down',
      'app=canary',
    ],
    [
      'an unknown port name',
      [...WEB, sending({ targetPort: 'htp' })],
      'TargetPortMismatch Service/web',
      'down',
      'targetPort "htp", but no container port has that name: the Pods of Deployment shop/web have only http (8080).',
    ],
    [
      'one unknown port name of two',
      [...WEB, sending({ targetPort: 'http' }, { port: 90, targetPort: 'metrics' })],
      'TargetPortMismatch Service/web',
      'degraded',
      '"metrics"',
    ],
    [
      'a port that the last rollout moved',
      [...app('web', { before: [{ containerPort: 3000 }] }), sending({ targetPort: 3000 })],
      'TargetPortMismatch Service/web',
      'down',
      'They declared port 3000 until the last rollout.',
    ],
    [
      'another protocol, by name',
      [...WEB, sending({ targetPort: 'http', protocol: 'UDP' })],
      'ProtocolMismatch Service/web',
      'down',
      'protocol UDP, but the Pods of Deployment shop/web declare that port as TCP.',
    ],
    [
      'another protocol, by number',
      [...WEB, sending({ port: 8080, protocol: 'UDP' })],
      'ProtocolMismatch Service/web',
      'down',
      'targetPort 8080',
    ],
    [
      'an EndpointSlice with nothing ready',
      [...WEB, service(), slice(false)],
      'NoReadyEndpoints Service/web',
      'down',
      'selects 1 ready Pod.',
    ],
    [
      'an Ingress to no Service',
      [...WEB, service(), ingress([['webb', { number: 80 }]])],
      'BackendMissing Service/webb',
      'down',
      'The nearest name is web.',
    ],
    [
      'one path of an Ingress to no port',
      [
        ...WEB,
        service(),
        ingress([
          ['web', { name: 'http' }],
          ['web', { number: 8080 }],
        ]),
      ],
      'BackendPortMissing Ingress/web',
      'degraded',
      'port 8080 of Service shop/web, which has only http (80).',
    ],
    [
      'a route to no Service',
      [...WEB, route({ name: 'web', port: 80 })],
      'BackendMissing Service/web',
      'down',
      'HTTPRoute shop/web sends requests to Service shop/web',
    ],
    [
      'a route to no port',
      [...WEB, service(), route({ name: 'web', port: 81 })],
      'BackendPortMissing HTTPRoute/web',
      'down',
      'port 81',
    ],
    [
      'a webhook with no Service',
      [...WEB, webhook('web')],
      'BackendMissing Service/web',
      'down',
      'does not exist',
    ],
    [
      'an optional webhook with no port',
      [...WEB, service(), webhook('web', 'Ignore', 443)],
      'BackendPortMissing ValidatingWebhookConfiguration/policy',
      'degraded',
      'port 443',
    ],
    [
      'a webhook with no Pod',
      [...app('web', { replicas: 0 }), service(), webhook('web')],
      'WebhookHasNoPods Service/web',
      'down',
      'is refused',
    ],
    [
      'an APIService that does not answer',
      [...WEB, service(), apiService('False')],
      'APIServiceUnavailable APIService/v1.example.com',
      'down',
      'no response',
    ],
    [
      'an APIService behind a wrong selector',
      [apiService('False'), ...WEB, selecting({ app: 'x' })],
      'SelectorMismatch Service/web',
      'down',
      'app=x',
    ],
  ])('%s', async (_, objects, verdict, impact, words) => {
    const result = await judged(objects);
    expect(verdictOf(result)).toBe(`failing ${verdict}`);
    expect(result.diagnosis).toMatchObject({
      impact,
      summary: expect.stringContaining(words),
      workload: expect.stringMatching(/^c:Deployment/),
      others: [],
    });
    expect(result.findings).toEqual([]);
  });

  it('fail only the slice of the workload that they are for', async () => {
    const { verdict } = await judged([...WEB, ...WORKER, selecting({ app: 'wbe' })]);
    const of = name => verdict('Kustomization/apps', { slice: [`c:Deployment/shop/${name}`] });
    expect([of('web'), of('worker')]).toEqual(['failing SelectorMismatch Service/web', 'healthy']);
  });

  it('are a warning at first, because the rest of the deploy may follow', async () => {
    const result = await judged([...WEB, edited(selecting({ app: 'web2' }), '10s')]);
    expect(verdictOf(result)).toBe('progressing SelectorMismatch Service/web');
  });

  it('know the targetPort of the last client-side apply, in a snapshot too', async () => {
    const applied = merge(sending({ targetPort: 8080 }), {
      metadata: { annotations: { token: 'hunter2' } },
    });
    const annotations = {
      'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(applied),
    };
    const patched = merge(sending({ targetPort: 9999 }), { metadata: { annotations } });
    const { kinds } = REGISTRY;
    const saved = redact(kinds, patched, toRecord({ name: 'c', kinds }, patched)!);
    expect(JSON.stringify(saved)).not.toContain('hunter2');
    for (const each of [patched, saved]) {
      expect((await judged([...WEB, each])).diagnosis?.summary).toContain('was 8080 before');
    }
  });

  it('follow a targetPort that was seen to change, until it fits again', async () => {
    const { fleet, sink, report } = await judged([...WEB, sending({ targetPort: 8080 })]);
    const after = async targetPort => {
      put(sink, [sending({ targetPort })]);
      await fleet.settle();
      return report('Kustomization/apps').diagnosis?.summary;
    };
    for (const wrong of [8081, 8081, 8082]) {
      expect(await after(wrong)).toContain('The targetPort was 8080 before.');
    }
    expect(await after('http')).toBeUndefined();
  });
});

describe('what may be a mistake is only a finding', () => {
  it.each<[string, any[], string]>([
    [
      'a number that is not declared',
      [...WEB, sending({ targetPort: 9999 })],
      'targetPort 9999, but the Pods of Deployment shop/web have only http (8080).',
    ],
    [
      'Pods that another Service reaches',
      [...WEB, service(), selecting({ app: 'wbe' }, 'admin')],
      'have app=web.',
    ],
    [
      'a leftover Service beside a worker that has no port',
      [...WEB, ...WORKER, service(), selecting({ app: 'cache' }, 'cache')],
      'asks for app=cache',
    ],
    [
      'a leftover Service, where all Pods are reached',
      [...WEB, service(), selecting({ app: 'cache' }, 'cache')],
      'asks for app=cache',
    ],
    [
      'UDP to a port that is only probed',
      [
        ...app('web', { ports: [], container: { readinessProbe: { tcpSocket: { port: 80 } } } }),
        sending({ protocol: 'UDP' }),
      ],
      'probe that port as TCP',
    ],
    ['a Service with nothing near it', [service()], 'asks for app=web.'],
  ])('%s', async (_, objects, words) => {
    expect(await judged(objects)).toMatchObject({
      status: 'healthy',
      findings: [expect.stringContaining(words)],
    });
  });
});

describe('what is meant raises nothing', () => {
  const renamed = [{ name: 'web', containerPort: 9090 }];
  const old = [pod('web-old-a', states.ready, podOf({ app: 'web' }, [HTTP]))];
  const starting = { state: states.unready('10s'), age: '10s' };
  const member = pod(
    'db-1',
    states.ready,
    merge(podOf({ cluster: 'db', role: 'primary' }, [HTTP]), ownedBy(DATABASE)),
  );

  it.each<[string, any[], any[]?]>([
    ['a Service that fits', [...WEB, service(), slice(false, true)]],
    ['no selector', [...WEB, selecting(undefined), slice()]],
    ['headless', [...WEB, service({ clusterIP: 'None', selector: { app: 'x' } })]],
    ['ExternalName', [...WEB, service({ type: 'ExternalName', selector: { app: 'x' } })]],
    [
      'a Service in an older snapshot',
      [...WEB, service({ ports: undefined, selector: { app: 'x' } })],
    ],
    ['scaled to zero', [...app('web', { replicas: 0 }), ...WORKER, service(), slice()]],
    ['a preview Service', [...WEB, selecting({ app: 'web', track: 'next' }, 'web-preview')]],
    ['a canary Service', [...WEB, selecting({ app: 'web', track: 'canary' }, 'web-b')]],
    [
      'a role that no member has now',
      [...app('web', { pod: withRole('leader') }), selecting({ app: 'web', role: 'follower' })],
    ],
    [
      'a role among an operator’s Pods',
      [DATABASE, member, selecting({ cluster: 'db', role: 'follower' }, 'db')],
    ],
    ['a hibernated database', [DATABASE, ...WORKER, selecting({ app: 'db' }, 'postgres')]],
    ['the Pods of another release', [...WORKER, service()], WEB],
    ['another release’s workload at zero', [...WORKER, service()], app('web', { replicas: 0 })],
    [
      'a port of an injected sidecar',
      [
        ...app('web', { pod: podOf({}, [{ name: 'proxy', containerPort: 1 }]) }),
        sending({ targetPort: 'proxy' }),
      ],
    ],
    [
      'a container that declares no port',
      [...app('web', { ports: [], before: [HTTP] }), sending({ targetPort: 8080 })],
    ],
    [
      'a port that is only probed',
      [
        ...app('web', { container: { livenessProbe: { grpc: { port: 9 } } } }),
        sending({ targetPort: 9 }),
      ],
    ],
    [
      'both protocols on one port',
      [...WEB, sending({ targetPort: 8080 }, { targetPort: 8080, protocol: 'UDP' })],
    ],
    [
      'a Service for each protocol',
      [...WEB, service(), service({ ports: [{ port: 8080, protocol: 'UDP' }] }, 'quic')],
    ],
    [
      'StatsD, declared with no protocol',
      [
        ...app('web', { ports: [{ containerPort: 8125 }] }),
        sending({ port: 8125, protocol: 'UDP' }),
      ],
    ],
    [
      'a proxy in front of the workload of its name',
      [
        ...WEB,
        ...WORKER,
        service({}, 'origin'),
        service({ selector: { app: 'worker' }, ports: [{ port: 8080 }] }),
      ],
    ],
    ['an action of an AWS load balancer', [ingress([['redirect', { name: 'use-annotation' }]])]],
    [
      'ingress-nginx with the targetPort',
      [...WEB, sending({ targetPort: 8080 }), ingress([['web', { number: 8080 }]], 'nginx')],
    ],
    [
      'an Ingress to an ExternalName',
      [service({ type: 'ExternalName', selector: undefined }), ingress([['web', { number: 443 }]])],
    ],
    [
      'route backends that are unused or no Services',
      [route({ name: 'a', weight: 0 }, { name: 'b', group: 'example.com', kind: 'Bucket' })],
    ],
    [
      'an optional webhook at zero',
      [...app('web', { replicas: 0 }), service(), webhook('web', 'Ignore')],
    ],
    [
      'a webhook and an APIService that answer',
      [...WEB, service(), webhook('web'), apiService('True')],
    ],
  ])('%s', async (_, objects, others = []) => {
    expect(await judged(objects, others)).toMatchObject({ status: 'healthy', findings: [] });
  });

  it.each<[string, any[]]>([
    [
      'a slow start',
      [...app('web', starting), service(), slice(false), webhook('web'), apiService('False')],
    ],
    [
      'a rollout that renames the port',
      [...app('web', { ...starting, ports: renamed, old }), sending({ targetPort: 'web' })],
    ],
    [
      'a rollout that changes a label',
      [
        ...app('web', { ...starting, labels: { app: 'web2' }, old }),
        selecting({ app: 'web2' }),
        slice(false),
      ],
    ],
    [
      'a leader that is not elected yet',
      [
        ...owner('apps/v1', 'StatefulSet', 'web', [
          pod('web-0', starting.state, { age: '10s', ...podOf({ app: 'web' }, [HTTP]) }),
        ]),
        selecting({ app: 'web', role: 'leader' }),
      ],
    ],
  ])('%s is ordinary progress', async (_, objects) => {
    const { status, diagnosis, findings } = await judged(objects);
    expect([status, diagnosis?.others, findings]).toEqual(['progressing', [], []]);
    expect(diagnosis?.chain.at(-1)).toMatch(/^c:(Pod|Deployment|StatefulSet)/);
  });
});

describe('in a dump with a Helm release that has only its annotations', () => {
  const annotations = {
    'meta.helm.sh/release-name': 'web',
    'meta.helm.sh/release-namespace': 'shop',
  };
  const endpoints = subsets => object('v1', 'Endpoints', 'web', { subsets });
  const withoutReplicaSets = WEB.filter(({ kind }) => kind !== 'ReplicaSet');

  it.each<[string, any[], string]>([
    ['no endpoints of either kind', [...WEB, service()], 'healthy'],
    ['Endpoints with an address', [...WEB, service(), endpoints([{ addresses: [{}] }])], 'healthy'],
    [
      'Endpoints with none',
      [...WEB, service(), endpoints([{ notReadyAddresses: [{}] }])],
      'failing NoReadyEndpoints Service/web',
    ],
    [
      'no ReplicaSets',
      [...withoutReplicaSets, selecting({ app: 'x' })],
      'failing SelectorMismatch Service/web',
    ],
    [
      'Pods left out that the endpoints show',
      [...WEB, selecting({ app: 'x' }), slice(true)],
      'healthy',
    ],
    ['no Services', [...WEB, ingress([['web', { number: 80 }]])], 'healthy'],
  ])('%s', async (_, objects, verdict) => {
    const fleet = newFleet();
    const sink = fleet.addCluster({ name: 'c', frozenAt: NOW });
    for (const raw of objects) {
      const record = toRecord(
        sink,
        isApplied(raw) ? merge(raw, { metadata: { annotations } }) : raw,
      )!;
      sink.cover({ group: record.group, kind: record.kind, state: 'current' });
      sink.put(record);
    }
    sink.setConnection('connected');
    sink.markSynced();
    await fleet.settle();
    expect(verdictOf(fleet.report('c:Helm/shop/web'))).toBe(verdict);
  });
});

it('needs no permission for EndpointSlices or APIServices', async () => {
  const { fleet, sink, report } = await judged([
    ...WEB,
    service(),
    slice(false),
    apiService('False'),
  ]);
  sink.cover({ group: 'discovery.k8s.io', kind: 'EndpointSlice', state: 'forbidden' });
  sink.cover({ group: 'apiregistration.k8s.io', kind: 'APIService', state: 'forbidden' });
  await fleet.settle();
  expect(report('Kustomization/apps')).toMatchObject({
    status: 'healthy',
    notChecked: ['APIService'],
  });
});

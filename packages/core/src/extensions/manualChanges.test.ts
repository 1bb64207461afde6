import { judge, put, REGISTRY } from '../__testUtils__/judge';
import {
  application,
  fluxCondition,
  fluxStatus,
  gitRepository,
  helmRecord,
  helmRelease,
  kustomization,
  ofHelmRelease,
  OUT_OF_SYNC,
  resource,
} from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import {
  clusterObject,
  deployment,
  merge,
  object,
  ownedBy,
  pod,
  template,
  warning,
} from '../__testUtils__/workloads';
import { redact } from '../inputs/snapshot/redact';
import { toRecord } from '../kinds/toRecord';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const REPLICAS = { 'f:replicas': {} };
const SELECTOR = { 'f:selector': {} };
const IMAGE = {
  'f:template': { 'f:spec': { 'f:containers': { 'k:{"name":"app"}': { 'f:image': {} } } } },
};
const wrote = (manager, fields, since?, rest = {}) =>
  merge(
    { manager, operation: 'Update', time: since && ago(since), fieldsV1: { 'f:spec': fields } },
    rest,
  );
const statusWritten = since =>
  wrote('kube-controller-manager', {}, since, { subresource: 'status' });
const DEPLOYED = wrote('helm', SELECTOR, '1h');
const scaledBy = (client = 'kubectl') => [
  wrote(client, REPLICAS, undefined, { subresource: 'scale' }),
  DEPLOYED,
  statusWritten('5m'),
];

const web = (replicas, managedFields: any[] = [], rest = {}) =>
  deployment(
    'web',
    Array.from({ length: replicas }, (_, at) => pod(`web-new-${at}`)),
    merge(ofHelmRelease('web'), { metadata: { managedFields }, spec: { replicas } }, rest),
  );
const withImage = (...managedFields) =>
  web(1, managedFields, { spec: { template: template('shop/web:hotfix') } });
const declared = web(1);
const withoutReplicas = [merge(declared[0], { spec: { replicas: undefined } })];
// As the API server leaves it after `kubectl scale --replicas=0`.
const ownerless = [DEPLOYED, statusWritten('5m')];
const zero = web(0, ownerless);
const three = web(3, scaledBy());
const hotfix = withImage(DEPLOYED, wrote('kubectl-set', IMAGE, '5m'));

const helm = (live, chart = declared) => [helmRecord('web', 1, 'deployed', chart), ...live];
const flux = (live, ...rest) => [kustomization('web', live, ...rest), gitRepository(), ...live];
const fluxHelm = (live, ...rest) => [...helmRelease('web', live, ...rest), ...live];
const argo = (live, ...rest) => [
  application(
    'web',
    live,
    {
      status: {
        sync: { status: 'OutOfSync' },
        resources: [resource(live[0], { status: 'OutOfSync' })],
      },
    },
    { spec: { syncPolicy: undefined } },
    ...rest,
  ),
  ...live,
];
const ranAt = since => ({
  status: {
    history: [
      {
        lastReconciledStatus: 'ReconciliationSucceeded',
        lastReconciled: ago(since),
        firstReconciled: ago(since),
      },
    ],
  },
});

async function reportOn(objects) {
  const { fleet } = await judge(objects);
  return fleet.report([...fleet.refs()][0])!;
}

const asSnapshot = objects =>
  objects.map(raw =>
    redact(REGISTRY.kinds, raw, toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw)!),
  );

/** The reasons that this file is about, which must be the same in a snapshot. */
async function reasonsOf(objects) {
  const [live, saved] = await Promise.all(
    [objects, asSnapshot(objects)].map(async each => {
      const { diagnosis } = await reportOn(each);
      const found = diagnosis ? [diagnosis, ...diagnosis.others].map(({ reason }) => reason) : [];
      return found.filter(reason => /ByHand|DriftDetected/.test(reason));
    }),
  );
  expect(saved).toEqual(live);
  return live;
}

describe.each([
  ['Helm', helm],
  ['Helm without its records', live => live],
  ['a Kustomization', flux],
  ['a HelmRelease', fluxHelm],
  ['Argo CD', argo],
])('a change by hand under %s', (_, release) => {
  it.each([
    [
      zero,
      'failing',
      'ScaledToZeroByHand',
      'down',
      /scaled to zero replicas outside (Helm|Flux|Argo CD), as "kubectl scale" does/,
    ],
    [
      web(0, [DEPLOYED, wrote('kubectl-edit', REPLICAS, '5m')]),
      'failing',
      'ScaledToZeroByHand',
      'down',
      /scaled to zero replicas by hand, with kubectl-edit at/,
    ],
    [
      web(3, scaledBy('k9s')),
      'outdated',
      'ScaledByHand',
      'deploy-only',
      /scaled to 3 replicas by hand, with k9s\.$/,
    ],
    [
      hotfix,
      'outdated',
      'ImageChangedByHand',
      'deploy-only',
      /container app .* shop\/web:hotfix by hand, with kubectl-set at .*11:55/,
    ],
  ])('is named, in a snapshot too: %#', async (live, status, reason, impact, summary) => {
    for (const objects of [release(live), asSnapshot(release(live))]) {
      expect(await reportOn(objects)).toMatchObject({
        status,
        diagnosis: { reason, impact, summary: expect.stringMatching(summary) },
      });
    }
  });
});

describe('nothing is raised', () => {
  const autoscaler = kind =>
    object(kind === 'ScaledObject' ? 'keda.sh/v1alpha1' : 'autoscaling/v2', kind, 'web');
  const lastApplied = (spec, manager) =>
    web(
      0,
      [
        ...ownerless,
        { manager, fieldsV1: { 'f:metadata': { 'f:annotations': { [`f:${LAST_APPLIED}`]: {} } } } },
      ],
      { metadata: { annotations: { [LAST_APPLIED]: JSON.stringify({ spec }) } } },
    );
  const ignoring = rule => ({
    spec: { ignoreDifferences: [{ group: 'apps', kind: 'Deployment', ...rule }] },
  });

  it.each([
    ['without managedFields', helm(web(0))],
    ['where the tool set the zero', web(0, [wrote('helm', { ...SELECTOR, ...REPLICAS }, '1h')])],
    ['where nobody owns another number', helm(web(3, ownerless))],
    ['where another release has a ScaledObject', [...helm(zero), autoscaler('ScaledObject')]],
    [
      'where KEDA’s objects cannot be read',
      [
        ...helm(zero),
        clusterObject(
          'apiextensions.k8s.io/v1',
          'CustomResourceDefinition',
          'scaledobjects.keda.sh',
        ),
      ],
    ],
    [
      'where a dump shows only KEDA’s operator',
      [
        ...zero,
        ...deployment('keda', undefined, { metadata: { labels: { app: 'keda-operator' } } }),
      ],
    ],
    [
      'by a downscaler',
      web(0, ownerless, { metadata: { annotations: { 'downscaler/original-replicas': '2' } } }),
    ],
    [
      'by a scheduled autoscaler',
      helm(zero, [...declared, autoscaler('CronHorizontalPodAutoscaler')]),
    ],
    ['by the workload’s operator', helm(web(0, ownerless, ownedBy(autoscaler('Sleeper'))))],
    ['where the chart says zero too', helm(zero, zero)],
    [
      'where managedFields lack the creator',
      web(0, [wrote('helm', IMAGE, '1h'), statusWritten('5m')]),
    ],
    ['where managedFields list no fields', web(0, [{ manager: 'helm', time: ago('1h') }])],
    ['by Sablier', helm(web(0, ownerless, { metadata: { labels: { 'sablier.enable': 'true' } } }))],
    ['by an autoscaler', helm(web(3, scaledBy('kube-controller-manager')))],
    ['by an unknown manager', helm(web(0, scaledBy('kubectl_lookalike')))],
    [
      'by a restart',
      helm(
        web(1, [DEPLOYED, wrote('kubectl-rollout', { 'f:template': { 'f:metadata': {} } }, '5m')]),
      ),
    ],
    [
      'where the tool owns the field too',
      flux(web(0, [...scaledBy(), wrote('kustomize-controller', REPLICAS, '1h')])),
    ],
    [
      'where kubectl created the workload',
      web(1, [wrote('kubectl-client-side-apply', { ...SELECTOR, ...REPLICAS, ...IMAGE }, '5m')]),
    ],
    [
      'where the value is the chart’s again',
      helm(web(1, [...scaledBy(), wrote('kubectl-set', IMAGE, '5m')])),
    ],
    ['where the chart sets no replicas', helm(zero, withoutReplicas)],
    [
      'where a later deploy left the field alone',
      withImage(DEPLOYED, wrote('kubectl-set', IMAGE, '2h')),
    ],
    [
      'while Helm is deploying',
      [helmRecord('web', 2, 'pending-upgrade', declared, { age: '1m' }), ...helm(zero)],
    ],
    [
      'where the release has an HPA',
      helm(three, [...declared, autoscaler('HorizontalPodAutoscaler')]),
    ],
    ['where KEDA scales up again', helm(zero, [...declared, autoscaler('ScaledObject')])],
    ['where Flux has run since', flux(zero, ranAt('1m'))],
    [
      'where Flux skips the object',
      flux(
        web(0, scaledBy(), {
          metadata: { annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' } },
        }),
      ),
    ],
    [
      'where drift detection ignores the field',
      fluxHelm(zero, { spec: { driftDetection: { ignore: [{ paths: ['/spec/replicas'] }] } } }),
    ],
    ['where Argo CD finds no difference', [application('web', zero), ...zero]],
    [
      'where Argo CD is about to sync a commit',
      argo(zero, OUT_OF_SYNC, { spec: { syncPolicy: { automated: {} } } }),
    ],
    [
      'where Argo CD ignores the replicas',
      argo(zero, ignoring({ jsonPointers: ['/spec/replicas'] })),
    ],
    [
      'where Argo CD ignores the image',
      argo(hotfix, ignoring({ jqPathExpressions: ['.spec.template.spec.containers[].image'] })),
    ],
    ['where Argo CD applied no replicas', argo(lastApplied({}, 'argocd-controller'))],
  ])('%s', async (_, objects) => {
    expect(await reasonsOf(objects)).toEqual([]);
  });

  it.each([
    [
      'an HPA does not scale up from zero',
      helm(zero, [...declared, autoscaler('HorizontalPodAutoscaler')]),
    ],
    [
      'another workload’s replicas are ignored',
      argo(zero, ignoring({ name: 'api', jsonPointers: ['/spec/replicas'] })),
    ],
    [
      'another field is ignored',
      argo(zero, ignoring({ jsonPointers: ['/spec/template/metadata'] })),
    ],
    ['Argo CD applied replicas', argo(lastApplied({ replicas: 1 }, 'argocd-controller'))],
    ['a person applied no replicas', argo(lastApplied({}, 'kubectl-client-side-apply'))],
  ])('unless %s', async (_, objects) => {
    expect(await reasonsOf(objects)).toEqual(['ScaledToZeroByHand']);
  });

  it('when a Pod restarts after Flux has left the replicas alone', async () => {
    const { fleet, sink, verdict } = await judge(flux(three, ranAt('1m')));
    put(sink, web(3, [...scaledBy(), statusWritten('1s')]));
    await fleet.settle();
    expect(verdict('Kustomization/web')).toBe('healthy');
  });

  it('by any other zero, which gets the note of ScaledToZero', async () => {
    expect(await reportOn(helm(web(0)))).toMatchObject({
      status: 'healthy',
      notes: ['Deployment shop/web is scaled to zero.'],
    });
  });
});

describe('Flux’s drift detection', () => {
  const message = (version = 1) =>
    `Cluster state of release shop/web.v${version} has drifted from the desired state:\nDeployment/shop/web changed (0 additions, 1 changes, 0 removals)`;
  const release = (mode, ...rest) =>
    fluxHelm(declared, { spec: { driftDetection: { mode } } }, ...rest);
  const drifted = (status, since?) =>
    fluxStatus(
      fluxCondition('Ready', 'True'),
      fluxCondition('Drifted', status, 'DriftDetected', message(), since),
    );
  const withEvent = (objects, since, version?) => [
    ...objects,
    warning(objects[0], 'DriftDetected', message(version), since),
  ];

  it.each([
    ['the condition', release('warn', drifted('True'))],
    ['a correction that fails', release('enabled', drifted('True'))],
    ['the event', withEvent(release('warn'), '30s')],
  ])('counts by %s', async (_, objects) => {
    expect(await reasonsOf(objects)).toEqual(['DriftDetected']);
  });

  it.each([
    ['while it is corrected', release('enabled', drifted('True', '1s'))],
    ['once it was corrected', withEvent(release('enabled'), '30s')],
    ['once the condition is false', withEvent(release('warn', drifted('False')), '30s')],
    ['once the event is not repeated', withEvent(release('warn'), '10m')],
    ['for another Helm revision', withEvent(release('warn'), '30s', 2)],
    ['once it is turned off', release(undefined, drifted('True'))],
  ])('does not count %s', async (_, objects) => {
    expect(await reasonsOf(objects)).toEqual([]);
  });
});

import { judge } from '../__testUtils__/judge';
import {
  application,
  gitRepository,
  helmRelease,
  kustomization,
  notReady,
  OUT_OF_SYNC,
} from '../__testUtils__/releases';
import { clusterObject } from '../__testUtils__/workloads';

const API = 'monitoring.example.com/v1';
const NOT_FOUND = `${API}: the server could not find the requested resource`;
const DISCOVERY = 'unable to retrieve the complete list of server APIs';
const NO_MATCH = `no matches for kind "Probe" in version "${API}"`;
const crd = clusterObject(
  'apiextensions.k8s.io/v1',
  'CustomResourceDefinition',
  'probes.monitoring.example.com',
  {
    spec: {
      group: 'monitoring.example.com',
      names: { kind: 'Probe' },
      versions: [{ name: 'v1', served: true }],
    },
  },
);

const flux = (error, rest = {}) => [
  gitRepository(),
  kustomization(
    'web',
    [],
    notReady('ReconciliationFailed', `Probe/shop/web dry-run failed: ${error}`),
    rest,
  ),
];
const argocd = (message, rest = {}) => {
  const probe = { group: 'monitoring.example.com', kind: 'Probe', namespace: 'shop', name: 'web' };
  const syncResult = { resources: [{ ...probe, status: 'SyncFailed', message }] };
  return [
    application(
      'web',
      [],
      OUT_OF_SYNC,
      { status: { operationState: { phase: 'Failed', syncResult } } },
      rest,
    ),
  ];
};
const helm = error =>
  helmRelease('web', [], notReady('InstallFailed', `Helm install failed: ${error}`));

async function outcome(objects) {
  const { fleet, findings } = await judge(objects);
  const [ref] = fleet.refs();
  const { status, diagnosis } = fleet.report(ref)!;
  return { status, ...diagnosis, missing: findings('missing-crd').map(({ message }) => message) };
}

describe('a kind that is not served', () => {
  it('is told apart from one whose CRD came after the sync failed', async () => {
    expect(await outcome([...argocd(NO_MATCH), crd])).toMatchObject({ reason: 'CrdCameLater' });
  });

  it.each([
    NO_MATCH,
    'no matches for kind "Probe" in group "monitoring.example.com"',
    `no matches for kind "Probe" in versions ["${API}" "${API}beta1"]`,
    `failed to get API group resources: ${DISCOVERY}: ${NOT_FOUND}`,
    `failed to get restmapping: ${DISCOVERY}: ${API}: no matches for ${API}, Resource=`,
    'failed to get restmapping: failed to find API group "monitoring.example.com"',
    `failed to discover server resources for group version ${NOT_FOUND}`,
  ])('is read from: %s', async error => {
    for (const objects of [flux(error), argocd(error)]) {
      expect(await outcome(objects)).toMatchObject({
        reason: 'MissingCrd',
        missing: [expect.stringContaining('does not serve Probe in monitoring.example.com')],
      });
    }
  });

  it('is named by its API where the error has no kind', async () => {
    expect(await outcome(helm(`unable to recognize "": ${DISCOVERY}: ${NOT_FOUND}`))).toMatchObject(
      {
        summary: expect.stringContaining(`the cluster has no API ${API}.`),
        missing: [expect.stringContaining(`does not serve ${API},`)],
      },
    );
  });

  it('is over once its CRD has come', async () => {
    expect(await outcome([...flux(`${DISCOVERY}: ${NOT_FOUND}`), crd])).toMatchObject({
      status: 'progressing',
      missing: [],
    });
  });

  it.each([
    ['Flux', flux(NO_MATCH, { spec: { kubeConfig: { secretRef: { name: 'edge' } } } })],
    ['Argo CD', argocd(NO_MATCH, { spec: { destination: { name: 'edge' } } })],
  ])('in another cluster is not excused by a CRD where %s runs', async (_, objects) => {
    expect(await outcome([...objects, crd])).toMatchObject({
      status: 'failing',
      reason: 'MissingCrd',
    });
  });
});

it.each([
  [
    'ApiUnavailable',
    helm(
      `${DISCOVERY}: metrics.k8s.io/v1beta1: the server is currently unable to handle the request`,
    ),
  ],
  ['ApiUnavailable', flux(`${DISCOVERY}: ${API}: stale GroupVersion discovery: ${API}`)],
  [
    'ApplyRefused',
    argocd('failed to discover server resources for group version apps/v1: Unauthorized'),
  ],
])('discovery that fails otherwise is %s, and no missing CRD', async (reason, objects) => {
  expect(await outcome(objects)).toMatchObject({ status: 'failing', reason, missing: [] });
});

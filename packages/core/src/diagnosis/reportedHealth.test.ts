import { judge } from '../__testUtils__/judge';
import * as releases from '../__testUtils__/releases';
import { ago } from '../__testUtils__/time';
import { condition, deployment, object } from '../__testUtils__/workloads';

const { application, gitRepository, kustomization, notReady, resource } = releases;

const widget = (status?) => object('example.com/v1', 'Widget', 'blue', { status });
const MUTE = widget({ shards: 0 });
const READY = widget({ conditions: [condition('Ready', 'True')] });
const AUTOSCALER = object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web', {});
const INGRESS = object('networking.k8s.io/v1', 'Ingress', 'web', {});
const lua = data => object('v1', 'ConfigMap', 'argocd-cm', { data });
const CHECK = lua({ 'resource.customizations.health.example.com_Widget': 'return {}' });
const WILDCARD = lua({ 'resource.customizations': '"*.com/*":\n  health.lua: return {}' });

async function argoSays(status, applied, others: object[] = [], ...changes) {
  const objects = [...deployment('web'), ...applied];
  const health = { status: { health: { status, lastTransitionTime: ago('1h') } } };
  return judge([application('web', objects, health, ...changes), ...objects, ...others]);
}

describe('Argo CD’s verdict', () => {
  it.each([
    ['a status that tells nothing', [MUTE], []],
    ['the same beside objects that could explain it', [MUTE, AUTOSCALER, INGRESS], []],
    ['no status', [widget()], []],
    ['no status but a Lua check', [widget(), AUTOSCALER, INGRESS], [CHECK]],
    ['a Lua check that disagrees with Ready', [READY], [CHECK]],
    ['a Lua check for a pattern of kinds', [READY], [WILDCARD]],
  ])('stands over %s', async (_, applied, others) => {
    const [waiting, degraded] = [
      await argoSays('Progressing', applied, others),
      await argoSays('Degraded', applied, others),
    ];
    expect(waiting.verdict('Application/web')).toBe('progressing ReportedProgressing Widget/blue');
    expect(waiting.report('Application/web').workloads).toBe('unready');
    expect(degraded.verdict('Application/web')).toBe('failing ReportedDegraded Widget/blue');
  });

  it.each([
    ['Degraded', [READY], 'none shows a fault'],
    ['Degraded', [widget({ phase: 'Running' })], 'none shows a fault'],
    ['Degraded', [widget(), AUTOSCALER], 'HorizontalPodAutoscaler shop/web'],
    ['Progressing', [widget(), INGRESS], 'Ingress shop/web'],
  ])('%s is overruled, with a note', async (health, applied, why) => {
    expect((await argoSays(health, applied)).report('Application/web')).toMatchObject({
      status: 'healthy',
      notes: [expect.stringContaining(why)],
    });
  });

  it.each([
    ['failing', 'a Lua check', [MUTE], [CHECK]],
    ['progressing', 'a Lua check beside an autoscaler', [MUTE, AUTOSCALER], [CHECK]],
    ['progressing', 'a status that tells nothing', [MUTE], []],
  ])('is %s just after it turned Degraded over %s', async (status, _, applied, others) => {
    const fresh = { status: { health: { lastTransitionTime: ago('1s') } } };
    const { report } = await argoSays('Degraded', applied, others, fresh);
    expect(report('Application/web').status).toBe(status);
  });

  it('is not about an object that Argo CD itself calls Healthy', async () => {
    const resources = [
      resource(MUTE, { health: { status: 'Healthy' } }),
      resource(AUTOSCALER, { health: { status: 'Degraded' } }),
    ];
    const { verdict } = await argoSays('Degraded', [MUTE], [CHECK], { status: { resources } });
    expect(verdict('Application/web')).toBe('healthy');
  });

  it('is awaited just after a sync', async () => {
    const operationState = { phase: 'Succeeded', finishedAt: ago('1s') };
    const { report } = await argoSays('Healthy', [MUTE], [CHECK], releases.OUT_OF_SYNC, {
      status: { operationState },
    });
    expect(report('Application/web').workloads).toBe('unready');
  });

  it.each([
    ['Missing', undefined, {}],
    ['Healthy', { status: 'Missing' }, {}],
    ['Missing', undefined, releases.OUT_OF_SYNC],
  ])(
    'names what is Missing in a cluster that is not watched: %s, %j, %j',
    async (status, health, change) => {
      const resources = [resource(deployment('api')[0], { status: 'OutOfSync', health })];
      const app = {
        spec: { destination: { name: 'edge' } },
        status: { resources, sync: { status: 'OutOfSync' } },
      };
      const { report } = await argoSays(status, [], [], app, change);
      expect(JSON.stringify(report('Application/web').diagnosis)).toMatch(
        /(find|lists) Deployment shop\/api/,
      );
    },
  );
});

describe('Flux’s failed health check', () => {
  const failed = notReady(
    'HealthCheckFailed',
    "timeout waiting for: [Widget/shop/blue status: 'InProgress']",
    '10m',
  );
  const recovered = widget({ conditions: [condition('Ready', 'True', 'Ok', '', '1m')] });
  const healthCheckExprs = [
    { apiVersion: 'example.com/v1', kind: 'Widget', current: 'status.shards > 0' },
  ];

  it.each([
    ['a status that tells nothing', MUTE, {}, 'failing'],
    ['healthCheckExprs that disagree with Ready', recovered, { healthCheckExprs }, 'failing'],
    ['an object that has become Ready since', recovered, {}, 'progressing'],
  ])('over %s', async (_, applied, spec, status) => {
    const release = kustomization('apps', [applied], failed, { spec: { wait: true, ...spec } });
    const { report } = await judge([gitRepository(), release, applied]);
    expect(report('Kustomization/apps').status).toBe(status);
  });
});

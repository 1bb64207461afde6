// Services under the gate, with the real EndpointSlice controller. The tests mostly wait, so they run side by side.
import { type Cluster, createChart, expectExit, startCluster, startGitops } from './harness';
import { writeFiles } from './harness/repository';

const SERVICE = `apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: { app: {{ .Values.selects | default "web" }} }
  ports:
    - { port: 80, targetPort: {{ .Values.targetPort | default "http" }} }
`;

let cluster: Cluster;
let chart: string;

beforeAll(async () => {
  cluster = await startCluster();
  chart = createChart();
  writeFiles(chart, { 'templates/service.yaml': SERVICE });
});

const upgrade = (namespace: string, value: string) => [
  'upgrade',
  '--install',
  'web',
  chart,
  '-n',
  namespace,
  '--create-namespace',
  `--set=${value}`,
];

const gated = (namespace: string, value: string, ...flags: string[]) =>
  startGitops(
    ['wait', `Helm/${namespace}/web`, ...flags, '--', 'helm', ...upgrade(namespace, value)],
    {
      env: cluster.env,
    },
  );

const install = (namespace: string) =>
  cluster.helm([...upgrade(namespace, 'replicas=1'), '--wait']);

async function readyEndpoints(namespace: string) {
  const slices = await cluster.api.list('EndpointSlice', { namespace });
  return slices.flatMap(slice => slice.endpoints ?? []).filter(each => each.conditions.ready)
    .length;
}

test.concurrent.each([
  [
    'selector',
    'selects=wbe',
    'it asks for app=wbe, but the Pods of Deployment selector/web have app=web',
  ],
  ['port-name', 'targetPort=htp', 'targetPort "htp", but no container port has that name'],
  ['port-number', 'targetPort=8081', 'The targetPort was "http" before'],
])('a wrong %s fails the gate within a minute', async (namespace, value, words) => {
  await install(namespace);

  // At its timeout the gate exits with another code.
  const { stdout } = await expectExit(await gated(namespace, value, '--timeout=1m', '--json'), 1);

  expect(JSON.parse(stdout).diagnosis).toMatchObject({
    summary: expect.stringContaining(words),
    impact: 'down',
    workload: `Deployment/${namespace}/web`,
  });
});

test.concurrent.each([
  ['rolling-update', 'image=shop/web:2-slow-5', true, 1],
  ['scale-to-zero', 'replicas=0', true, 0],
  ['slow-start', 'image=shop/web:1-slow-35', false, 1],
])('a %s raises nothing', async (namespace, value, isUpgrade, endpoints) => {
  if (isUpgrade) await install(namespace);

  const { stdout, stderr } = await expectExit(await gated(namespace, value), 0);

  expect(stdout + stderr).not.toContain(`Service ${namespace}/web`);
  expect(await readyEndpoints(namespace)).toBe(endpoints);
});

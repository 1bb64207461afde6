import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import yaml from 'js-yaml';
import { REGISTRY } from '../../__testUtils__/judge';
import { toRecord } from '../../kinds/toRecord';
import { redact } from './redact';

const CASES = path.resolve(__dirname, '../../../../../testdata/cases');
const PLANTED = 'canary-must-never-be-shown';

const objectsOf = (file: string): any[] =>
  (yaml.load(fs.readFileSync(path.join(CASES, file), 'utf8'), { schema: yaml.CORE_SCHEMA }) as any)
    .items;
const redacted = (raw: any): any =>
  JSON.parse(
    JSON.stringify(
      redact(REGISTRY.kinds, raw, toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw)!),
    ),
  );
const withoutDigests = (raw: any) =>
  JSON.stringify(toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw), (key, value) => {
    if (key === 'fields') return [value[0], value[1].replace(/^.*\t.+$/gm, '')];
    return key === 'digest' ? undefined : value;
  });
const unpacked = (secret: any) =>
  gunzipSync(
    Buffer.from(Buffer.from(secret.data.release, 'base64').toString(), 'base64'),
  ).toString();

describe('an object in a snapshot', () => {
  it('trims to the same record as the original, for every object of every case', () => {
    const objects = fs
      .readdirSync(CASES, { recursive: true, encoding: 'utf8' })
      .filter(file => file.endsWith('cluster.yaml'))
      .flatMap(objectsOf)
      .filter(raw => toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw));
    expect(objects.length).toBeGreaterThan(1000);
    for (const raw of objects) expect(withoutDigests(redacted(raw))).toBe(withoutDigests(raw));
  }, 60_000);

  const container = {
    name: 'app',
    image: 'shop/auth:1.2',
    command: ['sh', '-c', PLANTED],
    args: [PLANTED, '--feature-gates=WorkloadToken=true'],
    env: [{ name: 'A', value: PLANTED }],
    readinessProbe: { httpGet: { httpHeaders: [{ name: 'X-Key', value: PLANTED }] } },
  };
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': PLANTED };
  const template = { metadata: { annotations }, spec: { containers: [container] } };
  const url = `https://bot:${PLANTED}@git.example.com/shop`;
  const source = { repoURL: url, helm: { values: PLANTED, parameters: [{ value: PLANTED }] } };
  const conditions = [{ type: 'Ready', status: 'False', message: `login: password=${PLANTED}` }];

  it.each<[string, string, object]>([
    ['v1', 'Pod', { spec: template.spec }],
    ['apps/v1', 'Deployment', { spec: { template } }],
    ['apps/v1', 'ControllerRevision', { data: { spec: { template } } }],
    ['batch/v1', 'CronJob', { spec: { jobTemplate: { spec: { template } } } }],
    ['v1', 'ConfigMap', { data: { 'dex.config': PLANTED } }],
    ['v1', 'Event', { type: 'Warning', message: `cannot clone ${url}` }],
    ['helm.toolkit.fluxcd.io/v2', 'HelmRelease', { spec: { values: { a: PLANTED } } }],
    [
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      { spec: { postBuild: { substitute: { A: PLANTED } } } },
    ],
    ['source.toolkit.fluxcd.io/v1', 'GitRepository', { spec: { url }, status: { conditions } }],
    [
      'argoproj.io/v1alpha1',
      'Application',
      { spec: { source }, status: { history: [{ source }] } },
    ],
    [
      'example.com/v1',
      'Database',
      { spec: { a: PLANTED }, status: { phase: 'Up', dsn: PLANTED, conditions } },
    ],
  ])('has lost the secrets of a %s %s, and nothing that is used', (apiVersion, kind, body) => {
    const metadata = { name: 'argocd-cm', namespace: 'shop', annotations };
    const raw = { apiVersion, kind, metadata, ...body };
    expect(JSON.stringify(redacted(raw))).not.toContain(PLANTED);
    expect(withoutDigests(redacted(raw))).toBe(withoutDigests(raw));
  });

  it("has lost the values and manifests within Helm's records", () => {
    const secrets = objectsOf('helm/healthy-three-revisions/cluster.yaml').filter(
      raw => raw.type === 'helm.sh/release.v1',
    );
    expect(secrets.map(unpacked).join()).toContain(PLANTED);
    const [newest, ...others] = secrets.map(redacted).filter(secret => secret.data);
    expect(others).toEqual([]);
    expect(unpacked(newest)).toContain('kind: Deployment');
    expect(unpacked(newest)).not.toMatch(
      new RegExp(`${PLANTED}|"config"|env:|args:|ports:|data: *\\\\n  [^n]`),
    );
  });
});

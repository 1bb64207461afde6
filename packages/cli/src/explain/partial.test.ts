import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import yaml from 'js-yaml';
import { runCli } from '../__testUtils__/runCli';

const CASES = path.resolve(__dirname, '../../../../testdata/cases');

jest.setTimeout(30_000);

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-partial-'));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

function objectsOf(name: string): any[] {
  const text = fs.readFileSync(path.join(CASES, name, 'cluster.yaml'), 'utf8');
  return (yaml.load(text, { schema: yaml.CORE_SCHEMA }) as any).items;
}

const asList = items => yaml.dump({ apiVersion: 'v1', items, kind: 'List' });

async function explain(files: Record<string, string>) {
  const folder = fs.mkdtempSync(path.join(scratch, 'dump-'));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const { code, stdout, stderr } = await runCli(
    'explain',
    folder,
    '--json',
    '--now',
    '2030-01-01T00:00Z',
  );
  expect(code).toBe(0);
  const { releases, findings, clusters } = JSON.parse(stdout);
  return {
    releases,
    statuses: releases.map(({ status }) => status),
    rules: findings.map(({ rule }) => rule),
    skipped: clusters[0].skipped,
    stderr,
  };
}

describe('an object that is not in a dump', () => {
  const objects = objectsOf('flux/ready-but-crash-looping');
  const deployment = objects.find(({ kind }) => kind === 'Deployment');
  const { namespace } = deployment.metadata;
  const others = objects.filter(object => object !== deployment);

  it('is missing where the dump has the rest of its namespace', async () => {
    const { releases } = await explain({ 'a.yaml': asList(others) });
    expect(releases[0]).toMatchObject({
      status: 'failing',
      diagnosis: { reason: 'ObjectMissing' },
    });
  });

  it.each([
    [
      `The dump has nothing from namespace ${namespace}`,
      objects.map(object =>
        object.metadata.namespace === namespace
          ? { ...object, metadata: { ...object.metadata, namespace: 'elsewhere' } }
          : object,
      ),
      '',
    ],
    ['could not be read', others, yaml.dump(deployment).replace(/^kind:/m, '\tkind:')],
    ['could not be read', others, yaml.dump({ ...deployment, kind: 'deployment' })],
  ])('is unknown where: %s (%#)', async (why, items, more) => {
    const { releases } = await explain({ 'a.yaml': asList(items), 'b.yaml': more });
    expect(releases[0].status).toBe('unknown');
    expect(releases[0].diagnosis.summary).toContain(why);
  });

  it('is unknown where its Pods show that its kind was not dumped', async () => {
    const dumped = others.filter(({ kind }) => kind !== 'ReplicaSet');
    expect((await explain({ 'a.yaml': asList(dumped) })).statuses[0]).toBe('unknown');
  });

  it('is unknown where it is a Pod that its Deployment counts as available', async () => {
    const status = { ...deployment.status, availableReplicas: deployment.spec.replicas };
    const stranger = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', namespace: 'b' } };
    const dumped = [
      ...others.filter(({ kind }) => kind !== 'Pod'),
      { ...deployment, status },
      stranger,
    ];
    expect((await explain({ 'a.yaml': asList(dumped) })).statuses[0]).toBe('unknown');
  });

  it('is missing where Argo CD says so', async () => {
    const all = objectsOf('field/argo-healthy-but-cannot-render');
    const { status } = all.find(({ kind }) => kind === 'Application');
    status.conditions = [];
    const resource = status.resources.find(({ kind }) => kind === 'Deployment');
    Object.assign(resource, { namespace: 'gone', status: 'Synced', requiresPruning: false });
    const reasonIf = async health => {
      resource.health = { status: health };
      return (await explain({ 'a.yaml': asList(all) })).releases[0].diagnosis.reason;
    };
    expect(await reasonIf('Healthy')).toBe('NotInDump');
    expect(await reasonIf('Missing')).toBe('ObjectMissing');
  });

  it('is unknown where it is a Pod that did not parse', async () => {
    const text = asList(objects).replace(/^ {4}kind: Pod$/gm, '\tkind: Pod');
    const { statuses, stderr } = await explain({ 'a.yaml': text });
    expect(statuses[0]).toBe('unknown');
    expect(stderr).toContain('is not valid YAML');
  });
});

describe('a single object', () => {
  const kustomization = (status = {}) => ({
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: 'apps', namespace: 'shop', creationTimestamp: '2026-01-01T00:00:00Z' },
    spec: {
      wait: true,
      dependsOn: [{ name: 'infra' }],
      sourceRef: { kind: 'GitRepository', name: 'fleet' },
    },
    status: {
      inventory: { entries: [{ id: 'shop_web_helm.toolkit.fluxcd.io_HelmRelease', v: 'v2' }] },
      conditions: [{ type: 'Ready', status: 'True', ...status }],
    },
  });

  it('proves no absence', async () => {
    const answer = await explain({ 'a.yaml': yaml.dump(kustomization()) });
    expect(answer).toMatchObject({ statuses: ['unknown'], rules: [] });
  });

  it('lacks a dependency where Flux says so', async () => {
    const message = "dependency 'shop/infra' not found";
    const waiting = kustomization({ status: 'False', reason: 'DependencyNotReady', message });
    const answer = await explain({ 'a.yaml': yaml.dump(waiting) });
    expect(answer).toMatchObject({ statuses: ['blocked'], rules: ['dependency-missing'] });
  });

  it.each([
    [{ status: 'True.' }, 'status.conditions.status is "True.", which is not a valid status.'],
    [{ type: 'READY' }, 'status.conditions.type is "READY", which is not a valid type.'],
    [{ observedGeneration: 'n/a' }, 'is "n/a", which is not a valid number.'],
    [{ lastTransitionTime: '2026-01-01 10:00' }, 'not a valid time with a zone.'],
  ])('has a field named that no cluster writes: %j', async (condition, message) => {
    const { skipped } = await explain({ 'a.yaml': yaml.dump(kustomization(condition)) });
    expect(skipped).toEqual([
      { object: 'Kustomization/shop/apps', message: expect.stringContaining(message) },
    ]);
  });

  it('is read as "argocd app get -o json" prints it', async () => {
    const objects = objectsOf('field/argo-healthy-but-cannot-render');
    const app = objects.find(({ kind }) => kind === 'Application');
    const printed = { ...app, apiVersion: undefined, kind: undefined };
    const answer = await explain({ 'a.json': JSON.stringify(printed) });
    expect(answer.releases).toHaveLength(1);
    expect(answer).toEqual(await explain({ 'a.json': JSON.stringify(app) }));
  });

  it('is read where it is an ApplicationSet', async () => {
    const objects = objectsOf('argo/appset-rolling-sync-blocked');
    const set = objects.find(({ kind }) => kind === 'ApplicationSet');
    set.status.conditions = [{ type: 'ErrorOccurred', status: 'True', message: 'no such key' }];
    const { skipped } = await explain({ 'a.yaml': yaml.dump(set) });
    expect(skipped[0].message).toMatch(/error: no such key.*are not in the dump/);
  });
});

import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { CORE_SCHEMA, loadAll } from 'js-yaml';
import { CASES, CASES_FOLDER } from '../__testUtils__/cases';
import { judge, KINDS, newFleet, REGISTRY } from '../__testUtils__/judge';
import { gitRepository, kustomization } from '../__testUtils__/releases';
import { Graph } from '../graph/Graph';
import { toRecord } from '../kinds/toRecord';
import type { Fleet } from './Fleet';

const ODD_VALUES = [
  ...['constructor', '__proto__', 'toString', '', ' ', 'a/b:c', '(', '%'],
  ...['+275760-09-13T00:00:00Z', '9999-12-31T23:59:59Z', '0001-01-01T00:00:00Z', '9999999999999h'],
  ...[-1, 0, 1e300, -1e300, 0.5, true, null, undefined, [], [null], [{}], {}, { toString: 1 }],
];

function load(name) {
  const read = file => fs.readFileSync(path.join(CASES_FOLDER, name, file), 'utf8');
  const documents: any[] = loadAll(read('cluster.yaml'), null, { schema: CORE_SCHEMA });
  const objects = documents.flatMap(document => document?.items ?? document ?? []);
  return { objects, frozenAt: Date.parse(JSON.parse(read('expect.json')).now) };
}

/** Each field, as its holder and its key. */
function fieldsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap(key =>
    key === 'fieldsV1' ? [] : [[value, key], ...fieldsIn(value[key])],
  );
}

/** Any error that the fleet contains is thrown here. */
async function fleetOf(objects, frozenAt) {
  const fleet = newFleet();
  const sink = fleet.addCluster({ name: 'c', frozenAt });
  KINDS.forEach(({ group, kind }) => sink.cover({ group, kind, state: 'current' }));
  const isNamed = ({ apiVersion, kind, metadata }) =>
    [apiVersion, kind, metadata?.name].every(part => part && typeof part === 'string');
  for (const record of objects
    .filter(isNamed)
    .flatMap(raw => toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw) ?? [])) {
    sink.cover({ group: record.group, kind: record.kind, state: 'current' });
    sink.put(record);
  }
  sink.markSynced();
  await fleet.settle();
  return fleet;
}

function everyAnswer(fleet: Fleet) {
  const refs = [...fleet.refs()];
  return {
    all: [fleet.clusters(), fleet.findings(), fleet.stages(), fleet.graph(refs)],
    found: [...fleet.search('a')],
    each: refs.map(ref => [
      fleet.report(ref),
      fleet.brief(ref),
      fleet.identity(ref),
      fleet.resources(ref),
      fleet.toolHistory(ref),
      fleet.syncPlan(ref),
      fleet.involved(ref),
      fleet.versions(ref),
    ]),
  };
}

/** JSON would drop a function in silence. */
const asText = value =>
  JSON.stringify(value, (_, each) => (typeof each === 'function' ? String(each) : each));

describe('odd values in any field', () => {
  it.each(CASES)('leave every answer on %s whole', async name => {
    const { objects, frozenAt } = load(name);
    const keys = [...new Set(fieldsIn(objects).map(([, key]) => key))].filter(key => isNaN(key));
    // Changing fields by name reaches all copies of a value, which often must agree to be used.
    const change = fc.tuple(fc.constantFrom(...keys), fc.constantFrom(...ODD_VALUES), fc.nat(2));
    const property = fc.asyncProperty(fc.array(change, { minLength: 6 }), async edits => {
      const copy = JSON.parse(JSON.stringify(objects));
      const fields = Map.groupBy<string, any>(fieldsIn(copy), ([, key]) => key);
      for (const [key, value, step] of edits) {
        fields.get(key)!.forEach(([holder], at) => at % (step + 1) === 0 && (holder[key] = value));
      }
      const text = asText(everyAnswer(await fleetOf(copy, frozenAt)));
      expect(/.{0,80}(\[native code\]|\[object Object\]|\bNaN\b)/.exec(text)?.[0]).toBeUndefined();
    });
    await fc.assert(property, {
      seed: crc32(name),
      numRuns: 6,
    });
  });

  it.each([
    ['a Helm record’s status', 'helm/healthy-three-revisions', 'status', 'constructor'],
    ['a source’s kind', 'flux/source-no-artifact', 'kind', 'constructor'],
    ['a time', 'flux/dependency-missing', 'creationTimestamp', '+275760-09-13T00:00:00Z'],
    ['a condition’s reason', 'flux/source-no-artifact', 'reason', undefined],
  ])('include %s', async (_, name, key, value) => {
    const { objects, frozenAt } = load(name);
    for (const [holder, field] of fieldsIn(objects)) {
      const isKindOfOther = key === 'kind' && holder.kind !== 'GitRepository';
      if (field === key && !isKindOfOther) holder[key] = value;
    }
    const fleet = await fleetOf(objects, frozenAt);
    expect(asText(everyAnswer(fleet))).not.toContain('[native code]');
    expect([...fleet.refs()].filter(ref => fleet.status(ref) !== 'healthy')).not.toEqual([]);
  });
});

describe('a bug that one release sets off', () => {
  afterEach(() => jest.restoreAllMocks());

  const boom = (name, otherwise) => {
    if (name === 'odd') throw new Error('boom');
    return otherwise;
  };
  const widget = name => ({
    apiVersion: 'example.com/v1',
    kind: 'Widget',
    metadata: { name, namespace: 'shop' },
  });
  const judgeBoth = async () => {
    const onError = jest.fn();
    const objects = ['odd', 'fine'].flatMap(name => [
      kustomization(name, [widget(name)]),
      widget(name),
    ]);
    const { fleet, report } = await judge([gitRepository(), ...objects], { onError });
    return { fleet, report, blamed: () => onError.mock.calls.map(([, ref]) => ref) };
  };

  it('costs only its own report', async () => {
    const { fleet, report, blamed } = await judgeBoth();
    const { release } = fleet.judge.releases.get('c:Kustomization/shop/odd');
    Object.defineProperty(release, 'source', { get: () => boom('odd', undefined) });
    expect(() => everyAnswer(fleet)).not.toThrow();
    expect(report('Kustomization/fine').status).toBe('healthy');
    expect(report('Kustomization/odd')).toMatchObject({
      status: 'unknown',
      diagnosis: { reason: 'CannotJudge' },
    });
    expect(blamed()).toContain('c:Kustomization/shop/odd');
  });

  it('costs only its own finding', async () => {
    const { fleet, blamed } = await judgeBoth();
    const draft = { severity: 'info', message: 'seen', fix: '' };
    jest
      .spyOn(
        REGISTRY.rules.find(rule => rule.onRelease)!,
        'onRelease',
      )
      .mockImplementation(({ release }) => boom(release.id.name, draft));
    jest
      .spyOn(
        REGISTRY.rules.find(rule => rule.onObject)!,
        'onObject',
      )
      .mockImplementation(({ name }) => boom(name, undefined));
    expect(fleet.findings().map(({ subject }) => subject)).toEqual(['c:Kustomization/shop/fine']);
    expect(blamed()).toContain('c:Kustomization/shop/odd');
  });

  it('costs only its own edges', async () => {
    const { fleet, blamed } = await judgeBoth();
    jest
      .spyOn(Graph.prototype, 'controllerOf')
      .mockImplementation(({ name }) => boom(name, undefined));
    expect(fleet.stages().order.flat()).toHaveLength(2);
    expect(blamed()).toContain('c:Kustomization/shop/odd');
  });
});

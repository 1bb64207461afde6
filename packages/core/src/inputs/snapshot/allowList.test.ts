import fs from 'node:fs';
import path from 'node:path';
import yaml from 'js-yaml';
import { CASES, CASES_FOLDER } from '../../__testUtils__/cases';
import { KINDS, REGISTRY } from '../../__testUtils__/judge';
import { toRecord } from '../../kinds/toRecord';
import { redact } from './redact';

const MARKER = 'planted-marker';

const container = {
  name: 'app',
  image: 'web:1',
  command: ['x'],
  args: ['x'],
  env: [{ name: 'x', value: 'x' }],
  lifecycle: { preStop: { exec: { command: ['x'] } } },
  readinessProbe: { exec: { command: ['x'] }, httpGet: { httpHeaders: [{ value: 'x' }] } },
};
const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': 'x' };
const pod = {
  containers: [container],
  initContainers: [container],
  volumes: [{ csi: { volumeAttributes: { x: 'x' } } }],
};
const template = { metadata: { annotations }, spec: pod };
const source = {
  repoURL: 'https://git.example.com/shop',
  helm: { values: 'x', valuesObject: { labels: { x: 'x' } }, parameters: [{ value: 'x' }] },
  plugin: { env: [{ name: 'x', value: 'x' }], parameters: [{ string: 'x', map: { x: 'x' } }] },
  kustomize: { patches: [{ patch: 'x' }], commonAnnotations: { x: 'x' } },
  directory: { jsonnet: { extVars: [{ value: 'x' }], tlas: [{ value: 'x' }] } },
};
const operation = { info: [{ value: 'x' }], sync: { source, manifests: ['x'] } };

/** Every place where users write what they like. Each kind gets all of them. */
const freeForm = sources => ({
  metadata: { annotations },
  data: {
    x: 'x',
    'resource.customizations.health.argoproj.io_Application': 'x',
    spec: { template },
  },
  stringData: { x: 'x' },
  operation,
  spec: {
    ...pod,
    ...sources,
    template,
    jobTemplate: { spec: { template } },
    generators: [{ list: { elements: [{ x: 'x' }] } }],
    values: { x: 'x', selector: { x: 'x' } },
    patches: [{ patch: 'x' }],
    postBuild: { substitute: { x: 'x' } },
    postRenderers: [{ kustomize: { patches: [{ patch: 'x' }] } }],
    provider: { fake: { data: [{ value: 'x' }] } },
  },
  status: {
    dsn: 'x',
    pin: '1234',
    outputs: [{ value: 'x' }],
    atProvider: { x: 'x' },
    connectionStatus: { state: 'Up', dsn: 'x', pin: '1234', port: 1234 },
    sync: { status: 'OutOfSync', comparedTo: sources },
    history: [sources],
    operationState: { operation, syncResult: sources },
  },
});

const isMap = value => typeof value === 'object' && value !== null;
const leaves = (value, at = ''): [string, unknown][] =>
  isMap(value)
    ? Object.entries(value).flatMap(([key, inner]) =>
        leaves(inner, Array.isArray(value) ? `${at}[]` : `${at}${at && '.'}${key}`),
      )
    : [[at, value]];
const mapStrings = (value, change) =>
  JSON.parse(JSON.stringify(value), (_, leaf) => (typeof leaf === 'string' ? change(leaf) : leaf));

/** Words that decide what else is read stay, so that the marker reaches every branch. */
const DECIDES = /^(OutOfSync|Warning|Degraded|ServiceAccount|RollingSync|argocd-cm|helm|Ready)$/;

function survivors(raw): [string, unknown][] {
  const { apiVersion, kind } = raw;
  const marked = mapStrings(raw, text => (DECIDES.test(text) ? text : `${text}-${MARKER}`));
  const object = { ...marked, apiVersion, kind };
  const record = toRecord({ name: 'c', kinds: REGISTRY.kinds }, object);
  const saved = record ? leaves(redact(REGISTRY.kinds, object, record)) : [];
  return saved.filter(([, value]) => String(value).includes(MARKER));
}

const objectOf = ({ group, kind }, body) => ({
  ...body,
  apiVersion: group ? `${group}/v1` : 'v1',
  kind,
  type: 'Warning',
  metadata: {
    ...body.metadata,
    name: 'argocd-cm',
    labels: { owner: 'helm', name: 'a', version: 1, 'kubernetes.io/service-name': 'a' },
  },
});

describe('a snapshot', () => {
  const kinds = [...KINDS, { group: 'example.com', kind: 'Database' }];

  it.each(kinds)('keeps nothing that is free-form in a $kind', kind => {
    for (const sources of [{ source }, { sources: [source, source] }]) {
      const raw = objectOf(kind, freeForm(sources));
      expect(survivors(raw).filter(([, value]) => value === `x-${MARKER}`)).toEqual([]);
      expect(
        JSON.stringify(
          redact(REGISTRY.kinds, raw, toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw)!),
        ),
      ).not.toContain('1234');
    }
  });

  it('keeps which kinds have a health check, without the scripts', () => {
    const block = `example.com/Database:\n  health.lua: ${MARKER}\n  actions: ${MARKER}`;
    const raw = objectOf(
      { group: '', kind: 'ConfigMap' },
      { data: { 'resource.customizations': block } },
    );
    const saved = redact(REGISTRY.kinds, raw, toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw)!);
    expect(JSON.stringify(saved)).not.toContain(MARKER);
    expect(toRecord({ name: 'c', kinds: REGISTRY.kinds }, saved)!.data).toMatchObject({
      healthChecks: ['example.com/Database'],
    });
  });

  it('keeps text at these paths and no others', () => {
    const objects = CASES.map(name => path.join(CASES_FOLDER, name, 'cluster.yaml'))
      .filter(file => fs.existsSync(file))
      .map(file => yaml.load(fs.readFileSync(file, 'utf8'), { schema: yaml.CORE_SCHEMA }) as any)
      .flatMap(list => list.items)
      .concat(kinds.map(kind => objectOf(kind, freeForm({ source }))));
    const paths = objects.flatMap(raw =>
      survivors(raw).map(([at]) => at.replace(/\b(labels|selector)\..*/, '$1.*')),
    );
    // A path that is new here will be in every snapshot. Accept it (-u) only if it can hold no secret.
    expect([...new Set(paths)].sort()).toMatchSnapshot();
  });

  it.each([
    ['source', values => ({ source: { ...source, helm: { values } } })],
    ['sources', values => ({ sources: [source, { ...source, helm: { values } }] })],
  ])('tells whether the values in %s have changed since the last sync, without them', (_, of) => {
    for (const synced of ['colour: plum', 'colour: pear']) {
      const status = { sync: { status: 'OutOfSync' }, operationState: { syncResult: of(synced) } };
      const kind = { group: 'argoproj.io', kind: 'Application' };
      const raw = objectOf(kind, { spec: of('colour: plum'), status });
      const saved = redact(
        REGISTRY.kinds,
        raw,
        toRecord({ name: 'c', kinds: REGISTRY.kinds }, raw)!,
      );
      expect(JSON.stringify(saved)).not.toContain('colour');
      expect(toRecord({ name: 'c', kinds: REGISTRY.kinds }, saved)!.data).toMatchObject({
        specChanged: synced !== 'colour: plum',
      });
    }
  });
});

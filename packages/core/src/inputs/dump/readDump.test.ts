import fs from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import yaml from 'js-yaml';
import { folderWith } from '../__testUtils__/helpers';
import { RecordingSink } from '../__testUtils__/RecordingSink';
import { LIMITS } from './limits';
import { readDump, readDumps } from './readDump';

const CASE = path.resolve(__dirname, '../../../../../testdata/cases/flux/blocked-chain-image-pull');
const sample = fs.readFileSync(path.join(CASE, 'cluster.yaml'), 'utf8');
const items: any[] = (yaml.load(sample, { schema: yaml.CORE_SCHEMA }) as any).items;
const [front, back] = [items.slice(0, 5), items.slice(5)];

const listOf = (some: unknown[]) => ({ apiVersion: 'v1', items: some, kind: 'List' });
const asYaml = (some: unknown[]) => yaml.dump(listOf(some), { noArrayIndent: true });
const asDocuments = (some: unknown[]) => some.map(item => yaml.dump(item)).join('---\n');
const asJson = (value: unknown) => `${JSON.stringify(value, null, 4)}\n`;
const utf16 = (text: string) => Buffer.from(text.replace(/\n/g, '\r\n'), 'utf16le');
const pod = (name: string, rest = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace: 'shop', ...metadata },
  ...rest,
});

async function read(paths: string[], stdin?: AsyncIterable<Buffer>) {
  const dump = await readDump(paths, { stdin });
  const sink = new RecordingSink();
  await dump.feed(sink);
  const { coverage, skipped, synced } = sink;
  return { time: dump.time, records: [...sink.records], coverage, skipped, synced };
}

const readOne = (content: string | Buffer) => read([path.join(folderWith({ in: content }), 'in')]);
const refsIn = ({ records }: { records: [string, unknown][] }) => records.map(([ref]) => ref);

describe('the same objects in any form', () => {
  let expected: Awaited<ReturnType<typeof read>>;
  beforeAll(async () => {
    expected = await read([CASE]);
  });

  it('are read from a folder, whose other files are left alone', () => {
    expect(refsIn(expected)).toEqual(expect.arrayContaining([expect.stringMatching(/^Pod\//)]));
    expect(expected).toMatchObject({ skipped: [], synced: true, time: expect.any(Number) });
  });

  it.each<[string, string | Buffer]>([
    ['a JSON list', asJson(listOf(items))],
    ['a JSON array', asJson(items)],
    ['JSON lines', items.map(item => JSON.stringify(item)).join('\n')],
    ['two JSON lists in a row', asJson(listOf(front)) + asJson(listOf(back))],
    ['JSON documents between ---', items.map(asJson).join('---\n')],
    ['an indented YAML list, kind first', yaml.dump({ kind: 'List', apiVersion: 'v1', items })],
    ['a YAML sequence', yaml.dump(items)],
    ['YAML in flow style', yaml.dump(listOf(items), { flowLevel: 0 })],
    ['many documents', asDocuments(items)],
    ['two YAML lists joined by cat', asYaml(front) + asYaml(back)],
    ['lists within a list', asYaml([listOf(front), listOf(back)])],
    ['duplicates', asYaml([...items, ...items])],
    ['comments and empty documents', `%YAML 1.2\n# hi\n---\n\n--- # one\n${sample}...\n---\n# end`],
    ['comments between items', sample.replace(/^- /gm, '# next\n\n- ')],
    ['unquoted times', sample.replace(/"(\d{4}-[\d-]+T[\d:]+Z)"/g, '$1')],
    ['no-break spaces', sample.replace(/ /g, '\u00a0')],
    ['a comment above JSON', `// prod\n${asJson(listOf(items))}`],
    ['CRLF', sample.replace(/\n/g, '\r\n')],
    ['a BOM', `\ufeff${sample}`],
    ['a BOM before JSON', `\ufeff${asJson(listOf(items))}`],
    ['UTF-16 as PowerShell writes it', utf16(`\ufeff${sample}`)],
    ['objects joined by cat', items.map(item => yaml.dump(item)).join('')],
    ['big-endian UTF-16', utf16(`\ufeff${sample}`).swap16()],
    ['gzip', gzipSync(sample)],
    ["kubectl's warnings", `Warning: v1beta2 is deprecated: upgrade\n${asJson(listOf(items))}`],
    ['a paste from a ticket', `\`\`\`yaml\n$ kubectl get all -o yaml\n${sample}\`\`\`\n`],
  ])('give the same records as %s', async (_, content) => {
    expect(await readOne(content)).toEqual(expected);
  });

  it('give the same records as typed lists in nested folders', async () => {
    const files = [...Map.groupBy(items, item => item.kind)].map(([kind, ofKind]) => {
      const bare = ofKind.map(({ kind: _, apiVersion: __, ...item }) => item);
      const list = { kind: `${kind}List`, apiVersion: ofKind[0].apiVersion, items: bare };
      return kind < 'K' ? [`a/b/${kind}.JSON`, asJson(list)] : [`${kind}.yml`, yaml.dump(list)];
    });
    const folder = folderWith({
      ...Object.fromEntries(files),
      '.git/x.json': '{',
      'notes.txt': '{',
    });
    fs.symlinkSync(folder, path.join(folder, 'a', 'loop'));
    expect(await read([folder])).toEqual(expected);
  });

  it('give the same records from a file and standard input together', async () => {
    const file = path.join(folderWith({ front: asYaml(front) }), 'front');
    expect(await read([file, '-', '-'], Readable.from([utf16(`\ufeff${asYaml(back)}`)]))).toEqual(
      expected,
    );
  });

  it('give the same records in any order', async () => {
    const shuffled = fc.shuffledSubarray(items, { minLength: items.length });
    const property = fc.asyncProperty(shuffled, async order => {
      expect(await readOne(asJson(order))).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 5 });
  });
});

describe('a dump', () => {
  it('keeps the later of two copies, whichever comes first', async () => {
    const older = pod('a', { status: { phase: 'Pending' } }, { resourceVersion: '9' });
    const newer = pod('a', { status: { phase: 'Failed' } }, { resourceVersion: '10' });
    for (const order of [
      [older, newer],
      [newer, older],
    ]) {
      expect((await readOne(asYaml(order))).records[0][1].data.phase).toBe('Failed');
    }
  });

  it('says so where two clusters seem to be mixed', async () => {
    const { skipped } = await readOne(asYaml(['1', '2'].map(uid => pod('a', {}, { uid }))));
    expect(skipped).toEqual([['Pod/shop/a', expect.stringContaining('different clusters?')]]);
  });

  it('follows anchors and merges from one item to another', async () => {
    const text = `apiVersion: v1\nkind: List\nitems:\n- &pod\n  apiVersion: v1\n  kind: Pod\n  metadata: {name: a}\n- <<: *pod\n  metadata: {name: b}\n`;
    expect(refsIn(await readOne(text))).toEqual(['Pod/a', 'Pod/b']);
  });

  it.each(['*hunter2', '!hunter2 x', '!hunter2! x', '!hunter2%'])(
    'does not quote the password %s, which is not valid YAML',
    async password => {
      const secret = `apiVersion: v1\nkind: Secret\nstringData:\n  a: ${password}\n`;
      const { skipped } = await readOne(`${secret}---\n${JSON.stringify(pod('a'))}\n`);
      expect(String(skipped)).toContain('line 4 is not valid YAML');
      expect(String(skipped)).not.toContain('hunter2');
    },
  );

  it('loses only the object that is malformed, and names its line', async () => {
    const [a, b] = ['a', 'b'].map(name => `- ${JSON.stringify(pod(name))}\n`);
    const bad = '- kind: Pod\n  x: "hunter2\n- {apiVersion: v1, kind: Pod}\n- just text\n';
    const result = await readOne(`apiVersion: v1\nitems:\n${a}${bad}${b}kind: List\n`);
    expect(refsIn(result)).toEqual(['Pod/shop/a', 'Pod/shop/b']);
    expect(result.skipped).toEqual([
      [expect.stringMatching(/in, line 4$/), expect.stringContaining('not valid YAML')],
      [expect.stringMatching(/in, item 2$/), 'Pod has no metadata.name.'],
      [expect.stringMatching(/in, item 3$/), expect.stringContaining('not a Kubernetes object')],
    ]);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it.each<[string, (some: unknown[]) => string]>([
    ['a list', asYaml],
    ['an indented list', some => yaml.dump(listOf(some))],
    ['a sequence', some => yaml.dump(some)],
    ['many documents', asDocuments],
    ['joined lists', some => asYaml(some.slice(0, 1)) + asYaml(some.slice(1))],
  ])('loses only the object with a syntax error in %s', async (_, write) => {
    const text = write([pod('a'), pod('b', { spec: { x: 'here' } }), pod('c')]);
    const faults = [
      text.replace(/^ *(?=kind: Pod\n.*\n *name: b)/m, '\t'),
      text.replace('here', '"open'),
      text.replace('here', '[open'),
      text.replace(/^ *x: here\n/m, '$&$&'),
    ];
    for (const broken of faults) {
      const result = await readOne(broken);
      expect(refsIn(result)).toEqual(['Pod/shop/a', 'Pod/shop/c']);
      expect(result.skipped).toEqual([[expect.any(String), expect.stringContaining('not valid')]]);
    }
  });

  it.each<[string, string | Buffer]>([
    ['It is cut off', '{"items": ['],
    ['It is a table', 'NAME READY STATUS\nweb-0 1/1 Running\n'],
    ['It is not text', Buffer.from([0, 1, 2])],
    ['not valid YAML', 'a: b\n\tkind: Pod\n'],
    ['nested over', `${'{"a":'.repeat(500)}1${'}'.repeat(500)}`],
  ])('names a bad file in a folder, and reads the others: %s', async (cause, content) => {
    const good = { 'good.yaml': asYaml([pod('a')]), 'Chart.yaml': 'apiVersion: v2\nname: web\n' };
    const result = await read([folderWith({ ...good, 'bad.yaml': content })]);
    expect(refsIn(result)).toEqual(['Pod/shop/a']);
    expect(result.skipped).toEqual([
      [expect.stringMatching(/bad\.yaml$/), expect.stringContaining(cause)],
    ]);
    await expect(read([folderWith({ 'bad.yaml': content })])).rejects.toThrow('bad.yaml');
  });

  it.each(['*hunter2', '!hunter2 x', '"hunter2" x'])(
    'loses only its last document to %s, and does not quote it',
    async value => {
      const text = asDocuments([pod('a'), { password: 'here', ...pod('b') }]).replace(
        'here',
        value,
      );
      const result = await readOne(text);
      expect(refsIn(result)).toEqual(['Pod/shop/a']);
      expect(result.skipped).toEqual([
        [expect.any(String), expect.not.stringContaining('hunter2')],
      ]);
    },
  );

  it('loses only the JSON line that is broken, and tells of a kind that is misspelt', async () => {
    const lines = [pod('a'), { ...pod('b'), kind: 'pod' }].map(each => JSON.stringify(each));
    const result = await readOne(['{"kind": NaN}', ...lines].join('\n'));
    expect(refsIn(result)).toEqual(['Pod/shop/a']);
    expect(result.skipped.map(([, message]) => message)).toEqual([
      'line 1 is not valid JSON.',
      'The kind "pod" must be written Pod.',
    ]);
  });

  it('covers the kinds that it has, and with Pods every built-in workload', async () => {
    const kindsOf = async (value: unknown) =>
      (await readOne(asJson(value))).coverage.map(({ kind }) => kind);
    const service = { ...pod('a'), kind: 'Service' };
    const noNodes = { apiVersion: 'v1', kind: 'NodeList', items: [] };
    expect(await kindsOf([service, noNodes])).toEqual(['Node', 'Service']);
    expect(await kindsOf(pod('a'))).toEqual(expect.arrayContaining(['Deployment', 'Job', 'Pod']));
    expect(await kindsOf(pod('a'))).not.toContain('Rollout');
  });

  it('has the time of the newest thing that has happened in it', async () => {
    const future = '2031-01-01T00:00:00Z';
    const object = pod(
      'a',
      {
        spec: { startTime: future },
        status: { notAfter: future, startTime: '2026-01-02T00:00:00Z' },
      },
      { creationTimestamp: '2026-01-01T00:00:00Z', deletionTimestamp: future },
    );
    expect((await readOne(asJson(object))).time).toBe(Date.parse('2026-01-02T00:00:00Z'));
  });

  it('takes its time and coverage from a snapshot', async () => {
    const coverage = [{ group: '', kind: 'Pod', state: 'forbidden' }];
    const info = asJson({ time: '2020-01-01T00:00:00Z', coverage });
    const folder = folderWith({ 'cluster.yaml': sample, 'snapshot.json': info });
    for (const given of [folder, path.join(folder, 'cluster.yaml')]) {
      const result = await read([given]);
      expect(result.time).toBe(Date.parse('2020-01-01T00:00:00Z'));
      expect(result.coverage.filter(({ kind }) => kind === 'Pod')).toEqual(coverage);
    }
  });

  it('is one for each cluster that snapshots name', async () => {
    const folder = folderWith({
      'a/cluster.yaml': sample,
      'a/snapshot.json': '{"cluster": "hub"}',
      'spoke/cluster.yaml': sample,
      'spoke/snapshot.json': '{"aliases": ["eu"]}',
    });
    expect(await readDumps([folder])).toMatchObject([{ name: 'hub' }, { aliases: ['eu'] }]);
    await expect(readDump([folder])).rejects.toThrow('several clusters (hub, spoke)');
  });
});

describe('what is no dump', () => {
  it.each<[string, string | Buffer]>([
    ['is a table', 'NAMESPACE   NAME   AGE   READY\nflux-system   apps   3d   True\n'],
    ['is a table', 'NAME READY STATUS\nweb-0 1/1 Running\n'],
    ['is a table', asJson({ kind: 'Table', apiVersion: 'meta.k8s.io/v1', rows: [] })],
    ['"kubectl describe"', 'Name:         web\nNamespace:    shop\nLabels:       <none>\n'],
    ['is cut off', sample.slice(0, sample.length / 2)],
    ['is cut off', sample.slice(0, sample.lastIndexOf('\n- '))],
    ['is cut off', sample.slice(0, sample.lastIndexOf('kind: List') + 8)],
    ['is cut off', asJson(listOf(items)).slice(0, -300)],
    ['is cut off', `${asDocuments(front)}---\nkind: "Po`],
    ['is cut off', gzipSync(sample).subarray(0, 200)],
    ['must be written Pod', yaml.dump({ ...pod('a'), kind: 'POD' })],
    ['is empty', '\n'],
    ['is not text', Buffer.from([0x50, 0x4b, 3, 4, 0, 0])],
    ['contains no Kubernetes objects', asYaml([])],
    ['contains no Kubernetes objects', 'replicas: 3\n'],
    ['contains only a message from kubectl', 'No resources found in default namespace.\n'],
    ['UTF-16 with a byte order mark', utf16(sample)],
    ['is cut off', asYaml(front) + asYaml(back).replace('kind: List', '')],
    ['over 10 syntax errors', sample.replace(/^ {2}kind:/gm, '\tkind:')],
  ])('is refused with the file, the command and the cause: %s (%#)', async (cause, content) => {
    const error = await readOne(content).catch(caught => caught);
    expect(error.name).toBe('InputError');
    expect(error.message).toMatch(/^\S+\/in\b.*\n[^]*gitops snapshot[^]*kubectl get/);
    expect(error.message).toContain(cause);
  });

  it('is pointed to --kubeconfig where it is one', async () => {
    await expect(readOne('kind: Config\ncontexts: []\n')).rejects.toThrow('use --kubeconfig');
  });

  it('is named where it is missing, or an empty folder', async () => {
    const folder = folderWith();
    await expect(read([`${folder}/x`])).rejects.toThrow(`${folder}/x: there is no such file`);
    await expect(read([folder])).rejects.toThrow(`${folder} contains no .yaml`);
  });

  it('is refused wherever a list from kubectl is cut', async () => {
    const cut = fc.integer({ min: 1, max: sample.lastIndexOf('kind: List') + 9 });
    const property = fc.asyncProperty(cut, async length => {
      await expect(readOne(sample.slice(0, length))).rejects.toMatchObject({ name: 'InputError' });
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('input past a limit', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);

  it.each([
    ['aliases that expand past', ['a0: &a0 [x]', ...levels].join('\n')],
    ['nested over 100 deep', 'a: &a\n  b: *a\n'],
    ['nested over 100 deep', `a: ${'['.repeat(50_000)}${']'.repeat(50_000)}`],
    ['nested over 100 deep', `${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`],
  ])('is refused: %s (%#)', async (cause, content) => {
    await expect(readOne(content)).rejects.toThrow(cause);
  });

  it.each([
    ['a JSON list', count => JSON.stringify(listOf(Array(count).fill({})))],
    ['JSON lines', count => '{"a": 1}\n'.repeat(count)],
    ['a YAML list', count => `kind: List\nitems:\n${'- {}\n'.repeat(count)}`],
    ['YAML documents', count => '--- {}\n'.repeat(count)],
  ])('is refused where %s has too many items', async (_, textOf) => {
    const limit = jest.replaceProperty(LIMITS, 'items', 50);
    await expect(readOne(textOf(51))).rejects.toThrow('over 50 items');
    await expect(readOne(textOf(50))).rejects.toThrow(/no (apiVersion|Kubernetes objects)/);
    limit.restore();
  });

  it('is refused by its size, before it is read', async () => {
    const file = path.join(folderWith({ big: '' }), 'big');
    fs.truncateSync(file, LIMITS.fileBytes + 1);
    await expect(read([file])).rejects.toThrow(`${file} is over 480 MiB`);
  });

  it('is refused where it is a stream without end, or unpacks to too much', async () => {
    const limit = jest.replaceProperty(LIMITS, 'fileBytes', 1024 * 1024);
    async function* endless() {
      for (;;) yield Buffer.alloc(65_536, ' ');
    }
    await expect(read(['-'], endless())).rejects.toThrow('Standard input is over 1 MiB');
    await expect(readOne(gzipSync(Buffer.alloc(2 ** 21, ' ')))).rejects.toThrow('is over 1 MiB');
    limit.restore();
  });
});

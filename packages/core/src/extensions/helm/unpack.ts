// A Helm record holds values and rendered Secrets in clear. Only names, states, replicas and images leave this file,
// and no error quotes what it was reading.
import { promisify } from 'node:util';
import { gunzip, gunzipSync } from 'node:zlib';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Fields, groupOf, internValue, isWorkload, pace, type ObjectName } from '../../extension';

const MIB = 1024 * 1024;
const MAX_UNPACKED_BYTES = 32 * MIB;
const UNZIP = { maxOutputLength: MAX_UNPACKED_BYTES, chunkSize: 256 * 1024 };
// Parsing cannot be interrupted, and its time goes by the number of values rather than of bytes.
const MAX_JSON_VALUES = 1_000_000;
const MAX_DOCUMENTS = 10_000;
const MAX_YAML_LENGTH = 4 * MIB;
const MAX_WORKLOAD_LENGTH = MIB / 4;

/** Its namespace is empty where the chart leaves that to the release. */
export interface HelmHook extends ObjectName {
  events: string[];
  phase?: string;
  startedAt?: number;
}

export interface HelmObject extends ObjectName {
  /** Of a workload. */
  spec?: { replicas?: number; images: string[] };
}

export interface RecordContent {
  description?: string;
  startedAt?: number;
  removedAt?: number;
  chart?: { name: string; version?: string };
  objects: HelmObject[];
  hooks: HelmHook[];
}

/** What is left of a record's allowance, which its hooks share with its manifest. */
interface Budget {
  documents: number;
  yamlLength: number;
}

/** Work that may be paused at each `yield`. */
type Steps<Result> = Generator<void, Result>;

export function unpackRecord(packed: string | undefined): RecordContent {
  const bytes = bytesOf(packed);
  let json = bytes;
  try {
    if (isZipped(bytes)) json = gunzipSync(bytes, UNZIP);
  } catch (error) {
    refuse(error);
  }
  const steps = readRecord(json);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same, while the event loop goes on. */
export async function unpackRecordInSlices(packed: string | undefined): Promise<RecordContent> {
  const bytes = bytesOf(packed);
  const json = isZipped(bytes) ? await promisify(gunzip)(bytes, UNZIP).catch(refuse) : bytes;
  const steps = readRecord(json);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    await pace();
  }
}

function bytesOf(packed: string | undefined): Buffer {
  if (!packed) throw new Error('it has no data.release');
  return Buffer.from(Buffer.from(packed, 'base64').toString('latin1'), 'base64');
}

function isZipped(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function refuse(error: unknown): never {
  const tooLarge = (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';
  throw new Error(
    tooLarge
      ? `it unpacks to more than ${MAX_UNPACKED_BYTES / MIB} MiB`
      : 'data.release is not base64 of gzip of JSON',
  );
}

function* readRecord(json: Buffer): Steps<RecordContent> {
  const record = new Fields(yield* parseJson(json));
  const budget = { documents: MAX_DOCUMENTS, yamlLength: MAX_YAML_LENGTH };
  const objects = yield* manifestObjects(record.document('manifest') ?? '', budget);
  const hooks: HelmHook[] = [];
  for (const hook of record.list('hooks')) {
    const [object = namedHook(hook)] = yield* manifestObjects(
      hook.document('manifest') ?? '',
      budget,
    );
    if (!object) continue;
    const { group, kind, namespace, name } = object;
    hooks.push({
      group,
      kind,
      namespace,
      name,
      events: hook.words('events'),
      phase: hook.word('last_run', 'phase'),
      startedAt: hook.time('last_run', 'started_at'),
    });
  }
  const chart = record.word('chart', 'metadata', 'name');
  return {
    description: record.message('info', 'description'),
    startedAt: record.time('info', 'last_deployed'),
    removedAt: record.time('info', 'deleted'),
    chart: chart
      ? { name: chart, version: record.word('chart', 'metadata', 'version') }
      : undefined,
    objects,
    hooks,
  };
}

function* parseJson(json: Buffer): Steps<unknown> {
  // Every value follows one of these. Those inside strings count too, which the limit allows for.
  let values = 0;
  for (const mark of Buffer.from(',[{')) {
    for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) {
      if (++values > MAX_JSON_VALUES) throw new Error('it holds over a million values');
    }
    yield;
  }
  const text = json.toString();
  yield;
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(error);
  }
}

function namedHook(hook: Fields): ObjectName | undefined {
  const [kind, name] = [hook.word('kind'), hook.word('name')];
  if (!kind || !name) return undefined;
  return { group: kind === 'Job' ? 'batch' : '', kind, namespace: '', name };
}

// The top-level keys that name an object, each with its indented lines. Parsing only these spares
// the bulk of a manifest, which for a chart of CRDs runs to megabytes.
const NAMING_KEYS = /^(?:apiVersion|kind|metadata|items):.*(?:\r?\n(?:[ \t#-].*)?$)*/gm;

function* manifestObjects(manifest: string, budget: Budget): Steps<HelmObject[]> {
  yield;
  const documents = manifest.split(/^---.*$/m, MAX_DOCUMENTS + 1);
  budget.documents -= documents.length;
  if (budget.documents < 0) throw new Error(`it holds over ${MAX_DOCUMENTS} YAML documents`);
  const found: HelmObject[][] = [];
  for (const document of documents) {
    yield;
    const object =
      parse(document.match(NAMING_KEYS)?.join('\n'), budget) ?? parse(document, budget);
    if (!object) continue;
    const isList = Array.isArray(object.raw('items'));
    const names = (isList ? object.list('items') : [object]).flatMap(nameOf);
    const hasSpec = !isList && names.some(isWorkload) && document.length < MAX_WORKLOAD_LENGTH;
    found.push(hasSpec ? [{ ...names[0], spec: workloadSpec(document) }] : names);
  }
  return found.flat();
}

function workloadSpec(document: string): HelmObject['spec'] {
  const spec = parseObject(document)?.at('spec');
  const pod = (spec?.has('jobTemplate') ? spec.at('jobTemplate', 'spec') : spec)?.at(
    'template',
    'spec',
  );
  if (!spec || !pod?.has()) return undefined;
  const containers = [pod.raw('containers'), pod.raw('initContainers')].flat();
  const images = containers.map(each => copyOf(new Fields(each).string('image'))).filter(Boolean);
  return internValue({ replicas: spec.number('replicas'), images });
}

function parse(yaml: string | undefined, budget: Budget): Fields | undefined {
  budget.yamlLength -= yaml?.length ?? 0;
  if (budget.yamlLength < 0)
    throw new Error(`the metadata of its objects is over ${MAX_YAML_LENGTH / MIB} MiB`);
  return parseObject(yaml);
}

function parseObject(yaml: string | undefined): Fields | undefined {
  try {
    const object = new Fields(yaml && load(yaml, { schema: FAILSAFE_SCHEMA, json: true }));
    return object.has('kind') ? object : undefined;
  } catch {
    return undefined;
  }
}

/** A slice of the manifest would keep all of it, secrets included, alive in memory. */
function copyOf(text = ''): string {
  return Buffer.from(text).toString();
}

function nameOf(object: Fields): ObjectName[] {
  const copy = (...path: string[]): string => copyOf(object.string(...path));
  const [kind, name] = [copy('kind'), copy('metadata', 'name')];
  if (!kind || !name) return [];
  return [
    { group: groupOf(copy('apiVersion')), kind, namespace: copy('metadata', 'namespace'), name },
  ];
}
